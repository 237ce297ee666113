"""Each server's ratings, and the races that they come from."""

import json
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from bot.core.database import Sql, Transaction
from bot.records.store.results import STANDS


class Rating(NamedTuple):
    mu: float
    sigma: float
    races: int
    points: int
    raced_at: int


class Rival(NamedTuple):
    """A person's part in a rated race, with the skill that they brought to it once known."""

    finish: int
    heat: int
    seat: int
    user: int | None
    place: int
    mu: float | None
    sigma: float | None
    coasted: bool
    at: int


class Ranking(NamedTuple):
    rank: int
    user: int
    name: str
    races: int
    points: int


async def races_after(sql: Sql, server: int, finish: int, limit: int) -> list[list[Rival]]:
    rows = await sql.run(
        f"""SELECT id, heat, seat, user, place, mu, sigma, coasted, at FROM (
                SELECT id, heat, at FROM finishes
                WHERE server = ? AND humans > 1 AND id > ? AND {STANDS} ORDER BY id LIMIT ?)
            CROSS JOIN results USING (heat) CROSS JOIN seats USING (heat)
            WHERE human AND number = seat ORDER BY id, seat""",
        server,
        finish,
        limit,
    )
    rivals = (Rival(*row) for row in rows)
    return [list(race) for _, race in groupby(rivals, lambda rival: rival.finish)]


async def load(sql: Sql, server: int, users: Iterable[int]) -> dict[int, Rating]:
    rows = await sql.run(
        """SELECT user, mu, sigma, races, points, raced_at
           FROM json_each(?) CROSS JOIN ratings ON user = value AND server = ?""",
        json.dumps(list(users)),
        server,
    )
    return {user: Rating(*rating) for user, *rating in rows}


async def save(
    transaction: Transaction, server: int, ratings: Mapping[int, Rating], rivals: Iterable[Rival]
) -> None:
    await transaction.write_many(
        "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(user, server, *rating) for user, rating in ratings.items()],
    )
    await transaction.write_many(
        "UPDATE results SET mu = ?, sigma = ? WHERE heat = ? AND seat = ?",
        [(rival.mu, rival.sigma, rival.heat, rival.seat) for rival in rivals],
    )


async def clear(sql: Sql, server: int) -> None:
    await sql.write("DELETE FROM ratings WHERE server = ?", server)


async def recount_at(sql: Sql, server: int) -> int | None:
    """The last finish that a recount has taken in, if one is under way."""
    rows = await sql.run("SELECT finish FROM recounts WHERE server = ?", server)
    return rows[0][0] if rows else None


async def move_recount(sql: Sql, server: int, finish: int) -> None:
    await sql.write("REPLACE INTO recounts VALUES (?, ?)", server, finish)


async def end_recount(sql: Sql, server: int) -> None:
    await sql.write("DELETE FROM recounts WHERE server = ?", server)


# Those who are on a server's leaderboard: the rest have not raced since the given time.
_LISTED = "FROM ratings WHERE server = ?1 AND raced_at > ?2"
# Level drivers share a rank.
_RANKINGS = f"""
    SELECT 1 + (SELECT count(*) {_LISTED} AND points > listed.points), user, coalesce(name, ''),
        races, points
    FROM (SELECT * {_LISTED} {{}}) AS listed LEFT JOIN names USING (user, server)
"""
_ORDER = "ORDER BY points DESC, races DESC, user"


async def count(sql: Sql, server: int, since: int) -> int:
    [(players,)] = await sql.run(f"SELECT count(*) {_LISTED}", server, since)
    return int(players)


async def rankings(sql: Sql, server: int, since: int, skip: int, limit: int) -> list[Ranking]:
    statement = _RANKINGS.format(f"{_ORDER} LIMIT ?3 OFFSET ?4") + _ORDER
    return [Ranking(*row) for row in await sql.run(statement, server, since, limit, skip)]


async def ranking_of(sql: Sql, server: int, since: int, user: int) -> Ranking | None:
    rows = await sql.run(_RANKINGS.format("AND user = ?3"), server, since, user)
    return Ranking(*rows[0]) if rows else None


async def listed_before(sql: Sql, server: int, since: int, ranking: Ranking) -> int:
    find = f"SELECT count(*) {_LISTED} AND (points, races, -user) > (?3, ?4, ?5)"
    [(before,)] = await sql.run(find, server, since, ranking.points, ranking.races, -ranking.user)
    return int(before)


async def of_driver(sql: Sql, user: int) -> list[dict[str, object]]:
    return [dict(row) for row in await sql.run("SELECT * FROM ratings WHERE user = ?", user)]


async def erase_user(sql: Sql, user: int) -> None:
    await sql.write("DELETE FROM ratings WHERE user = ?", user)
