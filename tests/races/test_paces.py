"""Live races, slow ones, and what the board finds worth telling."""

import pytest

from bot.game.highlights import highlight
from bot.game.referee import is_doomed
from bot.races.chat.board.commentary import headline
from bot.races.service.editing import recent_events
from tests.support import grand_prix as gp
from tests.support.world import DAY, HOUR, KEEP, MINUTE, RIGHT, answer, best_arrow, control


async def test_live_brings_its_clock_wherever_it_is_chosen(world):
    await world.slash(world.member("Owner", manage_guild=True), "settings server", preset="Live")
    await world.slash(world.ann, "gp new")
    assert "**Live**" in world.board().content
    assert "30 seconds per move" in world.board().content
    await world.choose(world.ann, "Custom rules", "Play-by-post")
    assert "**Play-by-post**" in world.board().content
    assert "1 day per move" in world.board().content
    assert "plan ahead" in answer(await world.press(world.ann, "Rules")).content
    await world.choose(world.ann, "Custom rules", "Live")
    await world.press(world.ann, "Start")
    assert (await world.heat()).turn_clock == 30


async def test_in_a_live_race_the_slow_lose_moves_and_only_the_absent_are_retired(world):
    await world.start_race(world.ann, world.bob, world.cat, preset="Live")
    for _ in range(5):
        late = control(world.board(), KEEP)["custom_id"]
        await world.drive(world.ann, moves=1)
        await world.wait(31)
        assert "earlier round" in answer(await world.replay(world.bob, late)).content
    assert (await world.car(world.bob)).running and (await world.car(world.bob)).moves == 5
    assert not (await world.car(world.cat)).running
    assert [world.pings(driver) for driver in (world.ann, world.bob, world.cat)] == [0, 0, 1]
    assert world.calls() == []


async def test_a_whole_race_is_driven_from_views_that_keep_up_by_themselves(world):
    drivers = world.ann, world.bob
    await world.start_race(*drivers, preset="Live", computers=2)
    views = {driver: answer(await world.press(driver, "My car")) for driver in drivers}
    stories = set()
    while due := await world.to_move(*drivers):
        driver, arrow = due
        assert "**Your move**" in views[driver].content
        assert control(views[driver], arrow)["style"] != 2  # not the shared pad's grey
        heat, board = await world.heat(), world.board().content
        events = await recent_events(world.bot.service.db, heat)
        found = highlight(heat.the_race, events)
        told = [str(line) for line in headline(heat, events)]
        assert len(told) == (found is not None)
        stories.update(line for line in told if line in board)
        await world.press(driver, arrow, views[driver])
    assert stories
    assert all("You won" in view.content or "You are #" in view.content for view in views.values())


async def test_a_shared_board_warns_each_driver_of_a_fatal_pick(world):
    await world.start_race(world.ann, world.bob, preset="Live", rules={"contact": "ghost"})
    for _ in range(8):
        if "lead to a crash" in (board := world.board().content):
            break
        for driver in world.ann, world.bob:
            await world.press(driver, RIGHT)
    assert board.count("**to move**") == 1 and "lead to a crash" in board


async def test_the_planner_opens_in_a_slow_race_until_it_has_been_passed_by(world):
    await world.start_race(world.ann, world.bob, preset="Play-by-post", rules={"contact": "ghost"})

    async def ann_moves_first():
        heat = await world.heat()
        moved = await world.press(world.ann, best_arrow(heat.the_race, heat.seat_of(world.ann.id)))
        return moved.followups[0] if moved.followups else None

    async def a_round_goes_by():
        await world.drive(world.bob, moves=1)
        await world.wait(HOUR)
        return await ann_moves_first()

    assert await ann_moves_first() is None  # Bob is watching
    other = world.guild.create_text_channel("other")
    await world.start_race(world.ann, channel=other, track="sandwich")
    planner = await a_round_goes_by()
    assert planner.ephemeral and "plan your next moves" in planner.content
    assert f"**Sandwich**: https://discord.com/channels/{world.guild.id}/{other.id}/" in (
        planner.content
    )
    await world.drive(world.bob, moves=1)
    assert "**Your move**" in planner.content
    await world.wait(HOUR)
    opened = [await ann_moves_first(), await a_round_goes_by(), await a_round_goes_by()]
    assert [view is not None for view in opened] == [True, True, False]

    view = answer(await world.press(world.ann, "My car"))
    heat = await world.heat()
    await world.press(
        world.ann, best_arrow(heat.the_race.alone(await world.car(world.ann)), 0), view
    )
    await world.drive(world.bob, moves=1)
    await world.wait(20 * MINUTE)
    assert await a_round_goes_by()


@pytest.mark.parametrize(("pause", "clock"), [(5 * MINUTE, 30), (7 * HOUR, DAY), (3 * DAY, DAY)])
async def test_the_end_of_a_long_pause_catches_nobody_out(world, pause, clock):
    await world.start_race(world.ann, world.bob, world.cat, preset="Live")
    for command, wait in ("race pause", pause), ("race resume", 10 * MINUTE):
        for loser in world.bob, world.cat:
            await world.slash(loser, command)
        heat = await world.heat()
        await world.wait(wait)
    assert (heat.paused_until, heat.turn_clock) == (None, clock)
    assert (await world.heat() is None) == (clock == 30)


@pytest.mark.parametrize("seat", [0, 2])
async def test_when_everyone_times_out_together_not_even_the_leader_wins(world, seat):
    await world.start_race(world.ann, world.bob, world.cat, preset="Live")
    drivers = await world.in_seat_order(world.ann, world.bob, world.cat)
    for _ in range(4):
        for driver in drivers:
            if driver is drivers[seat]:
                await world.drive(driver, moves=1)
            else:
                await world.press(driver, KEEP)
    await world.wait(2 * MINUTE)
    assert "Nobody finished" in world.result().content


async def test_a_slow_live_driver_is_told_in_their_view_and_the_board_stays_short(world):
    await world.start_race(world.ann, world.bob, world.cat, preset="Live")
    view = answer(await world.press(world.cat, "My car"))
    await world.wait(31)
    assert "The autopilot made your last move" in view.content and "retired" not in view.content
    await world.drive(world.ann, moves=1)
    [news] = [line for line in world.board().content.splitlines() if "autopilot" in line]
    assert "Bob" in news and "Cat" in news and "Ann" not in news
    await world.wait(31)
    assert "Miss this move and you are out" in view.content
    awaited, *_, warned, _ = world.board().content.splitlines()
    assert awaited.count("<@") == 3 and "Bob" in warned and "Ann" not in warned
    await world.wait(31)
    assert "ran out of time" in view.content and "You are #2 of 3." in view.content


async def test_in_turns_a_driver_is_called_as_the_race_starts_and_when_a_plan_runs_out(world):
    await world.slash(world.ann, "race new", preset="Kids")
    drivers = world.ann, world.bob, world.cat
    for driver in drivers[1:]:
        await world.press(driver, "Join")
    await world.wait(HOUR)
    await world.press(world.member("Mod", manage_messages=True), "Start")
    first, second, third = await world.in_seat_order(*drivers)

    def calls_to(driver):
        return [call for call in world.calls() if driver.mention in call.content]

    [call] = calls_to(second)
    assert "has started" in call.content
    await world.press(second, RIGHT, answer(await world.press(second, "Drive", call)))
    assert calls_to(second) == []
    await world.wait(HOUR)
    await world.press(first, RIGHT)
    assert ["Your move" in call.content for call in calls_to(third)] == [True]
    [call], pings = calls_to(second), world.pings(second)
    assert "needs more moves" in call.content
    await world.drive(first, third)
    await world.wait(HOUR)
    assert f"{second.mention} **to move**" in world.board().content
    assert ["Your move" in it.content for it in calls_to(second)] == [True]
    assert world.pings(second) == pings + 1


@pytest.mark.parametrize("walks_off", [False, True])
async def test_a_call_to_plan_comes_with_one_move_left_once_the_race_stalls(world, walks_off):
    drivers = world.ann, world.bob, world.cat
    await world.start_race(*drivers, preset="Kids")
    first, second, third = await world.in_seat_order(*drivers)
    for driver, arrows in (second, [RIGHT]), (third, [RIGHT, KEEP, KEEP]):
        view = answer(await world.press(driver, "My car"))
        for arrow in arrows:
            await world.press(driver, arrow, view)
    await world.wait(HOUR)
    await world.press(first, RIGHT)  # the plans bring the turn straight back
    assert await world.to_move(first) and world.pings(third) == 0
    await (world.wait(4 * MINUTE) if walks_off else world.press(first, KEEP))
    [call] = [call for call in world.calls() if third.mention in call.content]
    assert "needs more moves" in call.content and world.pings(third) == 1
    view = answer(await world.press(third, "Drive", call))
    assert f"Your secret plan: {KEEP}" in view.content.splitlines()
    assert not any(third.mention in call.content for call in world.calls())


async def test_the_later_races_of_a_series_call_for_first_moves_too(world):
    drivers = world.ann, world.bob, world.cat
    await gp.start(world, *drivers)
    await gp.race(world, *((driver, gp.WIN) for driver in drivers))
    await world.wait(10 * MINUTE)
    assert sorted("has started" in call.content for call in world.calls()) == [False, True, True]


async def test_a_car_that_must_crash_is_told_so_and_offered_no_plan(world):
    await world.start_race(world.ann, world.bob, preset="Play-by-post", rules={"contact": "ghost"})
    while not is_doomed((await world.heat()).the_race, await world.car(world.ann)):
        if not await world.to_move(world.ann):
            await world.drive(world.bob, moves=1)
        await world.press(world.ann, RIGHT)
    view = answer(await world.press(world.ann, "My car"))
    assert "Every move from here hits the wall" in view.content
    assert "plan your next moves" not in view.content
