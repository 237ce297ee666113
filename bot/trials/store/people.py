"""All that trials hold about one person: a copy of it, and its erasure."""

import json
import zlib
from typing import Any

from bot.core.database import Row, Sql
from bot.trials.model.trial import CHALLENGE
from bot.trials.store.runs import HAS_RESULT

EXPORT_BATCH = 50  # runs to a query, so that moves get their turn between them

_TRIAL = "server, purpose AS trial, track_name AS track, closes"
# Each takes a user, the `run` to go on from, and a limit.
_DRIVES = {
    "runs": f"""SELECT runs.id AS run, {_TRIAL}, name, worth, rounds, medal, shared, drive
        FROM runs CROSS JOIN trials ON trials.id = runs.trial
        WHERE user = ? AND runs.id > ? ORDER BY runs.id LIMIT ?""",
    "best_practices": f"""SELECT trials.id AS run, {_TRIAL}, rounds, drive
        FROM best_practices AS best CROSS JOIN trials ON trials.id = best.trial
        WHERE user = ? AND best.trial > ? ORDER BY best.trial LIMIT ?""",
}
_FACTS = {
    "challenges_set": f"SELECT {_TRIAL}, channel FROM trials WHERE setter = ?",
    "daily_reminders": "SELECT server, channel, ignored FROM reminders WHERE user = ?",
    "podiums_seen": "SELECT server, month FROM podiums_seen WHERE user = ?",
    "driving_school": "SELECT passed, bound_for FROM pupils WHERE user = ?",
}


async def export(sql: Sql, user: int) -> dict[str, object]:
    """A run comes with its picks, and nothing of its track but the name."""
    copy: dict[str, object] = {}
    for name, query in _DRIVES.items():
        found: list[dict[str, Any]] = []
        while rows := await sql.run(query, user, found[-1]["run"] if found else 0, EXPORT_BATCH):
            found += map(_with_moves, rows)
        copy[name] = found
    for name, query in _FACTS.items():
        copy[name] = [dict(row) for row in await sql.run(query, user)]
    return copy


async def challenges_naming(sql: Sql, user: int) -> list[int]:
    """Those whose posts still change, and have someone as their setter or a finisher."""
    rows = await sql.run(
        f"""SELECT id FROM trials WHERE setter = ?1 AND NOT final
            UNION SELECT trial FROM runs CROSS JOIN trials ON trials.id = trial
            WHERE user = ?1 AND {HAS_RESULT} AND purpose = ?2 AND NOT final""",
        *(user, CHALLENGE),
    )
    return [trial_id for (trial_id,) in rows]


async def erase(sql: Sql, user: int) -> None:
    """A result stays under no name, so that nobody's place changes. All else goes.

    The dailies of one month in one server stay together, under the id of the first of them.
    """
    await sql.write(f"DELETE FROM runs WHERE user = ? AND NOT ({HAS_RESULT})", user)
    await sql.write(
        """UPDATE runs SET former = months.first FROM (
               SELECT runs.id, min(runs.id) OVER (PARTITION BY server, substr(date, 1, 7)) AS first
               FROM runs CROSS JOIN trials ON trials.id = trial WHERE user = ? AND date NOT NULL
           ) AS months WHERE months.id = runs.id""",
        user,
    )
    await sql.write("UPDATE runs SET user = NULL, name = '' WHERE user = ?", user)
    await sql.write("UPDATE trials SET setter = NULL WHERE setter = ?", user)
    for table in "best_practices", "reminders", "podiums_seen", "pupils":
        await sql.write(f"DELETE FROM {table} WHERE user = ?", user)


def _with_moves(row: Row) -> dict[str, Any]:
    run = dict(row)
    events = json.loads(zlib.decompress(run.pop("drive")))["events"]
    moves = [{key: event.get(key) for key in ("round", "outcome", "pick")} for event in events]
    return run | {"moves": moves}
