"""Whatever Discord does to a board, the race goes on with exactly one."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.support.meanwhile import connection_lost, meanwhile
from tests.support.world import DAY, HOUR, KEEP, MINUTE, RIGHT, answer


def channel_requests(world, since):
    return [r.method for r in world.env.http_requests[since:] if r.path.endswith("/messages")]


async def test_a_deleted_board_comes_back_without_a_ping(world):
    await world.start_race(world.ann)
    await world.member("Mod", manage_messages=True).delete(world.board())
    await world.press(world.ann, RIGHT)
    assert (await world.car(world.ann)).moves == 1 and world.pings(world.ann) == 0


async def test_race_board_moves_the_board_to_the_bottom(world):
    await world.start_race(world.ann)
    await world.bob.send(world.channel, "go on")
    await world.slash(world.cat, "race board")
    assert [world.channel.last_message.id] == [post.id for post in world.posts()]


async def test_a_board_is_replaced_when_it_is_buried_and_not_for_its_age(world):
    await world.start_race(world.ann)
    old = world.board()
    await world.wait(2 * HOUR)
    for talk, kept in ((0, True), (7, True), (1, False)):
        for _ in range(talk):
            await world.bob.send(world.channel, "go on")
        await world.drive(world.ann, moves=1)
        assert (world.board().id == old.id) is kept
    assert world.pings(world.ann) == 1 and world.calls() == []


async def test_without_send_messages_the_board_is_edited_and_the_permission_named(world):
    await world.start_race(world.ann, world.bob)
    first, second = await world.in_seat_order(world.ann, world.bob)
    await world.wait(HOUR)
    for _ in range(8):
        await world.cat.send(world.channel, "go on")
    await world.deny("send_messages")
    assert "I need **Send Messages**" in (await world.press(first, RIGHT)).followups[0].content
    assert f"{second.mention} **to move**" in world.board().content and world.calls() == []
    assert "I need **Send Messages**" in answer(await world.press(second, RIGHT)).content
    assert not (await world.press(second, RIGHT)).followups  # once is enough
    await world.wait(HOUR)
    await world.deny()
    assert [first.mention in call.content for call in world.calls()] == [True]


async def test_a_press_mends_a_board_that_could_not_be_edited(world):
    await world.start_race(world.ann)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await world.ann.react(world.board(), RIGHT)
    assert "Round 1" in world.board().content
    assert "earlier round" in answer(await world.press(world.ann, RIGHT)).content
    assert "Round 2" in world.board().content


async def test_a_board_comes_back_however_often_it_was_asked_for(world):
    await world.start_race(world.ann)
    for _ in range(3):
        await world.slash(world.bob, "race board")
    await world.member("Mod", manage_messages=True).delete(world.board())
    assert world.board()


async def test_an_archived_thread_gets_a_fresh_board(world):
    await world.start_race(world.ann)
    old = world.board()
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await world.ann.react(old, RIGHT)
    assert world.board().id != old.id and "Round 2" in world.board().content


async def test_a_failed_answer_is_made_good_through_the_channel(world):
    await world.start_race(world.ann)
    world.env.inject_error("POST", "/interactions/*", status=503)
    await world.press(world.ann, RIGHT)
    assert "Round 2" in world.board().content


async def test_a_failed_send_is_tried_again_and_pings_once(world):
    await world.start_race(world.ann)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await world.wait(10 * MINUTE)
    assert len(world.calls()) == 1
    assert not await world.bot.service.db.run("SELECT 1 FROM deadlines WHERE kind = 'board'")


async def test_permissions_lost_and_given_back_cost_nobody_their_car(world):
    await world.start_race(world.ann, rules={"clock": "3600"})
    await world.deny("send_messages")
    before = len(world.env.http_requests)
    await world.wait(4 * HOUR + 10 * MINUTE)
    assert len(channel_requests(world, before)) < 25
    await world.deny()
    assert (await world.car(world.ann)).moves == 0
    assert (await world.heat()).seats[0].turn.ping_kind == "afresh"
    await world.press(world.ann, RIGHT)
    assert (await world.car(world.ann)).moves == 1


async def test_a_deleted_channel_ends_its_race(world):
    await world.start_race(world.ann)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert await world.heat() is None
    assert not await world.bot.service.db.run("SELECT 1 FROM deadlines")


async def test_a_channel_deleted_while_the_bot_was_down_ends_its_race(world):
    await world.start_race(world.ann)
    del world.env.backend.channels[world.channel.id]  # with no event
    await world.wait(5 * MINUTE)
    assert await world.heat() is None
    assert not await world.bot.service.db.run("SELECT 1 FROM deadlines")


async def test_a_driver_who_left_the_server_is_retired_at_their_reminder(world):
    await world.start_race(world.ann, world.bob, world.cat, rules={"clock": "0"})
    first, second, _ = await world.in_seat_order(world.ann, world.bob, world.cat)
    world.guild.remove_member(first)
    await world.wait(DAY + 10 * MINUTE)
    assert "retired" in world.board().content and world.pings(second) == 1
    await world.press(second, KEEP)


async def test_ending_takes_everyone_and_asks_first(world):
    await world.start_race(world.ann, world.bob, world.cat)
    outsider = answer(await world.slash(world.member("Dan"), "race end"))
    assert "moderator" in outsider.content and not outsider.components
    await world.press(world.ann, "No", answer(await world.slash(world.ann, "race end")))
    assert len(world.posts()) == 1
    await world.press(world.ann, "Yes", answer(await world.slash(world.ann, "race end")))
    ballot = world.posts()[-1]
    assert await world.heat()  # the host is just a driver now
    await world.press(world.bob, "Agree", ballot)
    await world.press(world.cat, "Agree", ballot)
    assert await world.heat() is None and world.boards() == []
    told = world.posts()[0].content
    assert "Ann" in told and "Bob" in told and "ended the race" in told


async def test_a_moderator_removes_a_driver_and_the_channel_is_told(world):
    await world.start_race(world.ann, world.bob, world.cat)
    mod = world.member("Mod", manage_messages=True)
    assert "Pick one" in answer(await world.slash(mod, "race kick", driver="Zed")).content
    [choice] = await mod.autocomplete(world.channel, "race kick", "driver", "bo")
    await world.press(
        mod, "Yes", answer(await world.slash(mod, "race kick", driver=choice["value"]))
    )
    assert world.posts()[-1].content == "Mod removed Bob from the race."
    assert not (await world.car(world.bob)).running


async def test_a_board_that_cannot_be_posted_floods_nobody(world):
    await world.slash(world.ann, "race notify", by="dm")
    await world.start_race(world.ann, rules={"clock": "60"})
    await world.deny("view_channel")
    before = len(world.env.http_requests)
    await world.wait(20 * MINUTE)
    assert len(world.ann.user.dm_channel.history()) == 0
    assert len(channel_requests(world, before)) < 12


async def test_a_closed_lobby_that_cannot_be_shown_is_given_up(world):
    await world.slash(world.ann, "race new")
    await world.deny("send_messages")
    await world.wait(6 * DAY)
    assert not await world.bot.service.db.run("SELECT 1 FROM deadlines")


async def test_something_that_deletes_every_board_starts_no_loop(world):
    await world.start_race(world.ann)
    cleaner, deleted = world.member("Cleaner", manage_messages=True), 0
    while world.boards() and deleted < 10:
        await cleaner.delete(world.board())
        deleted += 1
    assert deleted == 4
    await world.wait(2 * MINUTE)
    assert world.board() and world.pings(world.ann) == 1
    await cleaner.delete(world.board())
    await world.wait(10 * MINUTE)  # with no ping or move to bring it back
    assert world.board() and world.pings(world.ann) == 1


async def test_an_old_board_that_would_not_go_is_deleted_later(world):
    await world.start_race(world.ann)
    world.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    await world.slash(world.ann, "race board")
    assert len(world.boards()) == 2
    await world.wait(20)
    assert len(world.boards()) == 1


async def test_someone_who_vanished_from_a_race_with_no_clock_cannot_hold_it_open(world):
    await world.start_race(world.ann, world.bob, rules={"clock": "0"})
    absent, waiting = await world.in_seat_order(world.ann, world.bob)

    await world.wait(DAY)
    refused = answer(await world.slash(waiting, "race kick", driver=absent.name))
    assert "has missed a move" in refused.content
    await world.wait(2 * DAY)
    refused = answer(await world.slash(waiting, "race kick", driver=absent.name))
    assert "takes two people" in refused.content
    await world.press(waiting, "Yes", answer(await world.slash(waiting, "race end")))
    assert await world.heat() is None


async def test_a_long_outage_leaves_no_back_off_behind(world):
    await world.start_race(world.ann)
    await world.deny("send_messages")
    await world.wait(5 * HOUR)
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.deny()
    assert world.calls() == []
    await world.wait(20)
    assert len(world.calls()) == 1


async def test_a_button_from_a_lost_database_never_reaches_another_servers_race(world):
    await world.slash(world.ann, "race new")
    world.database = world.database.with_name("new.db")
    await world.restart()
    other = world.env.create_guild("Other")
    channel = other.create_text_channel("racing")
    await world.slash(world.member("Dan", other), "race new", channel)
    assert "no longer works" in answer(await world.press(world.bob, "Join")).content
    assert (await world.heat(channel)).names == ["Dan"]


async def test_a_driver_whom_an_old_releases_board_pinged_is_not_pinged_again(world):
    await world.start_race(world.ann, world.bob)
    first, second = await world.in_seat_order(world.ann, world.bob)
    await world.wait(HOUR)
    as_it_was = "json_set(json_remove(state, '$.pings', '$.losses'), '$.messaged', 0)"
    await world.bot.service.db.run(f"UPDATE boards SET state = {as_it_was}")
    await world.member("Mod", manage_messages=True).delete(*world.calls())
    await world.restart()
    await world.wait(HOUR)
    await world.press(first, RIGHT)
    assert (world.pings(first), world.pings(second), len(world.calls())) == (1, 1, 1)


def replays(world):
    return [post for post in world.posts() if "Replay" in post.content]


async def test_a_replay_that_may_have_arrived_is_not_repeated_while_history_is_hidden(world):
    async def hide_history_and_lose_the_answer():
        denied = discord.Permissions(read_message_history=True).value
        overwrite = Overwrite(world.bot.user.id, OverwriteType.MEMBER, deny=denied)
        world.env.backend.set_overwrite(world.channel.id, overwrite)
        await connection_lost()

    await world.start_race(world.ann)
    meanwhile(world, "POST", "Replay", hide_history_and_lose_the_answer)
    await world.drive(world.ann)
    await world.wait(30 * MINUTE)
    await world.deny()
    await world.wait(2 * HOUR)
    assert len(replays(world)) == 1


@pytest.mark.parametrize("fails_first", [False, True])
async def test_a_replay_is_posted_though_history_stays_hidden(world, fails_first):
    await world.start_race(world.ann)
    await world.deny("read_message_history", *["attach_files"] * fails_first)
    await world.drive(world.ann)
    if fails_first:
        await world.deny("read_message_history")
        await world.wait(2 * HOUR)
    assert len(replays(world)) == 1


@pytest.mark.parametrize("hidden_for", [45 * MINUTE, 2 * HOUR])
async def test_a_board_lost_unseen_comes_back_once_the_bot_may_look(world, hidden_for):
    await world.start_race(world.ann, world.bob)
    await world.wait(HOUR)  # past the ping, whose board would be missed at once
    await world.deny("read_message_history")
    await world.bot.close()
    world.env.backend.delete_message(world.channel.id, world.board().id)
    await world.env.restart_bot(world.new_bot())
    await world.wait(hidden_for)
    assert not world.boards()
    await world.deny()
    assert world.board()
