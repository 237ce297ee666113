"""The public screens say little, and a driver's own say what is happening."""

import re

import pytest

from tests.races.test_wins_stand import dash, press_rounds
from tests.support.paddock import IN, add_dash, confirm, press_on, query
from tests.support.world import (
    DAY,
    HOUR,
    KEEP,
    LEFT,
    MINUTE,
    RIGHT,
    answer,
    control,
    controls,
    said,
)


def words_in(message, *names):
    """A time counts as a word. Names, mentions and symbols do not."""
    text = re.sub(r"<@\d+>|[←→↑↓]\d", "", message.content)
    found = (word.strip("*,.:!()") for word in text.split())
    return sum(any(map(str.isalnum, word)) and word not in names for word in found)


@pytest.mark.parametrize("preset", [None, "Full contact", "Live"])
async def test_a_newcomers_lobby_leaves_a_series_room_within_fifty_words(world, preset):
    await world.slash(world.ann, "race new", **({"preset": preset} if preset else {}))
    assert words_in(world.board(), "Ann", "host") <= 50 - 18


@pytest.mark.parametrize("cars", [3, 8])
async def test_a_board_is_short_whatever_befalls_its_cars(world, cars):
    drivers = [world.member(f"D{number}") for number in range(cars)]
    await world.start_race(*drivers, preset="Live", rules={"contact": "ghost"})
    for _ in range(6):
        for driver in drivers[2:]:  # flat out into the wall, while the first two time out
            if (heat := await world.heat()) and heat.seat_of(driver.id) in heat.awaited:
                await world.press(driver, RIGHT)
        if not await world.heat():
            break
        assert words_in(world.board(), *(driver.name for driver in drivers)) <= 35
        assert cars == 3 or "lead to a crash" not in world.board().content
        await world.wait(31)


async def test_my_car_opens_by_itself_in_live_for_an_invited_guest_too(world):
    await world.slash(world.ann, "race new", **{"with": world.bob.mention})
    await world.wait(1)
    joined = await world.press(world.bob, "Count me in", world.posts()[-1])
    chose = await world.choose(world.ann, "Custom rules", "Live")
    await world.press(world.ann, "Start")
    for press in joined, chose:
        [view] = [message for message in press.followups if message.attachments]
        assert view.ephemeral and "**Your move**" in view.content
    assert not (await world.press(world.ann, RIGHT)).followups  # one is enough
    assert "**Waiting for**" in view.content and "Bob · time runs out <t:" in view.content


async def test_my_car_tells_of_a_crash_a_pause_and_a_win(world):
    ann, bob = world.ann, world.bob
    await dash(world, ann, bob, preset="Play-by-post")
    views = {driver: answer(await world.press(driver, "My car")) for driver in (ann, bob)}
    await world.press(bob, LEFT, views[bob])
    await world.press(bob, "Crash anyway", views[bob])
    assert "You hit the wall. You are back in round 4." in views[bob].content
    mod = world.member("Mod", manage_guild=True)
    await world.slash(mod, "race pause")
    assert all("Paused" in view.content for view in views.values())
    await world.slash(mod, "race resume")
    await world.drive(ann)
    assert views[ann].content == "🏁 You finished in 3 moves (par).\n🏆 **You won!**"
    assert "You are #2 of 2." in views[bob].content


async def test_the_last_car_is_driven_home_and_the_result_stays_as_it_was(world):
    ann, bob = world.ann, world.bob
    await dash(world, ann, bob)
    await press_on(world, {ann: IN[3], bob: IN[4]})
    result, tables = world.result(), ("results", "events", "times", "ratings", "heats")
    stored = [query(world, f"SELECT * FROM {table}") for table in tables]
    assert "still racing" in answer(await world.press(ann, "Drive home", result)).content
    await world.restart()
    view = answer(await world.press(bob, "Drive home", result))
    await world.press(bob, KEEP, view)
    assert view.content == "🏁 You drove home in 4 moves (par +1).\n**You are #2 of 2.**"
    assert not controls(view) and world.result().content == result.content
    assert [query(world, f"SELECT * FROM {table}") for table in tables] == stored


@pytest.mark.parametrize(
    ("by", "heard"), [("mention", (1, 0)), ("dm", (0, 1)), ("silence", (0, 0))]
)
async def test_a_winner_who_has_gone_hears_the_result_once(world, by, heard):
    ann, bob, cat = world.ann, world.bob, world.cat
    await dash(world, ann, bob, cat)
    await press_rounds(world, 1, {ann: RIGHT, bob: RIGHT, cat: KEEP})
    await press_rounds(world, 3, {ann: RIGHT, bob: KEEP, cat: KEEP})
    await world.slash(ann, "race notify", by=by)
    await world.wait(10 * MINUTE)
    await world.drive(bob, cat)
    await world.restart()
    await world.wait(HOUR)
    direct = ann.user.dm_channel.history() if by == "dm" else []
    assert (world.pings(ann), sum("Ann wins!" in message.content for message in direct)) == heard
    assert bob.mention not in world.result().content
    assert "Ann wins!" in world.posts()[-1].content and "Replay" in world.posts()[-1].content


async def test_a_rematch_says_whom_it_left_out(world):
    await add_dash(world, world.ann)
    await world.start_race(world.ann, world.bob, track="Dash")
    await confirm(world, world.bob, "race leave", "Retire my car")
    told = answer(await world.press(world.ann, "Rematch", world.result()))
    assert told.ephemeral and f"No invitation went to {world.bob.mention}" in told.content


async def test_a_bystanders_rematch_invites_nobody_and_says_so(world):
    await dash(world, world.ann)
    await world.drive(world.ann)
    told = answer(await world.press(world.bob, "Rematch", world.result()))
    assert f"No invitation went to {world.ann.mention}" in told.content


async def test_a_guest_whose_name_was_not_picked_is_not_dropped_in_silence(world):
    told = await said(world, world.ann, "race new", **{"with": f"{world.bob.mention} @Zed"})
    assert "pick them from the list" in told and not world.posts()


async def test_a_champion_does_not_show_the_line_of_an_open_trial(world):
    await world.slash(world.cat, "race trial", track="oval")
    await world.slash(world.ann, "race new", track="oval")
    await world.press(world.ann, "Add computer")
    await world.choose(world.ann, "Change a computer", "Axle champion")
    assert "A trial is open" in answer(await world.press(world.ann, "Start")).content
    await world.choose(world.ann, "Change a computer", "Axle club")
    await world.press(world.ann, "Start")
    assert (await world.heat()).race


async def test_a_direct_message_stays_true_and_my_car_says_how_old_it_is(world):
    await world.slash(world.ann, "race notify", by="dm")
    await world.start_race(world.ann)
    view, opened = answer(await world.press(world.ann, "My car")), world.bot.service.now()
    await world.wait(HOUR)
    [direct] = world.ann.user.dm_channel.history()
    assert "Move by <t:" in direct.content and ":R>" not in direct.content
    assert f"Updated <t:{opened}:R>" in view.content


async def test_a_deleted_ping_is_replaced_once(world):
    await world.start_race(world.ann)
    await world.wait(HOUR)
    mod = world.member("Mod", manage_messages=True)
    for left in 1, 0:
        await mod.delete(*world.calls())
        await world.wait(MINUTE)
        assert len(world.calls()) == left


async def test_no_replay_or_record_is_given_out_while_a_trial_is_open_on_the_track(world):
    await add_dash(world, world.ann)
    await world.slash(world.cat, "race trial", track="Dash")
    await world.start_race(world.ann, track="Dash")
    await world.drive(world.ann)
    await world.wait(MINUTE)
    assert world.posts()[-1].id == world.result().id
    for command in "race replay", "race export":
        assert "No peeking" in await said(world, world.bob, command)
    assert "No replay until the trial on this track closes" in world.result().content
    await world.wait(8 * DAY)
    assert answer(await world.slash(world.bob, "race replay")).attachments


async def test_at_rest_alt_text_does_not_call_staying_put_safe(world):
    await world.start_race(world.ann)
    assert "keep: goes nowhere" in world.board().attachments[0].description
    assert not control(world.board(), KEEP).get("disabled")
