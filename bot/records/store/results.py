"""How each car did in a finished race."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.core.database import Sql, Transaction
from bot.records.model import Result

STANDS = "heat NOT IN (SELECT heat FROM struck)"
_RIVALLED = (
    "EXISTS (SELECT 1 FROM seats AS rival WHERE rival.heat = seats.heat AND rival.number = 1)"
)


class Career(NamedTuple):
    races: int
    wins: int
    crashes: int


async def save(
    transaction: Transaction, server: int, heat: int, at: int, results: Sequence[Result]
) -> int:
    """Returns the race's number in the order of finishing.

    The columns `human` and `humans` are of the people who are rated. That is decided once, here, so
    that a recount takes each race as it was first taken.
    """
    [(finish,)] = await transaction.run(
        "INSERT INTO finishes (heat, server, humans, at) VALUES (?, ?, ?, ?) RETURNING id",
        heat,
        server,
        sum(result.rated for result in results),
        at,
    )
    await transaction.write_many(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?)",
        [(heat, *result) for result in results],
    )
    return int(finish)


async def career(sql: Sql, server: int, user: int) -> Career:
    [row] = await sql.run(
        f"""SELECT count(*), coalesce(sum(win AND {_RIVALLED}), 0), coalesce(sum(crashes), 0)
            FROM seats CROSS JOIN finishes USING (heat) CROSS JOIN results USING (heat)
            WHERE user = ? AND server = ? AND seat = number AND {STANDS}""",
        user,
        server,
    )
    return Career(*row)


async def of_heat(sql: Sql, heat: int) -> list[Result]:
    rows = await sql.run(
        """SELECT seat, human, place, win, crashes, rounds, best_lap, autopilot, coasted
           FROM results WHERE heat = ? ORDER BY seat""",
        heat,
    )
    return [Result(*row) for row in rows]


async def struck_among(sql: Sql, heats: Sequence[int]) -> set[int]:
    find = "SELECT heat FROM json_each(?) CROSS JOIN struck ON heat = value"
    return {heat for (heat,) in await sql.run(find, json.dumps(list(heats)))}


async def strike(sql: Sql, heat: int) -> bool:
    """Returns whether the race was a rated one."""
    await sql.write("INSERT INTO struck (heat) VALUES (?)", heat)
    await sql.write("DELETE FROM times WHERE heat = ?", heat)
    return bool(await sql.run("SELECT 1 FROM finishes WHERE heat = ? AND humans > 1", heat))


async def of_driver(sql: Sql, user: int) -> dict[int, dict[str, object]]:
    rows = await sql.run(
        """SELECT seats.heat AS race, place, win, crashes, rounds, best_lap, autopilot, coasted,
               mu AS skill_mu, sigma AS skill_sigma,
               seats.heat IN (SELECT heat FROM struck) AS struck
           FROM seats LEFT JOIN results ON results.heat = seats.heat AND seat = number
           WHERE user = ?""",
        user,
    )
    return {row["race"]: dict(row) for row in rows}
