from bot.races.service.editing import recent_events
from tests.support.world import (
    DOWN,
    DOWN_LEFT,
    DOWN_RIGHT,
    KEEP,
    RIGHT,
    UP,
    UP_RIGHT,
    answer,
    control,
    controls,
)


async def side_by_side(world, preset="Play-by-post", **rules):
    """Ann starts one square above Bob, in open order."""
    await world.slash(world.ann, "race new", preset=preset)
    await world.press(world.bob, "Join")
    await world.pick_start(world.ann, "C")
    await world.pick_start(world.bob, "D")
    panel = answer(await world.press(world.ann, "Rules"))
    for option, value in rules.items():
        await world.choose(world.ann, "What to change", option, panel)
        await world.choose(world.ann, "Now:", value, panel)
    await world.press(world.ann, "Start")


async def my_car(world, driver, *presses):
    view = answer(await world.press(driver, "My car"))
    for text in presses:
        await world.press(driver, text, view)
    return view


async def test_the_shared_pad_is_neutral_and_simultaneous_presses_all_count(world):
    await side_by_side(world)
    board = world.board()
    assert world.ann.mention in board.content and world.bob.mention in board.content
    assert {(c["style"], c["disabled"]) for c in controls(board)} == {(2, False)}
    await world.taps((world.ann, RIGHT, board), (world.bob, RIGHT, board))
    assert (await world.heat()).the_race.round == 2
    await world.press(world.ann, KEEP)
    assert world.ann.mention not in world.board().content


async def test_a_pick_that_another_car_has_changed_never_becomes_a_crash(world):
    await side_by_side(world, contact="both")
    board = world.board()
    _, late = await world.taps((world.ann, DOWN_RIGHT, board), (world.bob, RIGHT, board))
    view = answer(late)
    assert view.ephemeral and "Pick again" in view.content and view.attachments
    assert (await world.car(world.bob)).moves == 0
    await world.press(world.bob, UP_RIGHT, view)
    assert (await world.heat()).the_race.round == 2


async def test_a_plan_is_secret_survives_a_restart_and_plays_when_due(world):
    await side_by_side(world)
    view = await my_car(world, world.ann, RIGHT)  # her move, after which presses plan
    requests = len(world.env.http_requests)
    for text in (RIGHT, KEEP, UP, "Undo"):
        await world.press(world.ann, text, view)
    assert view.ephemeral and f"plan: {RIGHT} {KEEP}" in view.content
    assert all("/interactions/" in r.path for r in world.env.http_requests[requests:])

    await world.restart()
    for _ in range(3):
        await world.press(world.bob, KEEP)
        assert "plan" not in world.board().content
    car = await world.car(world.ann)
    assert (car.moves, car.velocity) == (3, (2, 0))
    assert world.ann.mention in world.board().content


async def test_a_plan_holds_eight_safe_moves_and_can_be_cleared(world):
    await side_by_side(world, stopping="true")
    view = await my_car(world, world.ann, KEEP, UP, KEEP)
    assert control(view, KEEP)["disabled"]  # it would hit the wall
    await world.press(world.ann, "Clear", view)
    for _ in range(8):
        await world.press(world.ann, KEEP, view)
    assert [c["label"] for c in controls(view)] == ["Undo", "Clear", "Refresh"]


async def test_a_double_tap_queues_one_step(world):
    await side_by_side(world)
    view = (await my_car(world, world.ann, RIGHT)).message
    await world.taps((world.ann, RIGHT, view), (world.ann, RIGHT, view))
    assert sum(len(seat.plan) for seat in (await world.heat()).seats) == 1


async def test_a_blocked_plan_is_dropped_and_its_driver_told(world):
    await side_by_side(world, stopping="true")
    await my_car(world, world.ann, KEEP, RIGHT, KEEP)
    await world.wait(600)
    pings = world.pings(world.ann)
    await world.press(world.bob, UP_RIGHT)  # onto the point that Ann's plan wants
    await world.press(world.bob, DOWN_LEFT)  # and he stops there
    assert (await world.car(world.ann)).moves == 1
    assert "plan no longer works" in world.board().content and world.pings(world.ann) == pings + 1
    assert "got in the way of your plan" in (await my_car(world, world.ann)).content


async def test_automatic_moves_rotate_through_the_seats(world):
    await side_by_side(world, contact="ghost", stopping="true")
    await world.slash(world.ann, "race pause")
    await world.slash(world.bob, "race pause")
    for driver in (world.ann, world.bob):
        await my_car(world, driver, KEEP, KEEP, KEEP)
    await world.slash(world.member("Mod", manage_messages=True), "race resume")
    events = await recent_events(world.bot.service.db, await world.heat())
    assert [event.seat for event in events] == [0, 1, 1, 0, 0, 1]


async def test_the_news_reaches_back_to_every_awaited_drivers_last_move(world):
    await world.start_race(world.ann, world.bob, world.cat, preset="Play-by-post")
    await world.press(world.bob, KEEP)
    await world.press(
        world.cat, "Retire my car", answer(await world.slash(world.cat, "race leave"))
    )
    await world.press(world.ann, KEEP)
    assert "Cat retired." in world.board().content


async def test_a_plan_never_ends_where_every_pick_crashes(world):
    await side_by_side(world)
    view = await my_car(world, world.ann, RIGHT, DOWN, KEEP)
    assert "lead to a crash" in view.content and f"{DOWN} {DOWN_RIGHT}\n" in view.content
    await world.press(world.ann, DOWN, view)
    assert "Pick another" in view.content and f"plan: {DOWN} {KEEP}" in view.content


async def test_in_open_order_a_plan_waits_for_a_car_that_has_yet_to_leave_its_point(world):
    await side_by_side(world, stopping="true")
    await world.press(world.ann, KEEP)
    await my_car(world, world.ann, DOWN)  # onto Bob's point
    await world.press(world.bob, KEEP)
    assert world.ann.mention not in world.board().content
    assert "plan is waiting" in answer(await world.press(world.ann, RIGHT)).content
    await world.press(world.bob, RIGHT)
    assert (await world.car(world.ann)).velocity == (0, 1)


async def test_two_plans_never_wait_for_each_other(world):
    await world.slash(world.ann, "race new", preset="Play-by-post")
    for driver, start in (world.ann, "C"), (world.bob, "D"), (world.cat, "A"):
        await world.press(driver, "Join")
        await world.pick_start(driver, start)
    panel = answer(await world.press(world.ann, "Rules"))
    await world.choose(world.ann, "What to change", "stopping", panel)
    await world.choose(world.ann, "Now:", "true", panel)
    await world.press(world.ann, "Start")
    for driver, onto_the_other in (world.ann, DOWN), (world.bob, UP):
        await world.press(driver, KEEP)
        await my_car(world, driver, onto_the_other)
    await world.press(world.cat, KEEP)
    assert all(seat.plan_dropped for seat in (await world.heat()).seats if seat.name != "Cat")
