"""Reading and writing series."""

import json
from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.core import deadlines
from bot.core.database import Row, Sql, Transaction
from bot.grand_prix.model.season import ORGANISER
from bot.grand_prix.model.series import STEWARD, Entrant, Entry, Fixture, Series
from bot.races.model.heat import NOBODY

LIVE = "stage NOT IN ('finished', 'ended', 'forgotten')"

_SERIES = TypeAdapter(Series)
_COLUMNS = {"id", "server", "channel", "phase"}

# One statement, so that it sees one moment even outside a transaction.
_LOAD = """
    SELECT series.*, stage AS phase,
        (SELECT phase = 'lobby' FROM heats WHERE id = state ->> 'heat') AS in_lobby,
        (SELECT json_group_array(json_array(number, user, name, level, entry, last_driven))
         FROM entrants WHERE series = series.id) AS entrants,
        (SELECT json_group_array(json_array(number, layout, track_name, heat, json(seats),
                    json(places), heat IN (SELECT heat FROM struck), trial))
         FROM series_races WHERE series = series.id) AS calendar
    FROM series WHERE id = ?
"""


async def load(sql: Sql, series_id: int) -> Series | None:
    for row in await sql.run(_LOAD, series_id):
        columns = {column: row[column] for column in _COLUMNS}
        series = _SERIES.validate_python(json.loads(row["state"]) | columns)
        series.in_lobby = bool(row["in_lobby"])
        series.entrants = [
            Entrant(number, user, name, level, Entry(entry), driven)
            for number, user, name, level, entry, driven in sorted(json.loads(row["entrants"]))
        ]
        series.calendar = [
            Fixture(layout, name, heat, seats, places, bool(struck), trial)
            for _, layout, name, heat, seats, places, struck, trial in sorted(
                json.loads(row["calendar"])
            )
        ]
        return series
    return None


async def save(transaction: Transaction, series: Series) -> None:
    """Write a series that was read in this transaction. One with id 0 gets its id here."""
    elsewhere = _COLUMNS | {"entrants", "calendar", "in_lobby"}
    [(series.id,)] = await transaction.run(
        """INSERT INTO series VALUES (?1, ?2, ?3, ?4, ?5)
           ON CONFLICT (id) DO UPDATE SET stage = ?4, state = ?5 RETURNING id""",
        series.id or None,
        series.server,
        series.channel,
        series.phase,
        _SERIES.dump_json(series, exclude=elsewhere).decode(),
    )
    await transaction.write("DELETE FROM entrants WHERE series = ?", series.id)
    await transaction.write_many(
        "INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (series.id, e.number, e.user, e.name, e.level, e.entry, e.last_driven)
            for e in series.entrants
        ],
    )
    # The old rows go last, since a layout goes with the last row that names it.
    await transaction.write(
        "UPDATE series_races SET number = -1 - number, heat = NULL, trial = NULL WHERE series = ?",
        series.id,
    )
    await transaction.write_many(
        "INSERT INTO series_races VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                series.id,
                n,
                f.layout,
                f.track_name,
                f.heat,
                *map(json.dumps, (f.seats, f.places)),
                f.trial,
            )
            for n, f in enumerate(series.calendar)
        ],
    )
    await transaction.write("DELETE FROM series_races WHERE series = ? AND number < 0", series.id)


async def enter_by_driving(sql: Sql, trial: int, user: int, name: str) -> Entry:
    """Touches one entrant's row, however many there are. Someone who was removed stays so."""
    [(entry,)] = await sql.run(
        """INSERT INTO entrants (series, number, user, name, entry, last_driven)
           SELECT series, coalesce(
                   (SELECT number FROM entrants INDEXED BY entrants_by_user
                    WHERE user = ?2 AND series = stage.series),
                   (SELECT max(number) + 1 FROM entrants WHERE series = stage.series)
               ), ?2, ?3, 'racing', number
           FROM series_races AS stage WHERE trial = ?1
           ON CONFLICT DO UPDATE SET name = ?3, last_driven = excluded.last_driven,
               entry = iif(entry = 'removed', entry, 'racing')
           RETURNING entry""",
        *(trial, user, name),
    )
    return Entry(entry)


async def delete(sql: Sql, series_id: int) -> None:
    await sql.write("DELETE FROM series WHERE id = ?", series_id)
    await deadlines.clear(sql, STEWARD, series_id)


async def _select(sql: Sql, statement: str, *values: object) -> list[Series]:
    found = [await load(sql, row[0]) for row in await sql.run(statement, *values)]
    return [series for series in found if series]


async def live_in(sql: Sql, channel: int) -> Series | None:
    found = await _select(sql, f"SELECT id FROM series WHERE channel = ? AND {LIVE}", channel)
    return found[0] if found else None


async def latest_in(sql: Sql, server: int, channel: int) -> Series | None:
    found = await _select(
        sql, "SELECT max(id) FROM series WHERE server = ? AND channel = ?", server, channel
    )
    return found[0] if found else None


async def running(sql: Sql, server: int) -> list[Series]:
    return await _select(
        sql, f"SELECT id FROM series WHERE server = ? AND {LIVE} ORDER BY id DESC", server
    )


async def finished(sql: Sql, server: int, limit: int, skip: int = 0) -> list[Series]:
    """Newest first."""
    return await _select(
        sql,
        """SELECT id FROM series WHERE server = ? AND stage = 'finished'
           ORDER BY id DESC LIMIT ? OFFSET ?""",
        server,
        limit,
        skip,
    )


async def entered_by(sql: Sql, user: int, server: int | None, *, live: bool) -> list[Series]:
    """A player's live series, or all of them, in one server or with None in any."""
    return await _select(
        sql,
        f"""SELECT id FROM entrants JOIN series ON id = series
            WHERE user = ?1 AND (?2 IS NULL OR server = ?2) AND (NOT ?3 OR {LIVE}) ORDER BY id""",
        user,
        server,
        live,
    )


async def of_heat(sql: Sql, heat: int) -> Series | None:
    found = await _select(sql, "SELECT series FROM series_races WHERE heat = ?", heat)
    return found[0] if found else None


async def of_trial(sql: Sql, trial: int) -> Series | None:
    found = await _select(sql, "SELECT series FROM series_races WHERE trial = ?", trial)
    return found[0] if found else None


async def is_open_stage(sql: Sql, trial: int) -> bool:
    """Whether its season has yet to score it, whatever the time."""
    find = """SELECT 1 FROM series_races JOIN series ON id = series
              WHERE trial = ? AND stage = 'open' AND number = state ->> 'run' """
    return bool(await sql.run(find, trial))


async def places_on_calendar(sql: Sql, heats: Sequence[int]) -> list[Row]:
    """For those that are in a series: the heat, the series, which race it is and of how many."""
    return await sql.run(
        """SELECT heat, id, number + 1, state ->> 'races'
           FROM series_races JOIN series ON id = series
           WHERE heat IN (SELECT value FROM json_each(?))""",
        json.dumps(list(heats)),
    )


async def titles(sql: Sql, server: int, user: int) -> int:
    """How many series a player has won here, shared or not."""
    entered = await entered_by(sql, user, server, live=False)
    return sum(champion.user == user for series in entered for champion in series.champions)


async def entries_of(sql: Sql, user: int) -> list[dict[str, object]]:
    """What is stored about a player's series, as plain data that names nobody else."""
    entries: list[dict[str, object]] = []
    for series in await entered_by(sql, user, None, live=False):
        entrant = series.entrant_of(user)
        if entrant is None:
            continue  # erased meanwhile
        standing = next((row for row in series.table if row.driver == entrant.number), None)
        entries.append(
            {
                "series": series.id,
                "server": series.server,
                "channel": series.channel,
                "stage": series.phase.value,
                "name": entrant.name,
                "entry": entrant.entry.value,
                "races": [f.heat for f in series.calendar if f.heat and entrant.number in f.seats],
                "stages": {
                    number: fixture.result[entrant.number]
                    for number, fixture in enumerate(series.calendar, 1)
                    if fixture.trial and entrant.number in fixture.result
                },
                "organiser": bool(series.season) and entrant.number == ORGANISER,
                "place": (standing and standing.place) or None,
                "votes": {
                    m: cast[entrant.number]
                    for m, cast in series.votes.items()
                    if entrant.number in cast
                },
                "points": standing.points if standing else 0,
            }
        )
    return entries


async def erase_user(sql: Sql, user: int) -> None:
    """Leave a blank name where a player stood in every table. They start no further race."""
    await sql.write(
        f"""UPDATE entrants SET user = NULL, name = ?, entry = iif(entry != 'removed' AND
                (SELECT {LIVE} FROM series WHERE id = entrants.series), 'withdrawn', entry)
            WHERE user = ?""",
        NOBODY,
        user,
    )
