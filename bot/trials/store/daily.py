"""A server's dailies taken together, and the state of its daily post."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from bot.core.database import Sql
from bot.core.refusal import Gone
from bot.game.medals import Medal
from bot.servers.model import Day
from bot.trials.model.daily import Bulletin, PastDay
from bot.trials.model.reasons import No
from bot.trials.model.trial import Trial
from bot.trials.store.runs import FIRST, HAS_RESULT


async def days_driven(sql: Sql, server: int, users: Iterable[int]) -> dict[int, list[Day]]:
    rows = await sql.run(
        f"""SELECT user, number, closes, date
            FROM json_each(?) AS wanted CROSS JOIN runs ON user = wanted.value
                CROSS JOIN trials ON trials.id = trial
            WHERE server = ? AND date NOT NULL AND {HAS_RESULT} ORDER BY number""",
        *(json.dumps([*users]), server),
    )
    driven = defaultdict(list)
    for user, number, closes, day in rows:
        driven[user].append(Day(number, closes, date.fromisoformat(day)))
    return driven


async def is_done_on(sql: Sql, server: int, user: int, day: date) -> bool:
    """Whether someone has nothing left to drive in a day's daily."""
    find = f"""SELECT 1 FROM trials CROSS JOIN runs ON trial = trials.id
               WHERE server = ? AND date = ? AND user = ? AND {FIRST} AND over"""
    return bool(await sql.run(find, server, day.isoformat(), user))


async def first_diamonds(sql: Sql, daily: Trial) -> set[int]:
    """The drivers whose Diamond in a daily is their first in any of its server's trials."""
    rows = await sql.run(
        f"""SELECT user FROM runs AS latest
            WHERE trial = ?1 AND {HAS_RESULT} AND medal = ?3 AND user NOT NULL AND NOT EXISTS (
                SELECT 1 FROM runs CROSS JOIN trials ON trials.id = trial
                WHERE user = latest.user AND runs.id < latest.id AND server = ?2
                    AND {HAS_RESULT} AND medal = ?3)""",
        *(daily.id, daily.server, Medal.DIAMOND),
    )
    return {user for (user,) in rows}


async def count_past(sql: Sql, server: int) -> int:
    count = "SELECT count(*) FROM trials WHERE server = ? AND date NOT NULL AND final"
    [(days,)] = await sql.run(count, server)
    return int(days)


async def past_days(sql: Sql, server: int, user: int, first: int, limit: int) -> list[PastDay]:
    """The latest first."""
    rows = await sql.run(
        f"""SELECT trials.id, date, track_name, rounds, medal FROM trials
            LEFT JOIN runs ON trial = trials.id AND user = ? AND {FIRST} AND {HAS_RESULT}
            WHERE server = ? AND date NOT NULL AND final ORDER BY date DESC LIMIT ? OFFSET ?""",
        *(user, server, limit, first),
    )
    return [
        PastDay(trial, date.fromisoformat(day), track, rounds, medal and Medal(medal))
        for trial, day, track, rounds, medal in rows
    ]


_BULLETIN = f"SELECT {', '.join(Bulletin._fields)} FROM bulletins"


async def bulletin(sql: Sql, bulletin_id: int) -> Bulletin:
    for row in await sql.run(f"{_BULLETIN} WHERE id = ?", bulletin_id):
        return Bulletin(*row)
    raise Gone(No.TRIAL_GONE)


async def want_bulletin(sql: Sql, server: int, day: int) -> int:
    [(bulletin_id,)] = await sql.run(
        """INSERT INTO bulletins (server, wanted) VALUES (?1, ?2)
           ON CONFLICT (server) DO UPDATE SET wanted = ?2 RETURNING id""",
        *(server, day),
    )
    return int(bulletin_id)


async def note_posted(sql: Sql, bulletin_id: int, day: int) -> None:
    await sql.write("UPDATE bulletins SET posted = ? WHERE id = ?", day, bulletin_id)
