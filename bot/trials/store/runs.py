"""Reading and writing runs."""

import json
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from bot.core.database import Row, Sql
from bot.core.refusal import Gone
from bot.game.medals import Medal
from bot.game.race import Car, Event, Race
from bot.trials.model.reasons import No
from bot.trials.model.trial import CHALLENGE, ListedRun, Run, Trial, Worth
from bot.trials.store import trials

EXPORT_BATCH = 50  # runs to a query, so that moves get their turn between them
MAX_LISTED = 2000
FIRST = "worth != 'practice'"
HAS_RESULT = "worth = 'counted' AND rounds IS NOT NULL"
# What the driver of a row of `runs` was last seen to be called in its server.
NAME = """coalesce((SELECT name FROM names WHERE user = runs.user
    AND server = (SELECT server FROM trials WHERE id = runs.trial)), runs.name)"""
_SELECT = f"SELECT *, {NAME} AS latest_name FROM runs"


@dataclass
class _Drive:
    car: Car
    round: int
    events: tuple[Event, ...]


_DRIVE = TypeAdapter(_Drive)


def _pack(run: Run) -> bytes:
    drive = _Drive(run.car, run.race.round, run.events)
    return zlib.compress(_DRIVE.dump_json(drive, exclude_defaults=True))


def _unpack(row: Row, trial: Trial) -> Run:
    drive, course = _DRIVE.validate_json(zlib.decompress(row["drive"])), trial.course
    played, over = len(drive.events), bool(row["over"])
    return Run(
        row["id"],
        trial,
        row["user"],
        row["latest_name"],
        Worth(row["worth"]),
        Race(course.track, course.rules, (drive.car,), drive.round, played, over),
        drive.events,
        row["rounds"] is not None,
        bool(row["shared"]),
    )


async def add(sql: Sql, run: Run) -> Run:
    """A practice run takes the place of its driver's last one, wherever that was."""
    if run.is_practice:
        await sql.write("DELETE FROM runs WHERE user = ? AND worth = 'practice'", run.user)
    [(run_id,)] = await sql.run(
        "INSERT INTO runs (trial, user, name, worth, drive) VALUES (?, ?, ?, ?, ?) RETURNING id",
        *(run.trial.id, run.user, run.name, run.worth, _pack(run)),
    )
    return replace(run, id=run_id)


async def save(sql: Sql, run: Run) -> None:
    """Raises `Gone` if the run was replaced, or its driver erased, since it was read."""
    result = (run.car.round, float(run.car.overshoot), run.medal) if run.in_time else (None,) * 3
    if not await sql.run(
        """UPDATE runs SET (over, drive, rounds, overshoot, medal) = (?, ?, ?, ?, ?)
           WHERE id = ? AND user = ? RETURNING 1""",
        *(run.race.over, _pack(run), *result, run.id, run.user),
    ):
        raise Gone(No.RUN_GONE)


async def load(sql: Sql, run_id: int, trial: Trial | None = None) -> Run:
    """Give its `trial`, if that is at hand."""
    for row in await sql.run(f"{_SELECT} WHERE id = ?", run_id):
        return _unpack(row, trial or await trials.load(sql, row["trial"]))
    raise Gone(No.RUN_GONE)


async def first(sql: Sql, trial: Trial, user: int) -> Run | None:
    """Someone's first run in a trial, over or not."""
    find = f"{_SELECT} WHERE trial = ? AND user = ? AND {FIRST}"
    rows = await sql.run(find, trial.id, user)
    return _unpack(rows[0], trial) if rows else None


async def load_all(sql: Sql, trial: Trial, run_ids: list[int]) -> dict[int, Run]:
    find = f"{_SELECT} WHERE runs.id IN (SELECT value FROM json_each(?))"
    return {row["id"]: _unpack(row, trial) for row in await sql.run(find, json.dumps(run_ids))}


async def any_under_way(sql: Sql, trial_id: int) -> bool:
    find = "SELECT 1 FROM runs WHERE trial = ? AND worth = 'counted' AND NOT over LIMIT 1"
    return bool(await sql.run(find, trial_id))


async def practice(sql: Sql, user: int) -> Run | None:
    rows = await sql.run("SELECT id FROM runs WHERE user = ? AND worth = 'practice'", user)
    return await load(sql, rows[0]["id"]) if rows else None


async def note_shared(sql: Sql, run_id: int) -> None:
    await sql.write("UPDATE runs SET shared = 1 WHERE id = ?", run_id)


async def strike(sql: Sql, run_id: int) -> bool:
    """False if it was struck already."""
    update = f"""UPDATE runs SET worth = 'struck'
                 WHERE id = ? AND {FIRST} AND worth != 'struck' RETURNING 1"""
    return bool(await sql.run(update, run_id))


async def strike_driver(sql: Sql, trial_id: int, user: int) -> None:
    """Strike someone's run, finished or not, without anyone hearing of it."""
    update = f"UPDATE runs SET worth = 'struck' WHERE trial = ? AND user = ? AND {FIRST}"
    await sql.write(update, trial_id, user)


async def unfinished(sql: Sql, user: int, now: int) -> list[int]:
    """The open trials in which someone has set out and not finished, the first to close first."""
    rows = await sql.run(
        f"""SELECT trial FROM runs CROSS JOIN trials ON trials.id = trial
            WHERE user = ? AND {FIRST} AND worth != 'struck' AND NOT over AND closes > ?
            ORDER BY closes""",
        *(user, now),
    )
    return [trial_id for (trial_id,) in rows]


async def has_any(sql: Sql, user: int) -> bool:
    return bool(await sql.run("SELECT 1 FROM runs WHERE user = ? LIMIT 1", user))


async def open_challenges_of(sql: Sql, user: int, now: int) -> list[int]:
    rows = await sql.run(
        f"""SELECT trial FROM runs CROSS JOIN trials ON trials.id = trial
            WHERE user = ? AND {HAS_RESULT} AND purpose = ? AND closes > ?""",
        *(user, CHALLENGE, now),
    )
    return [trial_id for (trial_id,) in rows]


async def medals_of(sql: Sql, server: int, user: int, reader: int) -> Counter[Medal | None]:
    """Someone's results in a server, less those in tables that `reader` may not read yet."""
    rows = await sql.run(
        f"""SELECT medal, count(*) FROM runs CROSS JOIN trials ON trials.id = trial
            WHERE user = ? AND server = ? AND {HAS_RESULT} AND (final OR EXISTS (
                SELECT 1 FROM runs WHERE trial = trials.id AND user = ? AND {FIRST} AND over))
            GROUP BY medal""",
        *(user, server, reader),
    )
    return Counter({medal and Medal(medal): count for medal, count in rows})


async def lately_finished(sql: Sql, server: int) -> list[ListedRun]:
    """Those of the latest trials first, in an order that gives away no result."""
    rows = await sql.run(
        f"""SELECT runs.id AS run, {NAME} AS name, trials.*
            FROM trials INDEXED BY trials_by_close CROSS JOIN runs ON trial = trials.id
            WHERE server = ? AND {HAS_RESULT} ORDER BY closes DESC, runs.id DESC LIMIT ?""",
        *(server, MAX_LISTED),
    )
    return [
        ListedRun(
            r["run"], r["name"], trials.title_of(r), r["track_name"], r["closes"], r["channel"]
        )
        for r in rows
    ]


async def anonymise(sql: Sql, user: int) -> None:
    """A result stays under no name, so that nobody's place changes. Other runs go.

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


_DRIVEN = """
    SELECT runs.id AS run, server, purpose AS trial, track_name AS track, closes, name, worth,
        rounds, medal, shared, drive
    FROM runs CROSS JOIN trials ON trials.id = runs.trial
    WHERE user = ? AND runs.id > ? ORDER BY runs.id LIMIT ?
"""


async def driven_by(sql: Sql, user: int) -> list[dict[str, Any]]:
    """Each run with its picks, and nothing of its track but the name."""
    found: list[dict[str, Any]] = []
    while rows := await sql.run(_DRIVEN, user, found[-1]["run"] if found else 0, EXPORT_BATCH):
        for run in map(dict, rows):
            events = json.loads(zlib.decompress(run.pop("drive")))["events"]
            moves = [{key: e.get(key) for key in ("round", "outcome", "pick")} for e in events]
            found.append(run | {"moves": moves})
    return found
