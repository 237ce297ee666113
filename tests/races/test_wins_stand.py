"""A vote deals with absence, never with being beaten, and every result explains itself."""

import pytest

from bot.catalogue.store import collection
from tests.support import grand_prix as gp
from tests.support import paddock
from tests.support.paddock import IN, query
from tests.support.world import DAY, KEEP, LEFT, MINUTE, RIGHT, answer, controls, said
from tracks.text import read_track


async def dash(world, *drivers, **setup):
    await paddock.add_dash(world, world.ann)
    await world.start_race(*drivers, track="Dash", **setup)
    return await world.in_seat_order(*drivers)


async def press_rounds(world, rounds, arrows):
    while (heat := await world.heat()) and heat.race.round <= rounds:
        driver = next(d for d in arrows if heat.seat_of(d.id) == heat.awaited[0])
        await world.press(driver, arrows[driver])


async def miss_a_turn(world, slow, *others):
    await world.wait(DAY + MINUTE)
    assert "has missed a move" in await said(world, others[0], "race kick", driver=slow.name)
    while due := await world.to_move(*others):
        await world.press(due[0], KEEP)


@pytest.mark.parametrize("by", ["the back-markers", "a moderator", "being forgotten"])
async def test_a_win_stands_however_the_race_is_ended(world, by):
    ann, bob, cat = world.ann, world.bob, world.cat
    await dash(world, ann, bob, cat, rules={"clock": "0"})
    await press_rounds(world, 1, {ann: RIGHT, bob: RIGHT, cat: KEEP})
    await press_rounds(world, 3, {ann: RIGHT, bob: KEEP, cat: KEEP})
    assert "Ann wins!" in world.board().content
    if by == "a moderator":
        await gp.confirm(world, world.member("Mod", manage_guild=True), "race end")
    elif by == "the back-markers":
        assert "still racing" in await said(world, ann, "race end")
        await gp.confirm(world, bob, "race end")
        await gp.confirm(world, cat, "race end")
        assert gp.saying(world, "ended the race. Its result stands.")
    else:
        await world.wait(31 * DAY)
    result = world.result().content
    assert "Ann wins!" in result and "retired" not in result
    assert result.index("Bob · 3 squares to go") < result.index("Cat · 6 squares to go")
    assert "1 race · 1 win" in await said(world, ann, "profile")


async def test_a_computers_finish_does_not_keep_a_lone_rival_waiting(world):
    ann, bob = world.ann, world.bob
    await dash(world, ann, bob, computers=1, preset="Play-by-post", rules={"clock": "0"})
    while not (await world.heat()).has_finisher:
        await world.press((await world.to_move(ann, bob))[0], KEEP)
    while await world.to_move(bob):
        await world.press(bob, KEEP)
    await world.wait(3 * DAY)
    await gp.confirm(world, bob, "race end")
    assert gp.saying(world, "Bob ended the race with no result") and not await world.heat()
    assert query(world, "SELECT * FROM results") == []


async def test_ending_takes_everyone_and_those_who_must_agree_are_told_once(world):
    await dash(world, world.ann, world.bob, world.cat, rules={"clock": "0"})
    before = world.pings(world.cat)
    await gp.confirm(world, world.ann, "race end")
    await gp.confirm(world, world.bob, "race end")
    [ballot] = gp.saying(world, "to end the race")
    assert world.cat.mention in ballot.content and world.bob.mention not in ballot.content
    assert world.pings(world.cat) == before + 1 and await world.heat()
    await world.press(world.cat, "Agree", ballot)
    assert not await world.heat()


async def test_only_someone_who_is_holding_the_race_up_can_be_voted_out(world):
    slow, keen, other = await dash(world, world.ann, world.bob, world.cat)
    assert "has missed a move" in await said(world, keen, "race kick", driver=slow.name)
    await miss_a_turn(world, slow, keen, other)
    await gp.confirm(world, keen, "race kick", driver=slow.name)
    [ballot] = gp.saying(world, "wants to remove")
    await world.press(other, "Agree", ballot)
    assert f"{slow.name} was removed." in world.board().content
    await world.drive(keen, other)
    assert f"{slow.name} · removed in round" in world.result().content


async def test_a_driver_who_comes_back_ends_the_vote_against_them(world):
    slow, keen, other = await dash(world, world.ann, world.bob, world.cat)
    await miss_a_turn(world, slow, keen, other)
    await gp.confirm(world, keen, "race kick", driver=slow.name)
    await press_rounds(world, 2, {slow: KEEP, keen: KEEP, other: KEEP})
    assert gp.saying(world, "This vote is over.") and not gp.saying(world, "wants to")
    while due := await world.to_move(keen, other):
        await world.press(due[0], KEEP)
    await world.wait(DAY + MINUTE)
    while due := await world.to_move(keen, other):
        await world.press(due[0], KEEP)
    await gp.confirm(world, other, "race kick", driver=slow.name)
    assert gp.saying(world, f"{other.name} wants to remove"), "the earlier vote still counts"


async def test_a_car_that_is_out_has_no_vote_and_its_crash_is_acknowledged(world):
    out, first, second = await dash(world, world.ann, world.bob, world.cat)
    question = answer(await world.press(out, LEFT))
    await world.press(out, "Crash anyway", question)
    assert "You hit the wall. You are out." in question.content and not controls(question)
    assert "still racing" in await said(world, out, "race pause")
    await world.slash(first, "race pause")
    await world.slash(second, "race pause")
    assert (await world.heat()).paused_until


async def test_a_crash_confirmed_after_a_reaction_takes_its_question_away(world):
    out, *_ = await dash(world, world.ann, world.bob, world.cat)
    await out.react(world.board(), LEFT)
    [question] = gp.saying(world, "Are you sure?")
    await world.press(out, "Crash anyway", question)
    [answered] = [post for post in world.posts() if post.id == question.id]
    assert "crashed." in answered.content and not controls(answered)


async def test_two_moves_running_are_plain_and_a_double_tap_counts_once(world):
    first, second = await dash(world, world.ann, world.bob)
    await world.press(first, RIGHT)
    board = world.board()
    assert "**to move** twice" in board.content
    await world.taps((second, RIGHT, board), (second, RIGHT, board))
    assert (await world.car(second)).moves == 1
    assert f"{second.mention} **to move** again" in world.board().content
    assert "Your move again" in answer(await world.press(second, "My car")).content


async def test_a_tie_on_moves_says_who_went_further(world):
    await paddock.add_dash(world, world.ann)
    await paddock.race(world, {world.ann: IN[4], world.bob: [RIGHT, RIGHT, KEEP, RIGHT]})
    result = world.result().content
    assert "Bob · 4 moves (par +1) · past the line: 2.5 squares" in result
    assert "Ann · 4 moves (par +1) · past the line: 1.5 squares" in result
    assert "further past the line wins" in result


async def test_a_missed_checkpoint_is_named(world):
    track = read_track("name: Detour\n\n#####\n#S.F#\n#.1.#\n#####\n")
    await collection.add(world.bot.service.db, world.guild.id, world.channel.id, 1, track, 2)
    await world.start_race(world.ann, track="Detour", preset="Kids")
    await world.press(world.ann, RIGHT)
    await world.press(world.ann, KEEP)
    assert "missed a checkpoint" in world.board().content
    assert "missed checkpoint 1" in answer(await world.press(world.ann, "My car")).content


async def test_the_coach_is_silent_on_a_layout_where_the_asker_is_racing(world):
    ann, other = world.ann, world.guild.create_text_channel("other")
    await dash(world, ann, world.bob)
    await world.start_race(ann, track="Dash", channel=other)
    await gp.confirm(world, ann, "race leave", "Retire my car")
    refused = answer(await world.press(ann, "Analyse", world.result()))
    assert "No peeking" in refused.content and not refused.attachments
    await world.drive(ann, channel=other)
    assert answer(await world.press(ann, "Analyse", world.result())).attachments
    assert "takes the flag" in world.result(other).content
    assert "2 races · 0 wins" in await said(world, ann, "profile")
    assert query(world, "SELECT * FROM ratings") == []


async def test_two_drivers_of_one_name_can_be_told_apart(world):
    sams = world.member("Sam"), world.member("Sam")
    await dash(world, *sams)
    offered = await sams[0].autocomplete(world.channel, "race kick", "driver", "")
    assert [choice["name"] for choice in offered] == ["Sam (1)", "Sam (2)"]
    mod = world.member("Mod", manage_guild=True)
    second = (await world.heat()).seats[1].user
    assert f"Sam (<@{second}>)" in await said(world, mod, "race kick", driver=offered[1]["value"])


async def test_two_drivers_of_one_name_can_be_told_apart_in_a_lobby(world):
    sams = world.member("Sam"), world.member("Sam")
    await world.slash(sams[0], "race new")
    await world.press(sams[1], "Join")
    assert all(f"Sam ({sam.mention})" in world.board().content for sam in sams)


async def test_ending_promises_to_ask_only_if_someone_will_be_asked(world):
    await world.start_race(world.ann, world.bob)
    present, absent = await world.in_seat_order(world.ann, world.bob)
    await world.drive(present)
    assert "ask the others" in await said(world, present, "race end")
    await world.wait(DAY + MINUTE)
    assert await world.to_move(absent)
    assert "ask the others" not in await said(world, present, "race end")
