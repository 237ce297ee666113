"""Time lost to an outage, and a run that is under way at the close."""

from tests.support.paddock import IN, query
from tests.support.trials import challenge, enter, press_all, saying
from tests.support.world import DAY, HOUR, MINUTE, answer


def time_left(world):
    """In minutes."""
    [(closes,)] = query(world, "SELECT closes FROM trials WHERE NOT final")
    return round((closes - world.bot.service.now()) / MINUTE)


async def test_a_challenge_gets_lost_time_back_and_its_post_says_so(world):
    post = await challenge(world, world.ann, open_for="3")
    view = await enter(world, world.bob, post)
    await world.wait(2 * HOUR)
    await world.restart(down_for=DAY)
    await world.wait(MINUTE)
    assert time_left(world) == 59
    [(closes,)] = query(world, "SELECT closes FROM trials")
    assert f"<t:{closes}:R>" in world.posts()[0].content
    assert "Diamond" in (await press_all(world, world.bob, view, IN[3])).content
    await world.wait(HOUR)
    assert "Bob" in saying(world, "Results")[0].content


async def test_a_restart_counts_only_near_the_close(world):
    await challenge(world, world.ann, open_for="3")
    await world.restart(down_for=5 * MINUTE)
    await world.wait(3 * HOUR - 4 * MINUTE)
    assert saying(world, "Closed")

    await challenge(world, world.ann, open_for="1")
    await world.wait(50 * MINUTE)
    await world.restart(down_for=5 * MINUTE)
    await world.wait(6 * MINUTE)
    assert time_left(world) == 4


async def test_a_bot_that_is_nearly_always_off_still_closes_a_challenge(world):
    await challenge(world, world.ann, open_for="3")
    for _ in range(4):
        await world.restart(down_for=DAY)
        await world.wait(10 * MINUTE)
    assert saying(world, "Closed")
    assert query(world, "SELECT given_back <= length FROM trials") == [(1,)]


async def test_results_wait_for_a_run_under_way_but_let_nobody_start(world):
    post = await challenge(world, world.ann, open_for="1")
    await press_all(world, world.ann, await enter(world, world.ann, post), IN[4])
    view = await enter(world, world.bob, post)
    await world.wait(HOUR + 2 * MINUTE)
    assert not saying(world, "Results")
    assert "has closed" in answer(await world.press(world.cat, "Drive", post)).content
    await press_all(world, world.bob, view, IN[3])
    assert "#1 **3 moves** 💎 · Bob" in saying(world, "Results")[0].content
