"""Everything that is stored about one person: reading it out, and erasing it."""

import json
from dataclasses import asdict

from bot.catalogue.store import collection
from bot.core.database import Database, Sql, Transaction
from bot.grand_prix import store as series
from bot.servers import store as settings

NOBODY = "Former driver"
BATCH = 50  # races to a query, so that moves get their turn between them

_RACES = """
    SELECT heats.id AS race, heats.server, channel, phase, track_name AS track, rules,
        active_at AS time, number + 1 AS car, name, state AS seat, place, win, crashes, rounds,
        best_lap, autopilot, mu AS skill_mu, sigma AS skill_sigma,
        heats.id IN (SELECT heat FROM struck) AS struck,
        (SELECT json_group_array(json_remove(event, '$.seat', '$.before', '$.after')) FROM events
         WHERE heat = heats.id AND event ->> 'seat' = seats.number) AS moves
    FROM seats CROSS JOIN heats ON id = seats.heat
    LEFT JOIN results ON results.heat = id AND results.seat = number
    WHERE user = ? AND seats.heat > ? ORDER BY seats.heat LIMIT ?
"""


async def read(sql: Sql, user: int) -> dict[str, object]:
    """Plain data that names nobody else."""
    races: list[dict[str, object]] = []
    while rows := await sql.run(_RACES, user, races[-1]["race"] if races else 0, BATCH):
        for row in rows:
            races.append(dict(row) | {k: json.loads(row[k]) for k in ("rules", "seat", "moves")})
    ratings = await sql.run("SELECT * FROM ratings WHERE user = ?", user)
    return {
        "user": user,
        "settings": asdict(await settings.of_player(sql, user)),
        "barred_from": await settings.barred_from(sql, user),
        "ratings": [dict(row) for row in ratings],
        "series": await series.entries_of(sql, user),
        "tracks": await collection.tracks_of(sql, user),
        "races": races,
    }


async def erase(transaction: Transaction, user: int) -> None:
    """For someone who is in no live heat. Results stay, as they only ever named seats."""
    await transaction.write(
        "UPDATE seats SET user = NULL, name = ?, state = '{}' WHERE user = ?", NOBODY, user
    )
    await transaction.write("DELETE FROM ratings WHERE user = ?", user)
    await settings.erase_user(transaction, user)
    await series.erase_user(transaction, user, NOBODY)
    await collection.erase_user(transaction, user)


async def scrub(database: Database) -> None:
    """Empty the write-ahead log, whose old pages still hold what was deleted."""
    await database.run("PRAGMA wal_checkpoint(TRUNCATE)")
