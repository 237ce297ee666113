"""A Grand Prix of one-move races, as its drivers play it."""

from bot.catalogue.store import collection
from bot.grand_prix import store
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


async def start(world, host, *others, computers=0, first="Hop", **options):
    """Start three races on Hop, unless `options` for the Rules panel say otherwise."""
    await add_track(world)
    await world.slash(host, "gp new", track=first)
    for driver in others:
        await world.press(driver, "Join")
    for _ in range(computers):
        await world.press(host, "Add computer")
    fixed = {} if "calendar" in options else {"fixture2": "own-1", "fixture3": "own-1"}
    for option, value in (fixed | options).items():
        await set_option(world, host, option, value)
    await world.press(host, "Start")


async def race(world, *plans):
    """Run the race. Each plan is a driver and their arrows, the last of which repeats."""
    left = {driver.id: (driver, arrows) for driver, *arrows in plans}
    while heat := await world.heat():
        driver, arrows = left[heat.seats[heat.awaited[0]].user]
        arrow = arrows.pop(0) if len(arrows) > 1 else arrows[0]
        pressed = await world.press(driver, arrow)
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


def rows(message):
    return [line for line in message.content.splitlines() if line.startswith("`")]


async def stored(world):
    return await store.latest_in(world.bot.service.db, world.guild.id, world.channel.id)


async def seated(world):
    return (await world.heat()).names
