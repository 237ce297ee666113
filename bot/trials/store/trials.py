"""Reading and writing trials."""

import json
from dataclasses import replace

from pydantic import TypeAdapter

from bot.catalogue.service import layouts
from bot.core.database import Sql, Transaction
from bot.core.refusal import Gone
from bot.game.rules import Rules
from bot.trials.model.reasons import No
from bot.trials.model.trial import CHALLENGE, Course, Trial

_RULES = TypeAdapter(Rules)


async def add(transaction: Transaction, trial: Trial) -> Trial:
    track, par, start, rules = trial.course
    await layouts.save(transaction, track)
    [(trial_id,)] = await transaction.run(
        """INSERT INTO trials (server, purpose, number, title, closes, channel,
               layout, track_name, rules, par, start_x, start_y)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        *(trial.server, trial.purpose, trial.number, trial.title, trial.closes, trial.channel),
        *(track.digest, track.name, _RULES.dump_json(rules).decode(), par, *start),
    )
    return replace(trial, id=trial_id)


async def load(sql: Sql, trial_id: int) -> Trial:
    for row in await sql.run("SELECT * FROM trials WHERE id = ?", trial_id):
        track = replace(await layouts.load(sql, row["layout"]), name=row["track_name"])
        start, rules = (row["start_x"], row["start_y"]), _RULES.validate_json(row["rules"])
        plain = "id", "server", "purpose", "title", "closes", "channel", "number", "message"
        return Trial(
            course=Course(track, row["par"], start, rules),
            **{column: row[column] for column in plain},
        )
    raise Gone(No.TRIAL_GONE)


async def numbered(sql: Sql, server: int, purpose: str, number: int) -> Trial | None:
    find = "SELECT id FROM trials WHERE server = ? AND purpose = ? AND number = ?"
    rows = await sql.run(find, server, purpose, number)
    return await load(sql, rows[0]["id"]) if rows else None


async def closes(sql: Sql, trial_id: int) -> int:
    for (time,) in await sql.run("SELECT closes FROM trials WHERE id = ?", trial_id):
        return int(time)
    raise Gone(No.TRIAL_GONE)


async def note_erasure(sql: Sql, trial_id: int, now: int) -> None:
    update = "UPDATE trials SET first_erasure = coalesce(first_erasure, ?) WHERE id = ?"
    await sql.write(update, now, trial_id)


async def first_erasure(sql: Sql, trial_id: int) -> int | None:
    [(time,)] = await sql.run("SELECT first_erasure FROM trials WHERE id = ?", trial_id)
    return None if time is None else int(time)


async def close_early(sql: Sql, trial_id: int, now: int) -> bool:
    """False if it was closed already."""
    close = "UPDATE trials SET closes = ?2 WHERE id = ?1 AND closes > ?2 RETURNING 1"
    return bool(await sql.run(close, trial_id, now))


async def set_close(sql: Sql, trial_id: int, closes: int) -> None:
    await sql.write("UPDATE trials SET closes = ? WHERE id = ?", closes, trial_id)


async def set_message(sql: Sql, trial_id: int, message: int) -> None:
    await sql.write("UPDATE trials SET message = ? WHERE id = ?", message, trial_id)


async def shown_as(sql: Sql, messages: list[int]) -> list[int]:
    find = "SELECT id FROM trials WHERE message IN (SELECT value FROM json_each(?))"
    return [trial_id for (trial_id,) in await sql.run(find, json.dumps(messages))]


async def open_challenges(sql: Sql, server: int, channel: int, now: int) -> list[int]:
    """When each of a channel's closes, soonest first."""
    rows = await sql.run(
        """SELECT closes FROM trials INDEXED BY trials_by_close
           WHERE server = ? AND closes > ? AND channel = ? AND purpose = ? ORDER BY closes""",
        *(server, now, channel, CHALLENGE),
    )
    return [time for (time,) in rows]
