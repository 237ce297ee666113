"""Reading and writing series."""

import json
from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.core import deadlines
from bot.core.database import Row, Sql, Transaction
from bot.grand_prix.model.fixtures import Entrant, Entry, Fixture, Lineup
from bot.grand_prix.model.series import CARRY_ON, AnySeries

LIVE = "status = 'live'"

_SERIES, _LINEUP = TypeAdapter[AnySeries](AnySeries), TypeAdapter(Lineup)
_COLUMNS = {"id", "server", "channel", "status"}

# One statement for any number of series, which sees one moment even outside a transaction.
_SELECT = """
    SELECT series.*,
        (SELECT json_group_array(json_array(
                    number, entrants.user, coalesce(names.name, entrants.name), level, entry,
                    last_driven))
         FROM entrants LEFT JOIN names ON names.user = entrants.user AND server = series.server
         WHERE series = series.id) AS entrants,
        (SELECT json_group_array(json_array(number, layout, track_name, par, trial, json(places)))
         FROM fixtures WHERE series = series.id) AS calendar,
        (SELECT json_group_array(json_array(fixture, number, json_patch(state, json_object(
                    'heat', heat, 'thread', thread, 'struck', heat IN (SELECT heat FROM struck)))))
         FROM lineups WHERE series = series.id) AS lineups
    FROM series WHERE
"""


async def _select(sql: Sql, which: str, *values: object) -> list[AnySeries]:
    return [_read(row) for row in await sql.run(f"{_SELECT} {which}", *values)]


async def _first(sql: Sql, which: str, *values: object) -> AnySeries | None:
    return next(iter(await _select(sql, f"{which} LIMIT 1", *values)), None)


def _read(row: Row) -> AnySeries:
    series = _SERIES.validate_python(json.loads(row["state"]) | {c: row[c] for c in _COLUMNS})
    series.entrants = [
        Entrant(number, user, name, level, Entry(entry), driven)
        for number, user, name, level, entry, driven in sorted(json.loads(row["entrants"]))
    ]
    series.calendar = [
        Fixture(layout, name, par, [], trial, {int(who): at for who, at in places.items()})
        for _, layout, name, par, trial, places in sorted(json.loads(row["calendar"]))
    ]
    for fixture, _, lineup in sorted(json.loads(row["lineups"])):
        series.calendar[fixture].heats.append(_LINEUP.validate_python(lineup))
    return series


async def load(sql: Sql, series_id: int) -> AnySeries | None:
    return await _first(sql, "id = ?", series_id)


async def save(transaction: Transaction, series: AnySeries) -> None:
    """Write a series that was read in this transaction. One with id 0 gets its id here."""
    [(series.id,)] = await transaction.run(
        """INSERT INTO series VALUES (?1, ?2, ?3, ?4, ?5)
           ON CONFLICT (id) DO UPDATE SET status = ?4, state = ?5 RETURNING id""",
        *(series.id or None, series.server, series.channel, series.status),
        _SERIES.dump_json(series, exclude=_COLUMNS | {"entrants", "calendar"}).decode(),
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
        "UPDATE fixtures SET number = -1 - number, trial = NULL WHERE series = ?", series.id
    )
    await transaction.write("DELETE FROM lineups WHERE series = ?", series.id)
    for n, it in enumerate(series.calendar):
        await transaction.write(
            "INSERT INTO fixtures VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(series.id, n, it.layout, it.track_name, it.par, it.trial, json.dumps(it.places)),
        )
        for number, lineup in enumerate(it.heats):
            await transaction.write(
                "INSERT INTO lineups VALUES (?, ?, ?, ?, ?, ?)",
                *(series.id, n, number, lineup.heat, lineup.thread),
                _LINEUP.dump_json(lineup, exclude={"heat", "thread", "struck"}).decode(),
            )
    await transaction.write("DELETE FROM fixtures WHERE series = ? AND number < 0", series.id)


async def delete(sql: Sql, series_id: int) -> None:
    await sql.write("DELETE FROM series WHERE id = ?", series_id)
    await deadlines.clear(sql, CARRY_ON, series_id)


async def live_in(sql: Sql, channel: int) -> AnySeries | None:
    """A heat's thread belongs to its series."""
    own = f"SELECT id FROM series WHERE channel = ?1 AND {LIVE}"
    heats = "SELECT series FROM lineups WHERE thread = ?1"
    return await _first(sql, f"id IN ({own} UNION ALL {heats}) AND {LIVE}", channel)


async def latest_in(sql: Sql, server: int, channel: int) -> AnySeries | None:
    here = "channel = ?1 OR id IN (SELECT series FROM lineups WHERE thread = ?1)"
    return await _first(sql, f"server = ?2 AND ({here}) ORDER BY id DESC", channel, server)


async def running(sql: Sql, server: int) -> list[AnySeries]:
    return await _select(sql, f"server = ? AND {LIVE} ORDER BY id DESC", server)


async def in_heats(sql: Sql) -> list[AnySeries]:
    """Those in any server whose present race is split."""
    split = "SELECT 1 FROM lineups WHERE series = series.id AND number = 1"
    return await _select(sql, f"{LIVE} AND EXISTS ({split} AND fixture = series.state ->> 'done')")


async def finished(sql: Sql, server: int, first: int, limit: int) -> list[AnySeries]:
    """Newest first, from row `first`."""
    which = "server = ? AND status = 'finished' ORDER BY id DESC LIMIT ? OFFSET ?"
    return await _select(sql, which, server, limit, first)


async def count_finished(sql: Sql, server: int) -> int:
    find = "SELECT count(*) FROM series WHERE server = ? AND status = 'finished'"
    [(count,)] = await sql.run(find, server)
    return int(count)


async def entered_by(sql: Sql, user: int, server: int | None, *, live: bool) -> list[AnySeries]:
    """A player's live series, or all of them, in one server or with None in any."""
    which = f"""id IN (SELECT series FROM entrants WHERE user = ?1)
                AND (?2 IS NULL OR server = ?2) AND (NOT ?3 OR {LIVE}) ORDER BY id"""
    return await _select(sql, which, user, server, live)


async def of_heat(sql: Sql, heat: int) -> AnySeries | None:
    return await _first(sql, "id = (SELECT series FROM lineups WHERE heat = ?)", heat)


async def of_trial(sql: Sql, trial: int) -> AnySeries | None:
    return await _first(sql, "id = (SELECT series FROM fixtures WHERE trial = ?)", trial)


async def places_on_calendar(sql: Sql, heats: Sequence[int]) -> list[Row]:
    """For those in a series: the heat, the series, its race of how many, its heat of how many."""
    return await sql.run(
        """SELECT heat, id, fixture, series.state ->> 'length', number,
               (SELECT count(*) FROM lineups WHERE (series, fixture) = (own.series, own.fixture))
           FROM lineups AS own JOIN series ON id = series
           WHERE heat IN (SELECT value FROM json_each(?))""",
        json.dumps(list(heats)),
    )


async def enter_by_driving(sql: Sql, trial: int, run: int, user: int, name: str) -> Entry:
    """Touches one entrant's row, however many there are. Someone who was removed stays so."""
    [(number, entry)] = await sql.run(
        """INSERT INTO entrants (series, number, user, name, entry, last_driven)
           SELECT series, coalesce(
                   (SELECT number FROM entrants INDEXED BY entrants_by_user
                    WHERE user = ?2 AND series = stage.series),
                   (SELECT max(number) + 1 FROM entrants WHERE series = stage.series)
               ), ?2, ?3, 'racing', number
           FROM fixtures AS stage WHERE trial = ?1
           ON CONFLICT DO UPDATE SET name = ?3, last_driven = excluded.last_driven,
               entry = iif(entry = 'removed', entry, 'racing')
           RETURNING number, entry""",
        *(trial, user, name),
    )
    await sql.write("INSERT INTO stage_runs VALUES (?, ?)", run, number)
    return Entry(entry)


async def entrants_of(sql: Sql, runs: Sequence[int]) -> dict[int, int]:
    """By run, for those that are in a stage."""
    find = "SELECT run, entrant FROM json_each(?) CROSS JOIN stage_runs ON run = value"
    return {row["run"]: row["entrant"] for row in await sql.run(find, json.dumps(list(runs)))}


async def erase_user(sql: Sql, user: int) -> None:
    """Leave a blank name where a player stood in every table. They start no further race."""
    await sql.write(
        f"""UPDATE entrants SET user = NULL, name = '', entry = iif(entry != 'removed' AND
                (SELECT {LIVE} FROM series WHERE id = entrants.series), 'withdrawn', entry)
            WHERE user = ?""",
        user,
    )
