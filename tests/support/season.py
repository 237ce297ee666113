"""A Grand Prix of trials, as its organiser and drivers see it."""

from bot.catalogue.store import layouts
from bot.core.refusal import Person
from bot.driving.chat.pad import EMOJI
from bot.grand_prix.service.calendars import fixture_on
from bot.grand_prix.service.editing import edit
from bot.trials.service import runs
from tests.support import grand_prix as gp
from tests.support.paddock import DASH
from tests.support.trials import enter, run_on
from tests.support.world import KEEP, MINUTE, answer, best_arrow


async def set_up(world, organiser, cadence="daily", **given):
    return answer(await world.slash(organiser, "gp new", format=cadence, **given))


async def start(world, organiser, cadence="daily", stages=3):
    """A season on Dash."""
    panel = await set_up(world, organiser, cadence, races=stages)
    async with world.bot.service.locks["fresh course"]:  # so that the first stage waits
        await world.press(organiser, "Start", panel)
    await go_on_with_dash(world)
    await world.wait(MINUTE)


async def go_on_with_dash(world):
    """Fresh tracks and their replays would be most of a test's time."""
    service, series = world.bot.service, await gp.stored(world)
    await layouts.save(service.db, DASH)
    async with edit(service, series.id, wake=False) as series:
        series.calendar += [fixture_on(DASH)] * (series.length - len(series.calendar))


def openings(world):
    return gp.saying(world, "Grand Prix · Stage")


async def finish(world, who, lost=0):
    """Drive the open stage perfectly, after `lost` moves of standing still, with no pictures."""
    run = await run_on(world, await enter(world, who, openings(world)[-1]))
    while not run.race.over:
        arrow = KEEP if run.race.played < lost else best_arrow(run.race, 0)
        person, pick = Person(who.id, who.name), EMOJI.index(arrow)
        run = await runs.move(world.bot.service, run.id, person, run.race.played, pick)
    return run


async def closes(world):
    return (await gp.stored(world)).state.closes


async def wait_until(world, time):
    await world.wait(time - world.bot.service.now())


async def stage(world, *in_order):
    """Have these people finish in this order, and wait for the close."""
    for lost, who in enumerate(in_order):
        await finish(world, who, lost)
    await wait_until(world, await closes(world) + 1)


async def restart(world, down_for):
    await world.restart(down_for)
    await world.wait(MINUTE)
