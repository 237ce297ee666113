"""What a series needs of a race, and races in threads."""

import re

import discord
import pytest

from bot.chat import once
from bot.chat.post import Post
from bot.game.rules import PRESETS, Preset
from bot.races.chat import threads
from bot.races.model.heat import Heat, Phase, Seat
from bot.races.service import heats, lobby, outages
from bot.races.service.editing import add_heat, edit_heat
from tests.races.test_true_places import exported_places, stored_places
from tests.support.world import DAY, HOUR, KEEP, MINUTE, RIGHT, answer, controls, said
from tracks.library import find

THREADS = "/channels/*/messages/*/threads"


async def lined_up(world, *drivers, clock, lasts=None):
    service, now = world.bot.service, world.bot.service.now()
    seats = [Seat(driver.id, driver.name) for driver in drivers]
    where, rules = (world.guild.id, world.channel.id), PRESETS[Preset.LIVE]
    heat = Heat(0, *where, find("oval"), rules, 18, clock, 1, seats, now)
    heat.ends_at = lasts and now + lasts
    await lobby.line_up(service, heat)
    async with service.db.transaction() as transaction:
        await add_heat(service, transaction, heat)
    await world.restart()  # simcord does not ring an alarm that a test has set
    await world.wait(1)
    return heat


async def test_a_first_move_waits_until_its_driver_could_have_found_the_heat(world):
    await lined_up(world, world.ann, world.bob, clock=30)
    [ping] = [call for call in world.calls() if world.ann.mention in call.content]
    await world.press(world.ann, "Drive", ping)
    [promised] = re.findall(r"<t:\d+:R>", ping.content)
    assert f"time runs out {promised}" in world.board().content
    await world.wait(135)
    assert [(await world.car(driver)).moves for driver in (world.ann, world.bob)] == [0, 0]
    assert (world.pings(world.ann), world.pings(world.bob)) == (1, 1)
    await world.wait(20)
    assert (await world.car(world.bob)).moves == 1


async def test_a_heat_ends_on_time_less_outages_with_its_cars_placed_by_the_last_full_round(world):
    heat = await lined_up(world, world.ann, world.bob, world.cat, clock=None, lasts=DAY)
    assert f"Race ends <t:{heat.ends_at}:R>" in world.board().content
    assert "Race ends" in answer(await world.press(world.ann, "My car")).content
    assert "Only a moderator" in await said(world, world.ann, "race pause")
    for driver, arrow in [(world.ann, KEEP), (world.bob, KEEP), (world.cat, RIGHT)] * 3:
        await world.press(driver, arrow)
    await world.press(world.ann, RIGHT)
    await world.restart(down_for=5 * HOUR)
    await world.wait(DAY - HOUR)
    assert f"Race ends <t:{heat.ends_at + 5 * HOUR}:R>" in world.board().content
    await world.wait(HOUR + MINUTE)
    assert "Cat wins!" in world.result().content
    assert stored_places(world) == await exported_places(world)
    assert stored_places(world)["Cat"] == 1


async def test_a_board_does_not_give_one_drivers_deadline_as_everyones(world):
    heat = await lined_up(world, world.ann, world.bob, clock=HOUR)
    async with edit_heat(world.bot.service, heat.id) as heat:
        heat.seats[1].turn.deadline += HOUR
    await world.slash(world.ann, "race board")
    assert f"the first clock runs out <t:{heat.seats[0].turn.deadline}:R>" in world.board().content


@pytest.mark.parametrize(("clock", "bobs_moves"), [(None, 0), (7 * DAY, 0), (None, 1)])
async def test_an_absent_driver_is_not_placed_at_a_heats_end(world, clock, bobs_moves):
    await lined_up(world, world.ann, world.bob, clock=clock, lasts=3 * DAY)
    for _ in range(bobs_moves):  # he takes the lead, and then stalls
        await world.press(world.ann, KEEP)
        await world.press(world.bob, RIGHT)
    await world.press(world.ann, KEEP)
    await world.wait(3 * DAY)
    assert "Ann wins!" in world.result().content and "Bob · ran out of" in world.result().content
    assert stored_places(world) == await exported_places(world) == {"Ann": 1, "Bob": 2}


@pytest.mark.parametrize("comes_back", [False, True])
async def test_an_absent_driver_costs_a_slow_heat_one_wait(world, comes_back):
    await lined_up(world, world.ann, world.bob, world.cat, clock=DAY, lasts=30 * DAY)
    await world.drive(world.ann, world.bob, moves=2)
    await world.wait(DAY - HOUR)
    assert "goes on without you" in world.calls()[-1].content
    await world.wait(HOUR + MINUTE)
    assert (await world.car(world.cat)).moves == 2
    if comes_back:
        await world.press(world.cat, "My car")
    await world.drive(world.ann, world.bob, moves=2)
    assert (await world.car(world.cat)).running == comes_back
    assert len((await world.heat()).awaited) == 2 + comes_back


@pytest.mark.parametrize("comes_back", [False, True])
async def test_one_missed_day_does_not_retire_someone_who_has_driven(world, comes_back):
    await lined_up(world, world.ann, world.bob, world.cat, clock=DAY, lasts=30 * DAY)
    await world.press(world.cat, KEEP)
    await world.drive(world.ann, world.bob, moves=4)
    for wait, moves in (DAY + MINUTE, 6), (DAY - HOUR, 2):
        await world.wait(wait)
        assert await world.drive(world.ann, world.bob, moves=moves) == moves
        assert (await world.car(world.cat)).running and len((await world.heat()).awaited) == 2
    if comes_back:
        await world.press(world.cat, "My car")
        await world.drive(world.ann, world.bob, moves=2)
        assert await world.to_move(world.cat)
        return
    for _ in range(4):
        await world.wait(DAY // 2)
        await world.drive(world.ann, world.bob, moves=2)
    assert (await world.car(world.cat)).running and len((await world.heat()).awaited) == 2


async def test_a_slow_heat_does_not_wait_again_once_the_others_are_home(world):
    await lined_up(world, world.ann, world.bob, world.cat, clock=DAY, lasts=30 * DAY)
    await world.press(world.cat, KEEP)
    await world.press(world.bob, KEEP)
    await world.drive(world.ann)
    await world.wait(DAY + MINUTE)
    await world.drive(world.ann)
    assert not await world.heat()


async def test_one_missed_day_does_not_retire_the_last_person_driving(world):
    await lined_up(world, world.ann, clock=DAY, lasts=30 * DAY)
    await world.drive(world.ann, moves=2)
    await world.wait(DAY + MINUTE)
    assert (await world.car(world.ann)).moves == 3 and await world.to_move(world.ann)


async def test_pressing_without_ever_moving_earns_no_place_at_the_limit(world):
    heat = await lined_up(world, world.ann, world.bob, clock=30, lasts=5 * MINUTE)
    while await world.heat():
        await world.press(world.ann, "My car")
        if await world.to_move(world.bob):
            await world.press(world.bob, KEEP)
        await world.wait(35)
    idle, keen = (await heats.load(world.bot.service.db, heat.id)).race.cars
    assert idle.moves > 2 and not idle.classified and keen.classified


@pytest.mark.parametrize(("clock", "minutes"), [(30, 11), (30, 9), (3 * DAY, 11), (None, 11)])
async def test_a_heat_whose_board_could_not_be_posted_has_no_result(world, clock, minutes):
    await world.deny("view_channel")
    heat = await lined_up(world, world.ann, world.bob, clock=clock, lasts=10 * MINUTE)
    await world.wait(minutes * MINUTE)
    await world.deny()
    await world.wait(2 * MINUTE)
    ended = await heats.load(world.bot.service.db, heat.id)
    assert ended.phase is Phase.ENDED and not any(seat.timeouts for seat in ended.seats)


async def test_a_moderators_pause_takes_no_time_from_a_heat(world):
    heat = await lined_up(world, world.ann, world.bob, clock=None, lasts=DAY)
    mod = world.member("Mod", manage_guild=True)
    await world.slash(mod, "race pause")
    paused_at = world.bot.service.now()
    await world.wait(2 * DAY)
    await world.slash(mod, "race resume")
    assert (await world.heat()).ends_at == heat.ends_at + world.bot.service.now() - paused_at


async def test_a_heat_that_is_kept_loses_no_move_and_goes_on_in_another_channel(world):
    async def keeps(*_):
        return True

    other = world.guild.create_text_channel("other")
    heat = await lined_up(world, world.ann, world.bob, clock=30)
    world.bot.service._plugs.append(outages.KEEPS_HEAT.plug(keeps))
    await world.bot.get_channel(world.channel.id).delete()
    await world.wait(10 * MINUTE)
    await outages.move(world.bot.service, heat.id, other.id)
    await world.restart()
    await world.wait(1)
    assert "Round 1" in world.board(other).content and len(world.calls(other)) == 2


async def test_a_big_lobby_fits_its_message_and_is_handed_over_at_the_start(world):
    async def takes(*_):
        return True

    await world.slash(world.ann, "race new")
    service, heat_id = world.bot.service, (await world.heat()).id
    async with edit_heat(service, heat_id) as heat:
        heat.places = 64
        heat.seats += [Seat(n, f"*{n}" * 16) for n in range(1, 31)]
        for _ in range(33):
            lobby._seat_computer(heat, "club")
    await world.slash(world.ann, "race board")
    board = world.board()
    assert "64/64" in board.content and board.content.endswith(" more.")
    assert "Start point" not in str(controls(board))
    service._plugs.append(lobby.TAKES_START.plug(takes))
    await world.press(world.ann, "Start")
    assert (await heats.load(service.db, heat_id)).phase is Phase.HANDED_OVER
    assert [post.content for post in world.posts()] == ["The Grand Prix has started."]


async def test_the_ninth_opens_the_same_race_in_a_thread_and_the_tenth_joins_it(world):
    await world.slash(world.ann, "race new", track="eight", preset="Live")
    for number in range(7):
        await world.press(world.member(f"D{number}"), "Join")
    for late in world.bob, world.cat, world.cat:
        await world.press(late, "Race in a thread", answer(await world.press(late, "Join")))
    [thread] = world.channel.threads
    full, second = await world.heat(), await world.heat(thread)
    assert second.names == ["Bob", "Cat"] and "Cat" in world.board(thread).content
    assert (second.track, second.rules, second.turn_clock) == (full.track, full.rules, 30)


async def test_a_thread_is_opened_once_however_often_it_is_asked_for(world):
    where = world.bot.chat, world.guild.id, world.channel.id
    message = await once.send(*where, Post("Heat 1"), "heat")
    assert await threads.open_thread(*where, message, "One") == message
    world.env.inject_error("POST", THREADS, status=400, code=threads.ALREADY_HAS_THREAD)
    assert await threads.open_thread(*where, message, "One") == message
    assert [thread.id for thread in world.channel.threads] == [message]


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [
        (403, 50013, "Create Public Threads"),
        (400, 160006, "close some"),
        (400, 200001, "AutoMod"),
        (429, 0, "in five minutes"),
    ],
)
async def test_a_refused_thread_gets_advice_and_can_be_tried_again(world, status, code, advice):
    await world.slash(world.cat, "race new")
    offer = answer(await world.slash(world.ann, "race new"))
    world.env.inject_error("POST", THREADS, status=status, code=code, times=1 + (code == 200001))
    assert advice in answer(await world.press(world.ann, "Race in a thread", offer)).content
    assert len(world.posts()) == 1
    await world.press(world.ann, "Race in a thread", offer)
    [thread] = world.channel.threads
    assert (await world.heat(thread)).names == ["Ann"]


async def test_a_long_rate_limit_on_threads_is_known_to_pass(world, monkeypatch):
    async def limited(*_, **__):
        raise discord.RateLimited(300)  # as discord.py does, without sending the request

    monkeypatch.setattr(world.bot.http, "start_thread_with_message", limited)
    with pytest.raises(threads.NoThread, match="in five minutes") as refused:
        await threads.open_thread(world.bot.chat, world.guild.id, world.channel.id, 1, "One")
    assert refused.value.passing


async def test_a_bot_that_deletes_every_message_sets_off_no_flood(world):
    await world.slash(world.cat, "race new")
    offer = answer(await world.slash(world.ann, "race new"))
    world.env.inject_error("POST", THREADS, status=404, code=10008, times=20)
    assert (
        "keeps deleting" in answer(await world.press(world.ann, "Race in a thread", offer)).content
    )
    assert sum("🧵" in post.content for post in world.posts()) == threads.MAX_POSTS


async def test_a_thread_is_archived_unless_that_is_refused_for_good(world):
    where = world.bot.chat, world.guild.id, world.channel.id
    thread = await threads.open_thread(*where, await once.send(*where, Post("1"), "heat"), "One")
    for status, code in (403, 50013), (404, 10003):
        world.env.inject_error("PATCH", f"/channels/{thread}", status=status, code=code)
        await threads.archive(world.bot.chat, thread)
    world.env.inject_error("PATCH", f"/channels/{thread}", status=503, code=0)
    with pytest.raises(discord.HTTPException):  # so that its deadline tries again
        await threads.archive(world.bot.chat, thread)
    assert not world.env.backend.channels[thread].thread_metadata.archived
    await threads.archive(world.bot.chat, thread)
    assert world.env.backend.channels[thread].thread_metadata.archived


async def test_why_threads_cannot_be_opened(world):
    def why(channel):
        return str(threads.why_not(world.bot.chat, world.guild.id, channel.id) or "")

    assert why(world.channel) == ""
    assert "text channel" in why(world.guild.create_voice_channel("pits"))
    await world.deny("create_public_threads")
    assert "**Create Public Threads**" in why(world.channel)
