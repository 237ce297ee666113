"""Level cars share a place, and nobody fixes an absent rival's place alone."""

import pytest

from bot import scenes
from bot.game.record import read_record, referee_record
from bot.game.result import places
from bot.races.service import heats
from tests.races.test_wins_stand import dash, press_rounds
from tests.support.paddock import confirm, query, ratings
from tests.support.world import DAY, KEEP, MINUTE, RIGHT, answer, control, controls, said


def stored_places(world):
    rows = query(world, "SELECT name, place FROM results JOIN seats ON number = seat")
    return dict(rows)


async def exported_places(world):
    file = answer(await world.slash(world.ann, "race export")).attachments[0]
    record = read_record(await file.read())
    return dict(zip(record.names, places(referee_record(record)[0]), strict=True))


async def ann_finishes(world, **setup):
    """Bob and Cat make the same moves, and are still running."""
    ann, bob, cat = world.ann, world.bob, world.cat
    await dash(world, ann, bob, cat, **setup)
    await press_rounds(world, 1, {ann: RIGHT, bob: RIGHT, cat: RIGHT})
    await press_rounds(world, 3, {ann: RIGHT, bob: KEEP, cat: KEEP})


@pytest.mark.parametrize("mid_round", [False, True])
async def test_level_cars_share_their_place_when_a_race_is_ended(world, mid_round):
    await ann_finishes(world)
    if mid_round:
        first, _ = await world.to_move(world.bob, world.cat)
        await world.press(first, KEEP)
    await confirm(world, world.member("Mod", manage_guild=True), "race end", "Yes")
    assert stored_places(world) == await exported_places(world) == {"Ann": 1, "Bob": 2, "Cat": 2}
    assert ratings(world)[world.bob.id] == ratings(world)[world.cat.id]
    assert world.result().content.count("🥈") == 2
    heat = await heats.load(world.bot.service.db, 1)
    shown = heat.race, heat.names, await heats.events(world.bot.service.db, heat)
    assert [len(trail.points) for trail in scenes.board_scene(*shown, []).trails] == [4, 4, 4]
    assert len(scenes.replay_scene(*shown).legs) == 9


@pytest.mark.parametrize(("preset", "wait"), [("Live", 2 * MINUTE), ("Standard", 6 * DAY)])
async def test_a_race_that_nobody_comes_back_to_has_no_winner(world, preset, wait):
    await dash(world, world.ann, world.bob, preset=preset, rules={"speed_cap": "2"})
    await world.wait(wait)
    assert stored_places(world) == await exported_places(world) == {"Ann": 1, "Bob": 1}
    assert "Nobody finished" in world.result().content and ratings(world) == {}
    assert query(world, "SELECT sum(win) FROM results") == [(0,)]


async def test_a_lone_rival_cannot_remove_anyone_but_is_offered_an_end_with_no_result(world):
    await world.start_race(world.ann, world.bob)
    await world.drive(world.ann, world.bob, moves=8)
    absent, _ = await world.to_move(world.ann, world.bob)
    present = world.bob if absent is world.ann else world.ann
    assert [c["label"] for c in controls(world.board()) if c.get("label")] == ["My car"]
    await world.wait(DAY + MINUTE)
    await world.drive(present)
    assert "takes two people" in await said(world, present, "race kick", driver=absent.name)
    await world.press(present, "Yes", answer(await world.press(present, "End the race")))
    assert await world.heat() is None and stored_places(world) == ratings(world) == {}


async def test_after_a_timeout_the_board_offers_the_removal(world):
    slow, keen, other = await dash(world, world.ann, world.bob, world.cat)
    await world.wait(DAY + MINUTE)
    while due := await world.to_move(keen, other):
        await world.press(due[0], KEEP)
    await world.press(keen, "Yes", answer(await world.press(keen, f"Remove {slow.name}")))
    ballot = world.posts()[-1]
    assert "about you" in answer(await world.press(slow, "Agree", ballot)).content
    assert (await world.car(slow)).running
    await world.press(other, "Agree", ballot)
    assert not (await world.car(slow)).running


@pytest.mark.parametrize("motion", ["end", "kick"])
async def test_after_a_finish_one_rival_needs_a_second_voice_against_the_absent(world, motion):
    await ann_finishes(world, preset="Play-by-post")
    given = {"driver": "Cat"} if motion == "kick" else {}
    await world.press(world.bob, KEEP)
    await world.wait(DAY + MINUTE)
    assert "still racing" in await said(world, world.ann, f"race {motion}", **given)
    await confirm(world, world.bob, f"race {motion}", "Yes", **given)
    ballot = world.posts()[-1]
    assert await world.heat() and control(ballot, "Agree")
    await world.press(world.ann, "Agree", ballot)
    assert await world.heat() is None


async def test_someone_who_could_finish_is_told_so_before_ending_the_race(world):
    await dash(world, world.ann, world.bob, preset="Play-by-post")
    await press_rounds(world, 2, {world.ann: RIGHT, world.bob: RIGHT})
    await world.press(world.ann, RIGHT)
    assert "could reach the finish" in await said(world, world.bob, "race end")


async def test_a_finisher_cannot_second_a_vote_that_has_lapsed(world):
    await ann_finishes(world, preset="Play-by-post", rules={"clock": "0"})
    await confirm(world, world.bob, "race end", "Yes")
    await world.wait(3 * DAY)
    assert "still racing" in (await confirm(world, world.ann, "race end", "Yes")).content
    assert await world.heat()


@pytest.mark.parametrize("computers", [0, 1])
async def test_a_doubled_reaction_makes_one_move_and_a_deliberate_repeat_two(world, computers):
    await world.start_race(world.ann, computers=computers, rules={"contact": "ghost"})
    for moves in 1, 2:
        for _ in range(3):
            await world.ann.react(world.board(), RIGHT)
        assert (await world.car(world.ann)).moves == moves
        await world.wait(2)


@pytest.mark.parametrize("press", ["My car", RIGHT])
async def test_a_private_answer_never_takes_the_place_of_a_board_that_is_behind(world, press):
    await world.start_race(world.ann)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await world.ann.react(world.board(), RIGHT)
    assert "Round 1" in world.board().content
    private = answer(await world.press(world.ann, press))
    assert private.ephemeral and "to move" not in private.content
    assert "Round 2" in world.board().content
