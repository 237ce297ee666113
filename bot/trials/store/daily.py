"""A server's dailies taken together, and the state of its daily post."""

import json

from bot.core.database import Sql
from bot.core.refusal import Gone
from bot.servers.model import Day, local_date
from bot.trials.model.daily import POINTS, POINTS_FOR_FINISHING, Bulletin, MonthLine
from bot.trials.model.reasons import No
from bot.trials.model.trial import DAILY
from bot.trials.store.runs import HAS_RESULT


async def first_close(sql: Sql, server: int) -> int | None:
    find = "SELECT closes FROM trials WHERE server = ? AND purpose = ? ORDER BY number LIMIT 1"
    rows = await sql.run(find, server, DAILY)
    return int(rows[0]["closes"]) if rows else None


async def days_driven(sql: Sql, server: int, user: int) -> list[Day]:
    rows = await sql.run(
        f"""SELECT number, closes FROM runs CROSS JOIN trials ON trials.id = trial
            WHERE user = ? AND server = ? AND purpose = ? AND {HAS_RESULT} ORDER BY number""",
        *(user, server, DAILY),
    )
    return [Day(number, ends, local_date("UTC", ends - 86400)) for number, ends in rows]


async def month(sql: Sql, server: int, since: int, until: int) -> list[MonthLine]:
    """Points from the dailies that close in a span. Level points go by rounds over par."""
    rows = await sql.run(
        f"""SELECT rank() OVER (ORDER BY points DESC, lost), user, name, points, days FROM (
                SELECT user, name, max(runs.id) AS latest, count(*) AS days,
                    sum(rounds - par) AS lost, sum(coalesce(?4 ->> medal, ?5)) AS points
                FROM trials INDEXED BY trials_by_close CROSS JOIN runs ON trial = trials.id
                WHERE server = ?1 AND closes >= ?2 AND closes < ?3 AND purpose = ?6
                    AND {HAS_RESULT} AND user IS NOT NULL
                GROUP BY user)
            ORDER BY 1, latest""",
        *(server, since, until, json.dumps(POINTS), POINTS_FOR_FINISHING, DAILY),
    )
    return [MonthLine(*row) for row in rows]


async def bulletin(sql: Sql, bulletin_id: int) -> Bulletin:
    for row in await sql.run("SELECT * FROM bulletins WHERE id = ?", bulletin_id):
        return Bulletin(**dict(row))
    raise Gone(No.TRIAL_GONE)


async def want_bulletin(sql: Sql, server: int, day: int) -> int:
    [(bulletin_id,)] = await sql.run(
        """INSERT INTO bulletins (server, wanted) VALUES (?1, ?2)
           ON CONFLICT (server) DO UPDATE SET wanted = ?2 RETURNING id""",
        *(server, day),
    )
    return int(bulletin_id)


async def set_posted(sql: Sql, bulletin_id: int, day: int) -> None:
    await sql.write("UPDATE bulletins SET posted = ? WHERE id = ?", day, bulletin_id)
