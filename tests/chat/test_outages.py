"""When Discord fails, nobody loses time by it, and what is owed follows as soon as it answers."""

import pytest

from bot.races.model.heat import Phase
from tests.support.world import HOUR, MINUTE, controls


def is_up_to_date(heat, board):
    pad = f"move:{heat.id}:{heat.race.round}:{heat.race.played}:"
    return any(control["custom_id"].startswith(pad) for control in controls(board))


@pytest.mark.parametrize("failing", ["*", "/channels/*"])
async def test_a_board_is_mended_within_two_minutes_of_a_long_outage(world, failing):
    await world.start_race(world.ann, world.bob)
    driver, arrow = await world.to_move(world.ann, world.bob)
    world.env.inject_error("*", failing, status=503, times=None)
    await driver.react(world.board(), arrow)
    await world.wait(65 * MINUTE)
    assert not is_up_to_date(await world.heat(), world.board())
    world.env.backend.faults.clear()
    await world.wait(90)
    assert is_up_to_date(await world.heat(), world.board())


@pytest.mark.parametrize(("failing", "minutes"), [("*", 65), ("/channels/*", 0)])
async def test_only_a_discord_that_answers_nothing_is_an_outage(world, failing, minutes):
    await world.start_race(world.ann, world.bob)
    service, (driver, arrow) = world.bot.service, await world.to_move(world.ann, world.bob)
    began = service.now()
    world.env.inject_error("*", failing, status=503, times=None)
    await driver.react(world.board(), arrow)
    await world.wait(65 * MINUTE)
    world.env.backend.faults.clear()
    await world.wait(MINUTE)
    await world.restart()  # which must not forget it
    assert world.bot.service.outages.lost(began, service.now()) // MINUTE == minutes
    assert (await world.heat()).phase is Phase.RUNNING


async def test_a_refusal_is_not_retried_every_minute(world):
    await world.start_race(world.ann, world.bob)
    driver, arrow = await world.to_move(world.ann, world.bob)
    for method in "POST", "PATCH":
        world.env.inject_error(method, "/channels/*", status=403, code=50013, times=None)
    before = len(world.env.http_requests)
    await driver.react(world.board(), arrow)
    await world.wait(3 * HOUR)
    assert len(world.env.http_requests) - before < 40
