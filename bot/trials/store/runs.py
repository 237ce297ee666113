"""Reading and writing runs."""

import json
import zlib
from collections import Counter
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.core.database import Row, Sql
from bot.core.refusal import Gone
from bot.game.medals import Medal
from bot.game.race import Car, Event, Race
from bot.trials.model.reasons import No
from bot.trials.model.trial import ListedRun, Run, Trial, UnfinishedRun, Worth
from bot.trials.store import trials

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


def _unpack_drive(packed: bytes, trial: Trial, *, over: bool) -> tuple[Race, tuple[Event, ...]]:
    drive, (track, _, _, rules) = _DRIVE.validate_json(zlib.decompress(packed)), trial.course
    return Race(track, rules, (drive.car,), drive.round, len(drive.events), over), drive.events


def _unpack(row: Row, trial: Trial) -> Run:
    race, events = _unpack_drive(row["drive"], trial, over=bool(row["over"]))
    return Run(
        row["id"],
        trial,
        row["user"],
        row["latest_name"],
        Worth(row["worth"]),
        race,
        events,
        row["rounds"] is not None,
        bool(row["shared"]),
        row["ghost"],
    )


async def add(sql: Sql, run: Run) -> Run:
    """A practice run takes the place of its driver's last one, wherever that was."""
    if run.is_practice:
        await sql.write("DELETE FROM runs WHERE user = ? AND worth = 'practice'", run.user)
    [(run_id,)] = await sql.run(
        """INSERT INTO runs (trial, user, name, worth, ghost, drive) VALUES (?, ?, ?, ?, ?, ?)
           RETURNING id""",
        *(run.trial.id, run.user, run.name, run.worth, run.ghost, _pack(run)),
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
    find = f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?)) AND +trial = ?"
    rows = await sql.run(find, json.dumps(run_ids), trial.id)
    return {row["id"]: _unpack(row, trial) for row in rows}


async def any_under_way(sql: Sql, trial_id: int) -> bool:
    find = "SELECT 1 FROM runs WHERE trial = ? AND worth = 'counted' AND NOT over LIMIT 1"
    return bool(await sql.run(find, trial_id))


async def practice(sql: Sql, user: int) -> Run | None:
    rows = await sql.run("SELECT id FROM runs WHERE user = ? AND worth = 'practice'", user)
    return await load(sql, rows[0]["id"]) if rows else None


async def keep_if_best(sql: Sql, practice: Run) -> None:
    """Keep a finished practice run, if it is its driver's best in its trial."""
    await sql.write(
        """INSERT INTO best_practices SELECT user, trial, ?2, ?3, drive FROM runs WHERE id = ?1
           ON CONFLICT DO UPDATE SET (rounds, overshoot, drive) = (?2, ?3, excluded.drive)
           WHERE (?2, -?3) < (rounds, -overshoot)""",
        *(practice.id, practice.car.round, float(practice.car.overshoot)),
    )


async def best_practice(sql: Sql, run: Run) -> Run | None:
    """The best that the driver of `run` has finished in its trial before it."""
    find = "SELECT drive FROM best_practices WHERE user = ? AND trial = ?"
    for (drive,) in await sql.run(find, run.user, run.trial.id):
        race, events = _unpack_drive(drive, run.trial, over=True)
        return Run(0, run.trial, run.user, run.name, Worth.PRACTICE, race, events)
    return None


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


async def unfinished(sql: Sql, user: int) -> list[UnfinishedRun]:
    """The counted runs that someone could still finish, the first to close first."""
    rows = await sql.run(
        """SELECT trials.* FROM runs CROSS JOIN trials ON trials.id = trial
           WHERE user = ? AND worth = 'counted' AND NOT over AND NOT final ORDER BY closes""",
        user,
    )
    where = "track_name", "closes", "server", "channel", "message"
    return [UnfinishedRun(trials.title_of(row), *(row[it] for it in where)) for row in rows]


async def has_set_out(sql: Sql, user: int) -> bool:
    """On any run but practice."""
    return bool(await sql.run(f"SELECT 1 FROM runs WHERE user = ? AND {FIRST} LIMIT 1", user))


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
