"""Very short races and a look inside the file, for the tests of a server's racing life."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from bot.catalogue.store import collection, layouts
from bot.core.people import names
from bot.core.refusal import Person
from bot.game import play
from bot.game.race import Pick
from bot.game.referee import to_move
from bot.game.rules import Rules
from bot.races.model.heat import Heat, Phase, Seat
from bot.races.service.editing import HEAT_ENDED, save_heat
from bot.records.chat.lines import record_lines
from tests.support.world import KEEP, RIGHT, answer
from tracks.text import read_track

DASH = read_track("name: Dash\n\n" + "#########\n" + "#S.....F#\n" * 3 + "#########\n")
PAR = 3
# Arrows that finish it in so many rounds.
IN = {3: [RIGHT] * 3, 4: [RIGHT, RIGHT, KEEP, KEEP], 6: [RIGHT, *[KEEP] * 5]}


async def add_dash(world, author, channel=None, guild=None):
    server, channel = (guild or world.guild).id, (channel or world.channel).id
    track = replace(DASH, author=author.name)
    await collection.add(world.bot.service.db, server, channel, author.id, track, PAR)


async def race(world, arrows, **setup):
    """Race on Dash, each driver pressing their own list of arrows."""
    await world.start_race(*arrows, track="Dash", **setup)
    await press_on(world, arrows)


async def press_on(world, arrows):
    left = {driver.id: (driver, list(pressed)) for driver, pressed in arrows.items()}
    while heat := await world.heat():
        driver, pressed = left[heat.seats[heat.awaited[0]].user]
        await world.press(driver, pressed.pop(0))


async def confirm(world, who, command, label, **given):
    """Give a command, and press a button on its answer."""
    question = answer(await world.slash(who, command, **given))
    return answer(await world.press(who, label, question))


def driven(track, rules, *adjustments):
    """A whole race in which each car makes its adjustments, and its events."""
    state, events = play.start(track, rules, track.starts[: len(adjustments)]), []
    left = [list(own) for own in adjustments]
    while not state.over:
        seat = to_move(state)[0]
        state, made = play.play(state, seat, Pick(left[seat].pop(0)))
        events += made
    return state, events


def dash_in(*rounds):
    adjust = {RIGHT: (1, 0), KEEP: (0, 0)}
    return driven(DASH, Rules(), *([adjust[arrow] for arrow in IN[n]] for n in rounds))


async def store(world, races, par=PAR):
    """Store finished races as the service does, but with no channel to show them in.

    Each is its drivers as (id, name), and what `driven` gave.
    """
    service = world.bot.service
    async with service.db.transaction() as transaction:
        for drivers, (state, events) in races:
            seats = [Seat(*driver) for driver in drivers]
            where = world.guild.id, world.channel.id
            heat = Heat(0, *where, state.track, state.rules, par, None, 0, seats, service.now())
            heat.record((state, events))
            assert heat.phase is Phase.FINISHED
            await layouts.save(transaction, state.track)
            await save_heat(service, transaction, heat, changed=False)
            for hook in service.plugged(HEAT_ENDED):
                await hook(service, transaction, heat)
            for seat in seats:
                if seat.user:
                    await names.note(transaction, heat.server, Person(seat.user, seat.name))


async def records(world, track=DASH, server=None):
    """The lines that a track's card has for its records."""
    text = await record_lines(world.bot.service, server or world.guild.id, track)
    return str(text).splitlines()


def seated(*members):
    return [(member.id, member.name) for member in members]


def query(world, statement, *values):
    with closing(sqlite3.connect(world.database)) as connection:
        return connection.execute(statement, values).fetchall()


def tables(world, with_column=None):
    found = query(
        world,
        """SELECT DISTINCT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
           WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND coalesce(c.name = ?, 1)""",
        with_column,
    )
    return {name for (name,) in found}


def tables_holding(world, value):
    return {t for t in tables(world) if str(value) in repr(query(world, f"SELECT * FROM {t}"))}


def ratings(world):
    return {
        user: rest for user, *rest in query(world, "SELECT user, mu, sigma, races FROM ratings")
    }
