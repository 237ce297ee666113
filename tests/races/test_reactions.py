import pytest

from bot.driving.chat.pad import ARROWS
from tests.support.world import KEEP, RIGHT, UP, answer, controls


@pytest.mark.parametrize("may_remove", [True, False])
async def test_a_whole_race_by_reactions(world, may_remove):
    await world.deny(*() if may_remove else ["manage_messages"])
    await world.start_race(world.ann, world.bob)
    first = world.board()
    await world.drive(world.ann, world.bob, moves=4, react=True)
    assert [(r.emoji, r.count) for r in world.board().reactions] == [(a, 1) for a in ARROWS]
    assert (world.board().id == first.id) == may_remove
    await world.restart()
    await world.drive(world.ann, world.bob, react=True)
    assert "🥇" in world.result().content
    assert len(world.posts()) == 2  # the result and its replay
    assert world.pings(world.ann) == world.pings(world.bob) == 0


async def test_an_arrow_counts_without_its_variation_selector(world):
    await world.start_race(world.ann)
    await world.ann.react(world.board(), RIGHT.removesuffix("\ufe0f"))
    await world.ann.react(world.board(), "🎉")
    assert (await world.car(world.ann)).velocity == (1, 0)


async def test_two_reactions_to_one_board_make_one_move(world):
    await world.start_race(world.ann)
    for arrow in (RIGHT, KEEP):
        world.env.backend.add_reaction(world.channel.id, world.board().id, arrow, world.ann.id)
    await world.env.settle()
    assert (await world.car(world.ann)).moves == 1


async def test_a_double_tap_makes_only_the_first_of_two_moves_running(world):
    await world.start_race(world.ann, world.bob)
    first, second = await world.in_seat_order(world.ann, world.bob)
    await first.react(world.board(), RIGHT)
    for _ in range(2):
        await second.react(world.board(), RIGHT)
    assert (await world.car(second)).moves == 1
    assert "counted once" in world.posts()[-1].content
    await world.wait(2)
    await second.react(world.board(), RIGHT)
    assert (await world.car(second)).moves == 2
    await first.react(world.board(), RIGHT)
    await first.react(world.board(), KEEP)  # another arrow is no slip of the thumb
    assert (await world.car(first)).moves == 3


async def test_a_reaction_before_the_board_is_acknowledged_is_no_move(world):
    await world.start_race(world.ann)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    await world.ann.react(world.board(), RIGHT)  # made, but the board still shows round 1
    await world.ann.react(world.board(), KEEP)
    assert (await world.car(world.ann)).moves == 1
    assert "before your board was up" in world.posts()[-1].content


async def test_unusable_reactions_make_one_short_lived_note_at_most(world):
    await world.start_race(world.ann, world.bob, rules={"clock": "0"})
    _, second = await world.in_seat_order(world.ann, world.bob)
    await world.cat.react(world.board(), RIGHT)
    assert len(world.posts()) == 1
    for arrow in (RIGHT, UP, RIGHT):
        await second.react(world.board(), arrow)
    assert ["not your turn" in post.content for post in world.posts()] == [False, True]
    await world.wait(40)
    assert len(world.posts()) == 1 and (await world.heat()).the_race.played == 0


async def test_a_crashing_reaction_only_offers_the_confirmation(world):
    await world.slash(world.ann, "race new", preset="Standard")
    await world.pick_start(world.ann, "A")
    await world.press(world.ann, "Start")
    for _ in range(2):
        await world.ann.react(world.board(), UP)
    _, question = world.posts()
    assert (await world.car(world.ann)).moves == 0
    assert (
        "another driver" in answer(await world.press(world.bob, "Crash anyway", question)).content
    )
    await world.press(world.ann, "Crash anyway", question)
    assert "crashed out in round 1" in world.result().content


async def test_a_server_can_choose_one_kind_of_control(world):
    owner = world.member("Owner", manage_guild=True)
    await world.slash(owner, "settings server", controls="buttons")
    await world.start_race(world.ann)
    assert world.board().reactions == []
    await world.ann.react(world.board(), RIGHT)
    assert (await world.car(world.ann)).moves == 0

    await world.slash(owner, "settings server", controls="reactions")
    assert [c["label"] for c in controls(world.board())] == ["My car"]
    await world.ann.react(world.board(), RIGHT)
    assert (await world.car(world.ann)).moves == 1


async def test_the_next_driver_cannot_react_before_seeing_their_board(world):
    await world.start_race(world.ann, world.bob)
    for driver in await world.in_seat_order(world.ann, world.bob):
        world.env.backend.add_reaction(world.channel.id, world.board().id, RIGHT, driver.id)
    await world.env.settle()
    assert [car.moves for car in (await world.heat()).the_race.cars] == [1, 0]
