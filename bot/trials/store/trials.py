"""Reading and writing trials."""

import json
from dataclasses import replace
from datetime import date

from pydantic import TypeAdapter

from bot.catalogue.service import layouts
from bot.core.database import Row, Sql, Transaction
from bot.core.refusal import Gone
from bot.game.rules import Rules
from bot.trials.model.reasons import No
from bot.trials.model.trial import CHALLENGE, Course, Title, Trial
from tracks.track import Track

_RULES = TypeAdapter(Rules)


# The fields of a trial that are stored as they are.
_PLAIN = (
    *("server", "purpose", "closes", "channel", "number", "stage", "stages", "setter", "message"),
    *("opened", "length", "given_back"),
)


async def add(transaction: Transaction, trial: Trial) -> Trial:
    track, par, (x, y), rules = trial.course
    await layouts.save(transaction, track)
    row = {column: getattr(trial, column) for column in _PLAIN} | {
        "final": trial.final,
        "date": trial.date and trial.date.isoformat(),
        "layout": track.digest,
        "track_name": track.name,
        "rules": _RULES.dump_json(rules).decode(),
        "par": par,
        "start_x": x,
        "start_y": y,
    }
    insert = f"INSERT INTO trials ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    [(trial_id,)] = await transaction.run(f"{insert} RETURNING id", *row.values())
    return replace(trial, id=trial_id)


async def load(sql: Sql, trial_id: int) -> Trial:
    for row in await sql.run("SELECT * FROM trials WHERE id = ?", trial_id):
        track = replace(await layouts.load(sql, row["layout"]), name=row["track_name"])
        start, rules = (row["start_x"], row["start_y"]), _RULES.validate_json(row["rules"])
        return Trial(
            id=trial_id,
            course=Course(track, row["par"], start, rules),
            date=title_of(row).date,
            final=bool(row["final"]),
            **{column: row[column] for column in _PLAIN},
        )
    raise Gone(No.TRIAL_GONE)


def title_of(row: Row) -> Title:
    day = row["date"] and date.fromisoformat(row["date"])
    return Title(row["purpose"], row["stage"] or row["number"], row["stages"], day)


async def numbered(sql: Sql, server: int, purpose: str, number: int) -> Trial | None:
    find = "SELECT id FROM trials WHERE server = ? AND purpose = ? AND number = ?"
    rows = await sql.run(find, server, purpose, number)
    return await load(sql, rows[0]["id"]) if rows else None


async def dailies_not_final(sql: Sql, server: int, since: date, until: date) -> list[Trial]:
    """From `since` up to the day before `until`, the earliest first."""
    rows = await sql.run(
        "SELECT id FROM trials WHERE server = ? AND date >= ? AND date < ? AND NOT final"
        " ORDER BY date",
        *(server, since.isoformat(), until.isoformat()),
    )
    return [await load(sql, trial_id) for (trial_id,) in rows]


async def is_open_in(sql: Sql, server: int, trial_id: int, now: int) -> bool:
    find = "SELECT 1 FROM trials WHERE id = ? AND server = ? AND closes > ? AND NOT final"
    return bool(await sql.run(find, trial_id, server, now))


async def setter_name(sql: Sql, trial: Trial) -> str | None:
    find = "SELECT name FROM names WHERE user = ? AND server = ?"
    rows = await sql.run(find, trial.setter, trial.server)
    return str(rows[0]["name"]) if rows else None


async def make_final(sql: Sql, trial_id: int, now: int) -> bool:
    """False if it was final already."""
    update = "UPDATE trials SET final = 1, closes = min(closes, ?) WHERE id = ? AND NOT final"
    return bool(await sql.run(f"{update} RETURNING 1", now, trial_id))


async def put_off(sql: Sql, trial_id: int, closes: int, now: int) -> bool:
    """False if it is final."""
    update = """UPDATE trials SET closes = ?1, given_back = given_back + ?1 - max(closes, ?2)
                WHERE id = ?3 AND NOT final RETURNING 1"""
    return bool(await sql.run(update, closes, now, trial_id))


async def still_to_drive(sql: Sql, server: int, user: int | None, track: Track) -> int | None:
    """When the last trial on a track's road closes in which someone could have a counted run.

    That is one in this server, or on the very track in any where they have set out. Nobody's run
    is over for `None`.
    """
    open_to_them = await sql.run(
        """SELECT layout, closes FROM trials
           LEFT JOIN runs ON trial = trials.id AND user = ?2 AND worth != 'practice'
           WHERE trials.id IN (
               SELECT id FROM trials INDEXED BY trials_not_final_in WHERE server = ?1 AND NOT final
               UNION
               SELECT id FROM trials INDEXED BY trials_not_final WHERE layout = ?3 AND NOT final)
               AND iif(runs.id IS NULL, server = ?1, worth = 'counted' AND NOT over)
           ORDER BY closes DESC""",
        *(server, user, track.digest),
    )
    for layout, closes in open_to_them:
        if await layouts.has_road_of(sql, layout, track):
            return int(closes)
    return None


async def set_message(sql: Sql, trial_id: int, message: int) -> None:
    await sql.write("UPDATE trials SET message = ? WHERE id = ?", message, trial_id)


async def shown_as(sql: Sql, messages: list[int]) -> list[int]:
    find = "SELECT id FROM trials WHERE message IN (SELECT value FROM json_each(?))"
    return [trial_id for (trial_id,) in await sql.run(find, json.dumps(messages))]


async def challenges_on(sql: Sql, server: int) -> list[int]:
    """The ids of those that are not final."""
    find = "SELECT id FROM trials WHERE server = ? AND purpose = ? AND NOT final"
    return [trial_id for (trial_id,) in await sql.run(find, server, CHALLENGE)]


async def open_challenges(sql: Sql, server: int, channel: int, now: int) -> list[int]:
    """When each of a channel's closes, soonest first."""
    rows = await sql.run(
        """SELECT closes FROM trials INDEXED BY trials_by_close
           WHERE server = ? AND closes > ? AND channel = ? AND purpose = ? ORDER BY closes""",
        *(server, now, channel, CHALLENGE),
    )
    return [time for (time,) in rows]
