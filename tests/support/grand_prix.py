"""A Grand Prix of one-move races, as its drivers play it."""

from collections import Counter

import discord

from bot.catalogue.store import collection
from bot.game.race import Status
from bot.game.result import to_go
from bot.grand_prix import store
from bot.races.service import heats
from tests.support.world import KEEP, LEFT, MINUTE, RIGHT, answer, controls
from tracks.text import read_track

WIN, WAIT, CRASH = RIGHT, KEEP, LEFT
INTERVAL = MINUTE


async def add_track(world, name="Hop", lanes=8, guild=None):
    """A sprint with its finish one square ahead of the start, and a wall one behind."""
    track = read_track(f"name: {name}\n\n####\n" + "#SF#\n" * lanes + "####\n")
    server = (guild or world.guild).id
    await collection.add(world.bot.service.db, server, world.channel.id, world.ann.id, track, 1)


async def set_option(world, host, option, value, channel=None):
    panel = answer(await world.press(host, "Rules", world.board(channel)))
    await world.choose(host, "What to change", option, panel)
    return await world.choose(host, "Now:", value, panel)


async def start(world, host, *others, **setup):
    await open_lobby(world, host, *others, **setup)
    await world.press(host, "Start")


async def open_lobby(world, host, *others, computers=0, first="Hop", preset="Standard", **options):
    """Three races on Hop, unless `options` for the Rules panel say otherwise."""
    await add_track(world)
    await world.slash(host, "gp new", track=first, preset=preset)
    for driver in others:
        await world.press(driver, "Join")
    for _ in range(computers):
        await world.press(host, "Add computer")
    fixed = {} if "calendar" in options else {"fixture2": "own-1", "fixture3": "own-1"}
    for option, value in (fixed | options).items():
        await set_option(world, host, option, value)


async def race(world, *plans, channel=None):
    """Run the race. Each plan is a driver and their arrows, the last of which repeats."""
    left = {driver.id: (driver, arrows) for driver, *arrows in plans}
    first = await world.heat(channel)
    while (heat := await world.heat(channel)) and heat.id == first.id:
        driver, arrows = left[heat.seats[heat.awaited[0]].user]
        arrow = arrows.pop(0) if len(arrows) > 1 else arrows[0]
        pressed = await world.press(driver, arrow, world.board(channel))
        if arrow == CRASH:
            asked = answer(pressed)
            await world.press(driver, controls(asked)[0]["label"], asked)


async def confirm(world, who, command, label="Yes", **given):
    return await world.press(who, label, answer(await world.slash(who, command, **given)))


def saying(world, words):
    return [post for post in world.posts() if words in post.content]


def notice(world):
    """The series' latest notice."""
    return [post for post in world.posts() if "gp-table" in str(controls(post))][-1]


def standings(world):
    return [post for post in world.posts() if files(post) == ["standings.png"]][-1]


def files(message):
    return [file.filename for file in message.attachments]


def messages(world):
    """Without those that Discord writes in the bot's name."""
    return [post for post in world.posts() if post.type is not discord.MessageType.thread_created]


def rows(message):
    return [line for line in message.content.splitlines() if line.startswith("`")]


async def stored(world):
    return await store.latest_in(world.bot.service.db, world.guild.id, world.channel.id)


async def seated(world):
    return (await world.heat()).names


async def racing(world):
    """The series' channel and threads that have a race on, each with its heat."""
    places = [world.channel, *world.channel.threads]
    return [(place, heat) for place in places if (heat := await world.heat(place))]


async def own_sum(world, table):
    """(place, name, points, wins, moves) for a split series, from its cars and not its own rows."""
    db, points, wins, saved, worst = world.bot.service.db, Counter(), Counter(), Counter(), {}
    find = "SELECT id FROM heats WHERE phase = 'finished' AND id NOT IN (SELECT heat FROM struck)"
    raced = Counter()
    for heat in [await heats.load(db, heat_id) for (heat_id,) in await db.run(find)]:
        ranks = [_rank(heat.race, car) for car in heat.race.cars]
        for name, car, rank in zip(heat.names, heat.race.cars, ranks, strict=True):
            place = rank and 1 + sum(other < rank for other in ranks if other)
            points[name] += dict(enumerate(table, 1)).get(place, 0)
            wins[name] += place == 1
            saved[name] += max(2 * heat.par - car.round, 0) * (car.status is Status.FINISHED)
            raced[name] += 1
            worst.setdefault(raced[name], 2 * heat.par)
    keys = {
        name: (-points[name], -wins[name], sum(worst.values()) - saved[name]) for name in points
    }
    return sorted(
        (1 + sum(other < key for other in keys.values()), name, -key[0], -key[1], key[2])
        for name, key in keys.items()
    )


async def bots_sum(world):
    series = await stored(world)
    return sorted(
        (row.place, series.entrants[row.driver].name, row.points, row.wins, row.moves)
        for row in series.table
    )


def _rank(race, car):
    if car.status is Status.FINISHED:
        return 0, car.round, -car.overshoot
    return (1, to_go(race, car), 0) if car.status in (Status.SURVIVED, Status.FLAGGED) else None
