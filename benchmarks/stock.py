"""Databases full of races, for the load benchmark. The real service writes every kind of row."""

import random
import sqlite3
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from discord import Locale

from bot.app import FEATURES
from bot.catalogue.model import Recipe
from bot.catalogue.service.work import generate_track
from bot.catalogue.store import layouts
from bot.core.database import Transaction
from bot.core.people import languages as spoken
from bot.core.service import Service
from bot.drivers.computer import Level, choose
from bot.drivers.solver import Solution, solve
from bot.game.play import play, start
from bot.game.referee import to_move
from bot.game.rules import Rules
from bot.races import store as heats
from bot.races.chat import my_car
from bot.races.model.heat import Board, Heat, Phase, Seat
from bot.races.service import turns
from bot.races.service.editing import save_heat
from bot.records.service import results
from tests.wire.model import Channel, User
from tests.wire.players import Table
from tests.wire.process import Bot
from tests.wire.standin import Discord
from tracks.library import library
from tracks.track import Track
from words import languages

TRACKS, MODELS, CARS = 20, 200, 4
RULES = Rules(crash="respawn")
NAMES = ("Alice", "Bartholomew", "さくら", "Дмитрий", "Zoë", "健太", "João")


def person(discord: Discord, name: str) -> User:
    """People take the languages in turn, so most do not speak their server's."""
    language = languages()[len(discord.users) % len(languages())]
    locale = next(it.value for it in Locale if it.value.startswith(language.replace("_", "-")))
    return discord.user(name, locale=locale)


@cache
def solved_tracks() -> list[tuple[Track, Solution]]:
    tracks = list(library().values())
    tracks += [generate_track(Recipe(seed)).track for seed in range(TRACKS - len(tracks))]
    return [(track, solve(track, RULES.solo)) for track in tracks]


def driven(number: int, share: float) -> Heat:
    """A race with up to two computers, `share` of par in, and waiting on a person or over."""
    track, solution = solved_tracks()[number % TRACKS]
    people = CARS - number % 3
    names = random.Random(number).sample(NAMES, CARS)
    seats = [Seat(n + 1, names[n], None) for n in range(people)]
    seats += [Seat(None, names[n], Level.CLUB) for n in range(people, CARS)]
    heat = Heat(0, 0, 0, track, RULES, solution.par, turns.DEFAULT_CLOCK, number, seats, 0)
    heat.race, heat.phase = start(track, RULES, track.starts[:CARS]), Phase.RUNNING
    while heat.live:
        [seat] = to_move(race := heat.the_race)
        if race.round > share * heat.par and seats[seat].user:
            break
        heat.record(play(race, seat, choose(race, seat, solution, Level.CLUB, number)))
    return heat


@cache
def models() -> list[Heat]:
    """Races at every stage, so that some finish during a run, as they would."""
    dice = random.Random(1)
    return [driven(number, dice.uniform(0, 0.9)) for number in range(MODELS)]


class Stock:
    """Races in a database, and their boards in the stand-in, before the bot starts.

    The servers take the languages in turn.
    """

    def __init__(self, bot: Bot) -> None:
        self._bot, self._discord = bot, bot.discord
        self._service = Service(bot.database, FEATURES, bot.discord.clock.now)
        self._servers = cycle(bot.discord.servers)

    async def __aenter__(self) -> "Stock":
        await self._service.db.open()
        async with self._service.db.transaction() as transaction:
            for server, language in zip(self._discord.servers, cycle(languages())):
                await spoken.save_server(transaction, server, language)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._service.close()

    async def tables(self, count: int, *, watching: bool = True, denied: int = 0) -> list[Table]:
        """Drivers who are not `watching` are pinged, so a move there sends a message."""
        async with self._service.db.transaction() as transaction:
            tables = []
            for model in islice(cycle(models()), count):
                channel = self._discord.channel(next(self._servers))
                channel.denied = denied
                heat = await self._save(transaction, model, channel, watching)
                await self._post_board(transaction, heat, channel)
                users = [self._discord.users[seat.user] for seat in heat.humans]
                tables.append(Table(self._bot, channel, users, random.Random(heat.id)))
        return tables

    async def finished(self, models: list[Heat]) -> None:
        async with self._service.db.transaction() as transaction:
            for model in models:
                channel = self._discord.channel(next(self._servers))
                heat = await self._save(transaction, model, channel, watching=True)
                await self._post_board(transaction, heat, channel)
                await results.keep(self._service, transaction, heat)

    async def _save(
        self, transaction: Transaction, model: Heat, channel: Channel, watching: bool
    ) -> Heat:
        now = self._service.now()
        heat = replace(model, seats=deepcopy(model.seats), server=channel.server, active_at=now)
        heat.channel = channel.id
        for seat in heat.humans:
            seat.user = person(self._discord, seat.name).id
            seat.seen_at = (now + turns.DAY) * watching
        turns.open_turns(heat, now)
        for number in heat.awaited:
            heat.seats[number].turn.ping_at = None  # it has been given
        heat.revision = 1
        await layouts.save(transaction, heat.track)
        await save_heat(self._service, transaction, heat, changed=False)
        return heat

    async def _post_board(self, transaction: Transaction, heat: Heat, channel: Channel) -> None:
        """Only as much of a board as a player needs for one move. The bot draws the next."""
        race, now = heat.the_race, self._service.now()
        ids = my_car.press(heat.id, race.round, race.played, 0), my_car.open_view(heat.id)
        buttons = [{"type": 2, "style": 1, "custom_id": custom_id} for custom_id in ids]
        body = {
            "content": "".join(f"<@{heat.seats[n].user}>" for n in heat.awaited),
            "components": [{"type": 1, "components": buttons}],
        }
        message = self._discord.post(channel, body, {})
        board = Board(message.id, 1, race.round, race.played, 1, now, reactions=9)
        await heats.save_board(transaction, heat.id, board)


def pad_out(discord: Discord, database: Path, total: int) -> None:
    """Copy the stored races, with other channels and drivers, until there are so many."""
    with closing(sqlite3.connect(database)) as sql, sql:
        [(have,)] = sql.execute("SELECT count(*) FROM heats")
        for copy, first in enumerate(range(have, total, have), 1):
            for table, heat in _RACE_TABLES.items():
                # Below a snowflake's timestamp there is room to tell the copies apart.
                moved = {name: f"{name} + {copy << 13}" for name in ("channel", "user", "message")}
                moved |= {"id": "NULL", heat: f"{heat} + {first}"}
                names = (column[1] for column in sql.execute(f"PRAGMA table_info({table})"))
                columns = ", ".join(moved.get(name, name) for name in names)
                sql.execute(
                    f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {heat} <= ?",
                    [min(have, total - first)],
                )
        # The bot looks for every board when it starts, and closes a race whose channel has gone.
        for heat, server in sql.execute(
            "SELECT id, server FROM heats WHERE id > ?", [have]
        ).fetchall():
            channel = discord.channel(server)
            message = discord.post(channel, {"content": "A board"}, {})
            sql.execute("UPDATE heats SET channel = ? WHERE id = ?", [channel.id, heat])
            sql.execute(
                "UPDATE boards SET message = ?1, state = json_set(state, '$.message', ?1)"
                " WHERE heat = ?2",
                [message.id, heat],
            )


_RACE_TABLES = {"heats": "id", "deadlines": "subject"} | dict.fromkeys(
    ("seats", "events", "boards"), "heat"
)
