"""Finishing times. A record is not stored: it is the best time that is left in its class."""

import json
from collections.abc import Iterable

from bot.core.database import Sql
from bot.game.rules import MAX_CARS
from bot.races.model.heat import Heat
from bot.records.model import Best, Record, Result, RuleClass

# A driver goes by the latest name seen.
_NAME = """coalesce(
    (SELECT name FROM names WHERE names.user = seats.user AND names.server = times.server),
    seats.name)"""


async def add(sql: Sql, heat: Heat, finish: int, result: Result, rules: RuleClass) -> None:
    row = heat.id, result.seat, heat.server, heat.track.digest, rules.key, result.rounds
    await sql.write("INSERT INTO times VALUES (?,?,?,?,?,?,?,?)", *row, finish, result.place)


async def best(sql: Sql, server: int, layout: str, key: str, before: int = 2**62) -> Record | None:
    """A class's record, as it stood `before` a finish. Of equal times the earlier holds it."""
    rows = await sql.run(
        f"""SELECT heat, channel, place, rounds, par, finish, {_NAME} AS name FROM (
               SELECT * FROM times WHERE server = ? AND layout = ? AND class = ? AND finish < ?
               ORDER BY rounds, finish, place LIMIT ?) AS times
           CROSS JOIN seats USING (heat) CROSS JOIN heats ON id = heat
           WHERE number = seat ORDER BY rounds, finish, place, seat""",
        server,
        layout,
        key,
        before,
        MAX_CARS,
    )
    if not rows:
        return None
    heat, channel, place, rounds, par, finish, _ = rows[0]
    holders = [row["name"] for row in rows if (row["heat"], row["place"]) == (heat, place)]
    return Record(heat, channel, place, layout, RuleClass.of(key), rounds, par, holders, finish)


async def on_track(sql: Sql, server: int, layout: str) -> list[Record]:
    # From class to class along the index, however many times each holds.
    keys = await sql.run(
        """WITH RECURSIVE classes (key) AS (
               SELECT '' UNION ALL SELECT (
                   SELECT min(class) FROM times WHERE server = ? AND layout = ? AND class > key)
               FROM classes WHERE key NOT NULL)
           SELECT key FROM classes WHERE key > ''""",
        server,
        layout,
    )
    return [record for (key,) in keys if (record := await best(sql, server, layout, key))]


async def layouts_in(sql: Sql, server: int) -> list[str]:
    """Those that have a time."""
    rows = await sql.run(
        """WITH RECURSIVE timed (digest) AS (
               SELECT '' UNION ALL
               SELECT (SELECT min(layout) FROM times WHERE server = ?1 AND layout > digest)
               FROM timed WHERE digest NOT NULL)
           SELECT digest FROM timed WHERE digest > ''""",
        server,
    )
    return [digest for (digest,) in rows]


async def raced_as(sql: Sql, server: int, layouts: Iterable[str]) -> dict[str, str]:
    """The name under which each layout last had a time, the latest first."""
    rows = await sql.run(
        """SELECT value, track_name FROM json_each(?) CROSS JOIN heats
           ON heats.id = (SELECT max(heat) FROM times WHERE server = ? AND layout = value)
           ORDER BY heats.id DESC""",
        json.dumps(list(layouts)),
        server,
    )
    return {row["value"]: row["track_name"] for row in rows}


async def in_classes_of(sql: Sql, heat: Heat) -> list[Record]:
    """The records that a race's times are measured against."""
    keys = await sql.run("SELECT DISTINCT class FROM times WHERE heat = ?", heat.id)
    return [it for (key,) in keys if (it := await best(sql, heat.server, heat.track.digest, key))]


async def equallers(sql: Sql, record: Record) -> list[tuple[int, int | None, str]]:
    """Everyone else with a record's time: the heat where they first did it, their id and name."""
    rows = await sql.run(
        f"""SELECT min(finish), heat, place, user, {_NAME} FROM times CROSS JOIN seats USING (heat)
           WHERE (server, layout) = (SELECT server, layout FROM heats WHERE id = ?)
           AND class = ? AND rounds = ? AND number = seat
           GROUP BY user, iif(user, 0, heat), iif(user, 0, seat) ORDER BY 1, place""",
        record.heat,
        record.rules.key,
        record.rounds,
    )
    return [
        (heat, user, name)
        for _, heat, place, user, name in rows
        if (heat, place) != (record.heat, record.place)
    ]


async def bests_of(sql: Sql, server: int, user: int, limit: int) -> list[Best]:
    """A driver's best in each class on each track, the nearest to par first."""
    rows = await sql.run(
        """SELECT times.layout, class, min(times.rounds) AS best, par, min(best_lap)
           FROM seats CROSS JOIN times ON times.heat = seats.heat AND times.seat = number
           CROSS JOIN results USING (heat, seat) CROSS JOIN heats ON id = times.heat
           WHERE user = ? AND times.server = ? GROUP BY times.layout, class
           ORDER BY best - par, par DESC LIMIT ?""",
        user,
        server,
        limit,
    )
    return [Best(layout, RuleClass.of(key), *figures) for layout, key, *figures in rows]


async def strike(sql: Sql, heat: int, place: int) -> None:
    await sql.write("DELETE FROM times WHERE heat = ? AND place = ?", heat, place)
