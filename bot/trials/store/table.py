"""A trial's table. Places are never stored: they are counted along one index."""

from bot.core.database import Row, Sql
from bot.game.medals import Medal
from bot.trials.model.trial import Placing, Run
from bot.trials.store.runs import FIRST, HAS_RESULT, NAME

_PLACED = f"FROM runs WHERE trial = ?1 AND {HAS_RESULT}"
_LEVEL = f"SELECT 1 {_PLACED} AND rounds = own.rounds AND overshoot"
# Whether another run took as many rounds as `own`, and went more or less far.
_BY_OVERSHOOT = f"EXISTS ({_LEVEL} < own.overshoot) OR EXISTS ({_LEVEL} > own.overshoot)"


async def size(sql: Sql, trial_id: int) -> int:
    [(count,)] = await sql.run(f"SELECT count(*) {_PLACED}", trial_id)
    return int(count)


async def placings(sql: Sql, trial_id: int, first: int = 0, limit: int = -1) -> list[Placing]:
    """From row `first`, counting from 0; all of them unless there is a `limit`."""
    rows = await sql.run(
        f"""SELECT id, user, {NAME} AS name, rounds, overshoot, medal, by_overshoot FROM (
                SELECT *, {_BY_OVERSHOOT} AS by_overshoot
                FROM runs AS own WHERE trial = ?1 AND {HAS_RESULT}) AS runs
            ORDER BY rounds, overshoot DESC, id LIMIT ?2 OFFSET ?3""",
        *(trial_id, limit, first),
    )
    found: list[Placing] = []
    place = await _place(sql, trial_id, *_result(rows[0])) if first and rows else 1
    for number, row in enumerate(rows):
        if number and _result(row) != _result(rows[number - 1]):
            place = first + number + 1
        medal = row["medal"] and Medal(row["medal"])
        driver = row["id"], row["user"], row["name"]
        found.append(Placing(place, *driver, *_result(row), medal, bool(row["by_overshoot"])))
    return found


async def place_of(sql: Sql, run: Run) -> int | None:
    if not run.counts:
        return None
    return await _place(sql, run.trial.id, run.car.round, float(run.car.overshoot))


async def level_with(sql: Sql, run: Run) -> list[float]:
    """The overshoots of the other runs that took as many rounds as one that counts."""
    find = f"SELECT DISTINCT overshoot {_PLACED} AND rounds = ?2 AND id != ?3"
    rows = await sql.run(find, run.trial.id, run.car.round, run.id) if run.counts else []
    return [overshoot for (overshoot,) in rows]


async def finishers(sql: Sql, trial_id: int, limit: int) -> list[tuple[int | None, str]]:
    """The latest to set out of those who have a place, which says nothing of how they did."""
    rows = await sql.run(
        f"""SELECT user, {NAME} FROM runs INDEXED BY runs_by_trial
           WHERE trial = ? AND {HAS_RESULT} ORDER BY id DESC LIMIT ?""",
        *(trial_id, limit),
    )
    return [(user, name) for user, name in reversed(rows)]


async def done(sql: Sql, trial_id: int) -> set[int]:
    """The people who have nothing left to drive in a trial."""
    find = f"SELECT user FROM runs WHERE trial = ? AND {FIRST} AND over AND user IS NOT NULL"
    return {user for (user,) in await sql.run(find, trial_id)}


def _result(row: Row) -> tuple[int, float]:
    return row["rounds"], row["overshoot"]


async def _place(sql: Sql, trial_id: int, rounds: int, overshoot: float) -> int:
    [(place,)] = await sql.run(
        f"""SELECT 1 + (SELECT count(*) {_PLACED} AND rounds < ?2)
                     + (SELECT count(*) {_PLACED} AND rounds = ?2 AND overshoot > ?3)""",
        *(trial_id, rounds, overshoot),
    )
    return int(place)
