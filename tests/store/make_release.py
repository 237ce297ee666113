"""Plays the real bot to make a release's fixture, with something in every table.

    uv run python -m tests.store.make_release tests/store/releases/VERSION.db

A committed fixture is never made again: it stands for what that release's users have on disk.
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support import grand_prix as gp
from tests.support import paddock, season, trials, workshop_kit
from tests.support.grand_prix import CRASH, INTERVAL, WAIT, WIN
from tests.support.paddock import IN
from tests.support.simulation import Simulation
from tests.support.world import DAY, HOUR, KEEP, LEFT, RIGHT, World, answer


async def live(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    owner = world.member("Owner", manage_guild=True, manage_messages=True)
    await a_month_of_dailies(world)
    await world.slash(owner, "settings server", controls="buttons")
    await world.slash(cat, "race notify", by="dm")
    await gp.start(world, ann, bob)
    for _ in range(3):
        await gp.race(world, (ann, WIN), (bob, CRASH))
        await world.wait(INTERVAL)

    await paddock.add_dash(world, ann)
    await paddock.race(world, {ann: IN[3], bob: IN[4]})
    await paddock.race(world, {ann: IN[4], bob: IN[3]})
    await press_first(world, owner, "settings strike")
    await press_first(world, owner, "settings bar", player=world.member("Dan"))

    await world.slash(ann, "gp new", track="Hop")
    await world.press(bob, "Join")
    await gp.set_option(world, ann, "calendar", "1")
    await world.press(ann, "Start")
    await gp.race(world, (ann, WAIT), (bob, WIN))

    racing = world.guild.create_text_channel("by-post")
    await world.start_race(
        ann, bob, channel=racing, computers=1, preset="Kids", rules={"order": "open"}
    )
    view = answer(await world.press(ann, "My car", world.board(racing)))
    for arrow in (RIGHT, KEEP, KEEP):
        await world.press(ann, arrow, view)
    await world.slash(ann, "race pause", racing)
    await world.slash(cat, "race new", world.guild.create_text_channel("waiting"), track="eight")
    await world.press(bob, "Reverse", await workshop_kit.add(world, bob))
    await time_trials(world, owner)
    await a_series_in_heats(world)
    await world.slash(owner, "settings server", language="de", time_zone="Europe/Berlin")


async def a_month_of_dailies(world):
    ann = world.ann
    for lost, who in enumerate((ann, world.bob)):
        await trials.drive_unseen(world, who, await trials.daily(world, who), lost)
    result = await trials.daily(world, ann)
    await trials.drive_unseen(world, ann, answer(await world.press(ann, "Practise", result)))
    await world.press(ann, "Practise", result)
    await world.wait(31 * DAY + HOUR)
    await world.slash(ann, "daily")  # which shows her January's podium


async def a_series_in_heats(world):
    """Nine drivers, with one heat of the first race finished and the other under way."""
    world.channel = world.guild.create_text_channel("club-night")
    host, *others = drivers = trials.crowd(world, 9)
    await world.slash(host, "gp new", track="Hop", preset="Standard")
    for driver in others:
        await world.press(driver, "Join")
    await world.press(host, "Start")
    (thread, _), _ = await gp.racing(world)
    await gp.race(world, *((driver, WIN) for driver in drivers), channel=thread)
    lesson = answer(
        await world.press(host, "Driving school", answer(await world.slash(host, "help")))
    )
    await trials.press_all(world, host, lesson, [RIGHT] * 3 + [KEEP] + [LEFT] * 3)


async def time_trials(world, owner):
    ann, bob, leaver = world.ann, world.bob, world.member("Eve")
    world.channel = world.guild.create_text_channel("trials")
    await season.start(world, owner)
    await season.finish(world, ann)
    await world.slash(owner, "settings server", daily_channel=world.channel)
    await world.press(
        ann, "Remind me", await trials.drive(world, ann, await trials.daily(world, ann))
    )
    post = await trials.challenge(world, ann)
    await trials.press_all(world, leaver, await trials.enter(world, leaver, post), IN[4])
    await trials.press_all(world, bob, await trials.enter(world, bob, post), IN[3][:2])
    await world.press(
        leaver, "Erase my data", await paddock.confirm(world, leaver, "privacy", "Erase")
    )
    await world.slash(ann, "race new", **{"with": bob.mention})


async def press_first(world, who, command, **given):
    question = answer(await world.slash(who, command, **given))
    await world.press(who, question.components[0]["components"][0]["label"], question)


async def main(target):
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder, "races.db"), None)
        env = Simulation(world.new_bot())
        try:
            await env.start()
            await world.enter(env)
            await live(world)
        finally:
            await env.shutdown()
            await world.bot.close()
        env.raise_errors()
        with closing(sqlite3.connect(world.database)) as made:
            made.execute("VACUUM INTO ?", (target,))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
