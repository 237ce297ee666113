"""The host's machine sleeps, or its clock is set: the time moves on, and no alarm has rung."""

import pytest

from tests.support import grand_prix as gp
from tests.support.paddock import query
from tests.support.world import DAY, HOUR, MINUTE, control


@pytest.fixture
async def jump(world):
    true_time, error = world._now, [0]
    world._now = lambda: true_time() + error[0]
    elsewhere = world.guild.create_text_channel("chat")
    await world.restart()

    async def by(seconds):
        error[0] += seconds
        await world.cat.send(elsewhere, "Hello")  # which has the bot read its clock
        await world.wait(1)

    return by


async def test_two_days_asleep_start_a_turn_afresh_with_its_reminder(world, jump):
    await world.start_race(world.ann)
    await world.wait(HOUR)
    await jump(2 * DAY)
    [seat] = (await world.heat()).seats
    assert seat.turn.deadline > world.bot.service.now() + DAY - HOUR
    assert f"<t:{seat.turn.deadline}:R>" in world.board().content
    pinged = world.pings(world.ann)
    await world.wait(23 * HOUR)
    assert (await world.car(world.ann)).moves == 0 and world.pings(world.ann) == pinged + 1
    await world.wait(2 * HOUR)
    assert (await world.car(world.ann)).moves == 1


@pytest.mark.parametrize("jumps", [[31 * DAY], [-31 * DAY, 31 * DAY], [31 * DAY, -31 * DAY]])
async def test_a_jump_closes_no_race_no_series_and_no_vote_of_theirs(world, jump, jumps):
    await gp.start(world, world.ann, world.bob, world.cat)
    await gp.confirm(world, world.ann, "gp end")
    for seconds in jumps:
        await jump(seconds)
        await world.wait(HOUR)
    assert (await world.heat()).the_race.played == 0 and (await gp.stored(world)).live
    [ballot] = [post for post in world.posts() if "Agree" in str(post.components[0].to_dict())]
    for driver in world.bob, world.cat:
        await world.press(driver, "Agree", ballot)
    assert not (await gp.stored(world)).live


async def test_a_pick_outlasts_a_jump(world, jump):
    await gp.start(world, world.ann, computers=1, calendar="1")
    await gp.race(world, (world.ann, gp.WIN))
    await jump(31 * DAY)
    await world.wait(HOUR)
    assert control(gp.notice(world), "Pick the next track")


async def test_after_the_clock_is_set_back_turns_run_out_as_usual(world, jump):
    await jump(-31 * DAY)
    await world.start_race(world.ann, rules={"clock": "3600"})
    await world.wait(HOUR + 5 * MINUTE)
    assert (await world.car(world.ann)).moves == 1


async def test_a_wrong_clock_has_a_day_to_be_put_right_before_a_server_is_purged(world, jump):
    await world.start_race(world.ann)
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    await jump(31 * DAY)
    await world.wait(23 * HOUR)
    assert query(world, "SELECT count(*) FROM heats") == [(1,)]
    await world.wait(2 * HOUR)
    assert query(world, "SELECT count(*) FROM heats") == [(0,)]


async def test_a_lobby_and_its_host_outlast_a_jump(world, jump):
    await world.slash(world.ann, "race new")
    await world.press(world.bob, "Join")
    await jump(31 * DAY)
    await world.wait(HOUR)
    assert [seat.host for seat in (await world.heat()).seats] == [True, False]
    await world.wait(2 * DAY)
    assert await world.heat() is None


async def test_a_vote_outlasts_a_jump_which_makes_nobody_absent(world, jump):
    await world.start_race(world.ann, world.bob, rules={"clock": "0"})
    first, second = await world.in_seat_order(world.ann, world.bob)
    await jump(8 * DAY)
    await world.slash(second, "race pause")
    assert not (await world.heat()).paused_until
    await jump(8 * DAY)
    await world.slash(first, "race pause")
    assert (await world.heat()).paused_until
