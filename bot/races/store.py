"""Reading and writing heats."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from bot.catalogue.service import layouts
from bot.core.database import Sql, Transaction
from bot.core.refusal import Gone
from bot.core.service import TakingPart
from bot.game.race import Car, Event, Race
from bot.game.rules import Rules
from bot.races.model.heat import BOARD, Board, Heat, News, Notice, Phase, Seat
from bot.races.model.reasons import No
from bot.servers.model import Controls

EXPORT_BATCH = 50  # races to a query, so that moves get their turn between them
LIVE = "phase IN ('lobby', 'running')"


@dataclass(frozen=True)
class _RaceState:
    cars: tuple[Car, ...]
    round: int
    played: int
    over: bool


_RULES, _STATE = TypeAdapter(Rules), TypeAdapter(_RaceState)
_SEAT, _BOARD, _EVENT = TypeAdapter(Seat), TypeAdapter(Board), TypeAdapter(Event)

# None of these is ever changed, and each move reads again what the last few did.
_read_rules = lru_cache(64)(_RULES.validate_json)
_read_state = lru_cache(512)(_STATE.validate_json)
_read_event = lru_cache(6000)(_EVENT.validate_json)

# The columns that hold a heat's field of the same name just as it is.
_PLAIN = (
    *("server", "channel", "par", "turn_clock", "seed", "series", "revision", "repost"),
    *("paused_until", "active_at", "places", "ends_at", "began_at", "given_back", "cut_off_for"),
)
_LOAD = """
    SELECT heats.*, servers.controls, boards.state AS board, (
        SELECT json_group_array(json_array(number, json_patch(state, json_object(
            'name', name, 'away_until', away_until)), user))
        FROM seats LEFT JOIN players USING (user) WHERE heat = heats.id) AS seats
    FROM heats LEFT JOIN servers ON servers.id = server LEFT JOIN boards ON heat = heats.id
    WHERE heats.id = ?
"""


async def load(sql: Sql, heat: int) -> Heat:
    rows = await sql.glance(_LOAD, heat)
    if not rows:
        raise Gone(No.RACE_GONE)
    [row] = rows
    track = replace(await layouts.load(sql, row["layout"]), name=row["track_name"])
    rules = _read_rules(row["rules"])
    seats = sorted(json.loads(row["seats"]))
    return Heat(
        **{column: row[column] for column in ("id", *_PLAIN)},
        track=track,
        rules=rules,
        asks=json.loads(row["asks"]),
        phase=Phase(row["phase"]),
        race=row["race"] and Race(track, rules, **vars(_read_state(row["race"]))),
        seats=[_SEAT.validate_python(state | {"user": user}) for _, state, user in seats],
        board=_BOARD.validate_json(row["board"] or "{}"),
        controls=Controls(row["controls"] or Controls.BOTH),
    )


async def save(transaction: Transaction, heat: Heat) -> None:
    """Write a heat and its unsaved events. One with id 0 is new, and gets its id here."""
    race = heat.race
    if heat.phase is Phase.LOBBY:
        await layouts.save(transaction, heat.track)
        await transaction.write("DELETE FROM seats WHERE heat = ?", heat.id)
    state = race and _RaceState(race.cars, race.round, race.played, race.over)
    columns = {
        **{column: getattr(heat, column) for column in _PLAIN},
        "phase": heat.phase,
        "layout": heat.track.digest,
        "track_name": heat.track.name,
        "rules": _RULES.dump_json(heat.rules).decode(),
        "race": state and _STATE.dump_json(state).decode(),
        "asks": json.dumps(heat.asks),
    }
    if heat.id:
        # Apart, since SQLite rewrites the index of any column that is set, even to what it was.
        indexed = {name: columns.pop(name) for name in ("server", "channel", "phase", "layout")}
        for group in columns, indexed:
            names, marks = ", ".join(group), ", ".join("?" * len(group))
            update = f"UPDATE heats SET ({names}) = ({marks}) WHERE id = ?"
            changed = f"{update} AND ({names}) IS NOT ({marks})"
            await transaction.write(changed, *group.values(), heat.id, *group.values())
    else:
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        insert = f"INSERT INTO heats ({names}) VALUES ({marks}) RETURNING id"
        [(heat.id,)] = await transaction.run(insert, *columns.values())
    elsewhere = {"user", "name", "away_until"}
    # A seat with no name has been erased, perhaps since this heat was read, and stays so.
    await transaction.write_many(
        """INSERT INTO seats VALUES (?1, ?2, ?3, ?4, ?5)
           ON CONFLICT DO UPDATE SET (user, name, state) = (?3, ?4, ?5)
           WHERE (user, name, state) IS NOT (?3, ?4, ?5) AND name != ''""",
        [
            (heat.id, n, seat.user, seat.name, _SEAT.dump_json(seat, exclude=elsewhere).decode())
            for n, seat in enumerate(heat.seats)
        ],
    )
    if race and heat.unsaved:
        await transaction.write_many(
            "INSERT INTO events VALUES (?, ?, ?, ?)",
            [
                (heat.id, n, event.crash, _EVENT.dump_json(event, exclude_defaults=True).decode())
                for n, event in enumerate(heat.unsaved, race.played - len(heat.unsaved))
            ],
        )
        heat.unsaved = []


async def save_board(sql: Sql, heat: int, board: Board) -> None:
    await sql.write(
        "REPLACE INTO boards SELECT id, ?, ? FROM heats WHERE id = ?",
        board.message,
        _BOARD.dump_json(board).decode(),
        heat,
    )


async def events(sql: Sql, heat: Heat, since: int = 0, *, crashes: bool = False) -> list[Event]:
    """A heat's events from number `since`, after every earlier crash if asked."""
    rows = await sql.glance(
        """SELECT number, event FROM events INDEXED BY crashes
           WHERE ?4 AND heat = ?1 AND crash AND number < ?2
           UNION ALL
           SELECT number, event FROM events WHERE heat = ?1 AND number >= ?2 AND number < ?3
           ORDER BY number""",
        heat.id,
        since,
        heat.the_race.played,
        crashes,
    )
    return [_read_event(row["event"]) for row in rows]


async def _ids(sql: Sql, statement: str, *values: object) -> list[int]:
    return [row[0] for row in await sql.run(statement, *values)]


async def live_in(sql: Sql, channel: int) -> int | None:
    found = await _ids(sql, f"SELECT id FROM heats WHERE channel = ? AND {LIVE}", channel)
    return found[0] if found else None


async def latest_in(sql: Sql, server: int, channel: int) -> int | None:
    """The last race to finish in a channel."""
    [(heat,)] = await sql.run(
        "SELECT max(id) FROM heats WHERE server = ? AND phase = 'finished' AND channel = ?",
        server,
        channel,
    )
    return int(heat) if heat else None


async def shown_as(sql: Sql, messages: list[int]) -> list[int]:
    """The live heats whose boards are among these messages."""
    return await _ids(
        sql,
        f"""SELECT id FROM boards JOIN heats ON id = heat
            WHERE message IN (SELECT value FROM json_each(?)) AND {LIVE}""",
        json.dumps(messages),
    )


async def live_boards(sql: Sql, server: int) -> list[tuple[int, int, int]]:
    """The heat, channel and message of each board in a server, the latest played first."""
    rows = await sql.run(
        f"""SELECT id, channel, message FROM heats JOIN boards ON heat = id
            WHERE server = ? AND {LIVE} AND message NOT NULL ORDER BY active_at DESC""",
        server,
    )
    return [tuple(row) for row in rows]


async def lately_played(sql: Sql, since: int, limit: int) -> list[int]:
    """Of the heats with the newest boards, those that are running and have seen a move."""
    return await _ids(
        sql,
        """SELECT id FROM (SELECT heat FROM boards ORDER BY message DESC LIMIT ?)
           CROSS JOIN heats ON id = heat WHERE phase = 'running' AND active_at > ?""",
        limit,
        since,
    )


async def live_on(sql: Sql, server: int) -> list[int]:
    return await _ids(sql, f"SELECT id FROM heats WHERE server = ? AND {LIVE}", server)


async def live_of(sql: Sql, user: int) -> list[int]:
    return await _ids(
        sql, f"SELECT id FROM seats JOIN heats ON id = heat WHERE user = ? AND {LIVE}", user
    )


async def is_running_on(sql: Sql, user: int, layout: str) -> bool:
    find = """SELECT 1 FROM seats CROSS JOIN heats ON id = heat WHERE user = ? AND phase = 'running'
              AND layout = ? AND race -> 'cars' -> number ->> 'status' = 'running'"""
    return bool(await sql.run(find, user, layout))


async def has_raced(sql: Sql, user: int) -> bool:
    return bool(
        await sql.run(
            "SELECT 1 FROM seats JOIN heats ON id = heat WHERE user = ? AND race NOT NULL LIMIT 1",
            user,
        )
    )


async def layouts_raced(sql: Sql, user: int, limit: int) -> list[str]:
    """The tracks of someone's latest races, the newest first."""
    rows = await sql.run(
        """SELECT layout FROM seats CROSS JOIN heats ON id = heat
           WHERE user = ? AND race NOT NULL ORDER BY heat DESC LIMIT ?""",
        user,
        limit,
    )
    return [layout for (layout,) in rows]


async def next_awaiting(sql: Sql, user: int, besides: int) -> tuple[int, int, int, str] | None:
    """The server, channel, board and track of the race that has waited longest for someone."""
    rows = await sql.run(
        """SELECT server, channel, message, track_name
           FROM seats CROSS JOIN heats ON id = seats.heat JOIN boards ON boards.heat = id
           WHERE user = ? AND id != ? AND phase = 'running' AND seats.state ->> 'turn' NOT NULL
           ORDER BY active_at LIMIT 1""",
        user,
        besides,
    )
    return tuple(rows[0]) if rows else None


async def lobbies_hosted(sql: Sql, server: int, user: int) -> int:
    [(count,)] = await sql.run(
        """SELECT count(*) FROM heats JOIN seats ON heat = id
           WHERE server = ? AND phase = 'lobby' AND user = ? AND state ->> 'host'""",
        server,
        user,
    )
    return int(count)


async def past(sql: Sql, server: int, limit: int) -> list[tuple[int, int, str, str, int]]:
    """A server's finished races, newest first: id, channel, layout, its name and when it ended."""
    rows = await sql.run(
        """SELECT id, channel, layout, track_name, active_at FROM heats
           WHERE server = ? AND phase = 'finished' ORDER BY id DESC LIMIT ?""",
        server,
        limit,
    )
    return [tuple(row) for row in rows]


async def clear_board(sql: Sql, heat: int, shown: int) -> None:
    """Clear a heat's board deadline, unless the heat has moved on from the revision shown."""
    clear = """DELETE FROM deadlines WHERE kind = ?1 AND subject = ?2
               AND NOT EXISTS (SELECT 1 FROM heats WHERE id = ?2 AND revision > ?3)"""
    await sql.write(clear, BOARD.kind, heat, shown)


async def add_notice(sql: Sql, heat: Heat, notice: Notice, since: int) -> None:
    """Unless they have had the same news since then. Any invitation in a server is the same."""
    await sql.write(
        """REPLACE INTO notices SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (
               SELECT 1 FROM notices JOIN heats ON id = heat
               WHERE user = ?2 AND news = ?3 AND at >= ?6
               AND (heat = ?1 OR (news = 'invited' AND server = ?7)))""",
        *(heat.id, notice.user, notice.news, notice.at, notice.due, since, heat.server),
    )


async def notices(sql: Sql, heat: int) -> list[Notice]:
    rows = await sql.run(
        "SELECT user, news, at, due FROM notices WHERE heat = ? ORDER BY user", heat
    )
    return [Notice(user, News(news), *rest) for user, news, *rest in rows]


async def settle_notices(transaction: Transaction, heat: int, told: Sequence[Notice]) -> None:
    await transaction.write_many(
        "UPDATE notices SET due = NULL WHERE (heat, user, news, at) = (?, ?, ?, ?)",
        [(heat, it.user, it.news, it.at) for it in told],
    )


async def was_invited(sql: Sql, server: int, user: int, since: int) -> bool:
    find = """SELECT 1 FROM notices JOIN heats ON id = heat
              WHERE user = ? AND news = 'invited' AND at >= ? AND server = ?"""
    return bool(await sql.run(find, user, since, server))


async def forget_notices(sql: Sql, heat: int, until: int) -> None:
    await sql.write("DELETE FROM notices WHERE heat = ? AND at <= ?", heat, until)


async def forget_invitations(sql: Sql, server: int, user: int) -> None:
    await sql.write(
        """DELETE FROM notices WHERE user = ? AND news = 'invited'
           AND (SELECT server FROM heats WHERE id = heat) = ?""",
        user,
        server,
    )


async def notices_to(sql: Sql, user: int) -> list[dict[str, Any]]:
    rows = await sql.run("SELECT heat AS race, news, at AS time FROM notices WHERE user = ?", user)
    return [dict(row) for row in rows]


_DRIVEN = """
    SELECT id AS race, server, channel, phase, track_name AS track, rules, active_at AS time,
        coalesce(state ->> 'livery', number + 1) AS car, name, state AS seat,
        (SELECT json_group_array(json_remove(event, '$.seat', '$.before', '$.after')) FROM events
         WHERE heat = heats.id AND event ->> 'seat' = seats.number) AS moves
    FROM seats CROSS JOIN heats ON id = heat WHERE user = ? AND heat > ? ORDER BY heat LIMIT ?
"""


async def driven_by(sql: Sql, user: int) -> list[dict[str, Any]]:
    races: list[dict[str, Any]] = []
    while rows := await sql.run(_DRIVEN, user, races[-1]["race"] if races else 0, EXPORT_BATCH):
        for row in rows:
            races.append(dict(row) | {k: json.loads(row[k]) for k in ("rules", "seat", "moves")})
    return races


async def erase_user(sql: Sql, user: int) -> None:
    """Results stay, as they only ever named seats."""
    if await live_of(sql, user):
        raise TakingPart
    await sql.write("DELETE FROM notices WHERE user = ?", user)
    blank = "user = NULL, name = '', state = json_object('livery', state -> 'livery')"
    await sql.write(f"UPDATE seats SET {blank} WHERE user = ?", user)
