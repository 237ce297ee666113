"""A fault aimed at each moment where something could be lost, repeated or misreported."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest
import pytest_asyncio
from discord import Permissions

from bot.chat.chatter import BURYING
from bot.chat.reply import NOT_SAVED, PART_SAVED
from tests.wire import disk
from tests.wire.api import CALLBACK, DEFERRED_UPDATE, MESSAGES, ONE_MESSAGE, WEBHOOK
from tests.wire.facts import look_up
from tests.wire.front import RESET, Fault, request
from tests.wire.players import boards, pings, sight
from tests.wire.scene import staged
from tests.wire.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

UNSEEN = Permissions(view_channel=True).value
NO_HISTORY = Permissions(read_message_history=True).value


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scene(tmp_path_factory):
    async with staged(tmp_path_factory.mktemp("wire")) as scene:
        yield scene
        assert not await scene.history()


def bury(scene, table):
    """So that the next update, which the first ping brings, is a fresh board."""
    for _ in range(BURYING):
        scene.discord.say(table.users[0], table.channel)


async def logged(scene, text, since):
    await scene.skip_until(lambda: text in scene.bot.log[since:], step=1)


async def test_a_board_sent_but_not_recorded_is_found_after_a_kill(scene):
    table = await scene.race()
    bury(scene, table)
    sent = scene.front.once(request("POST", MESSAGES, table), Fault(RESET, True, scene.bot.kill))
    await scene.skip_until(lambda: sent)
    _, fresh = boards(table.channel)
    await scene.restart()
    await scene.settle(table)
    assert boards(table.channel) == [fresh]


async def test_a_ping_sent_but_not_recorded_is_found_after_a_kill(scene):
    table = await scene.race()
    driver = scene.driver(table)
    sent = scene.front.once(request("POST", MESSAGES, table), Fault(RESET, True, scene.bot.kill))
    await scene.skip_until(lambda: sent)
    [ping] = pings(table.channel)
    await scene.restart()
    await scene.settle(table)
    await scene.said(table.move(driver).press)
    await until(lambda: ping not in pings(table.channel))
    assert scene.discord.notified[driver.id] == 1


async def test_an_old_board_that_would_not_go_is_not_forgotten(scene):
    table, since = await scene.race(), len(scene.bot.log)
    scene.front.once(request("DELETE", ONE_MESSAGE, table), Fault(503))
    await scene.ask(table, "race board")
    await logged(scene, "503 Service", since)
    await scene.ask(table, "race board")
    await scene.settle(table, seconds=200)


@pytest.mark.parametrize(("lost", "fault"), [(UNSEEN, None), (NO_HISTORY, Fault(RESET))])
async def test_a_board_that_arrived_unseen_is_neither_forgotten_nor_trusted(scene, lost, fault):
    table = await scene.race()
    bury(scene, table)
    hide = Fault(RESET, True, lambda: scene.discord.change(table.channel, denied=lost))
    sent = scene.front.once(request("POST", MESSAGES, table), hide)
    await scene.skip_until(lambda: sent)
    press = table.move(scene.driver(table)).press
    await until(lambda: press.answered_at)
    scene.discord.nonces.clear()
    tried = scene.front.once(request("POST", MESSAGES, table), fault)
    await scene.skip_until(lambda: tried)
    scene.discord.change(table.channel, denied=0)
    await scene.settle(table, seconds=200)


async def test_an_old_board_goes_once_the_channel_can_be_seen_again(scene):
    table = await scene.race()
    scene.discord.change(table.channel, denied=UNSEEN)
    refused = scene.front.once(request("DELETE", ONE_MESSAGE, table), None)
    await scene.ask(table, "race board")
    await until(lambda: refused)
    scene.discord.change(table.channel, denied=0)
    await scene.settle(table, seconds=30)


async def test_a_board_deleted_while_the_disk_is_full_comes_back(scene):
    table = await scene.race()
    await scene.skip_until(lambda: pings(table.channel))  # so that no other update is to come
    await scene.settle(table)
    since = len(scene.bot.log)
    with disk.full(scene.bot):
        scene.discord.delete(table.board)
        await logged(scene, "disk", since)
    await scene.settle(table, seconds=100)


async def test_an_upload_that_is_retried_arrives_whole_and_once(scene):
    table = await scene.race()
    first = table.board
    bury(scene, table)
    for fault in (Fault(429), Fault(502, after=True), Fault(500)):
        scene.front.once(request("POST", MESSAGES, table), fault)
    await scene.skip_until(lambda: table.board is not first)
    await scene.settle(table, seconds=100)
    assert not scene.front.complaints


async def test_a_thread_is_reopened_and_a_locked_one_is_caught_up_when_unlocked(scene):
    table = await scene.race(parent=scene.table().channel)
    scene.discord.change(table.channel, archived=True)
    await scene.skip_until(lambda: not table.channel.archived)
    await scene.settle(table, seconds=30)
    await scene.said(table.move(scene.driver(table)).press)
    scene.discord.change(table.channel, archived=True, locked=True)
    await scene.skip_until(lambda: scene.front.answers["POST", MESSAGES, 403, 160005] >= 3, 10)
    scene.discord.change(table.channel, locked=False)
    await scene.settle(table, seconds=10)


async def test_an_old_board_left_in_an_archived_thread_does_not_hold_up_the_next(scene):
    table = await scene.race(parent=scene.table().channel)
    bury(scene, table)
    archive = Fault(503, then=lambda: scene.discord.change(table.channel, archived=True))
    failed = scene.front.once(request("DELETE", ONE_MESSAGE, table), archive)
    await scene.skip_until(lambda: failed)
    press = table.move(scene.driver(table)).press
    await until(lambda: press.answered_at)
    await scene.skip_until(lambda: not table.channel.archived)
    await scene.settle(table, seconds=200)


async def test_an_edit_that_is_rationed_becomes_a_fresh_board(scene):
    table = await scene.race()
    first, driver = await until(lambda: table.board.reactions and table.board), scene.driver(table)
    first.created -= 3600  # older than the bot thinks, as if its clock were slow
    scene.discord.old_edits[table.channel.id] = scene.discord.clock.now() + 600
    table.move(driver, by_reaction=True)
    await until(lambda: table.board is not first, "a fresh board", 20)
    assert scene.front.answers["PATCH", ONE_MESSAGE, 429, 30046] == 1


@pytest.mark.parametrize("fault", [Fault(RESET), Fault(RESET, True), Fault(502, True)])
async def test_a_move_that_is_not_stored_is_reported_whatever_befalls_the_answer(scene, fault):
    table = await scene.race()
    before = sight(table.board)
    with disk.full(scene.bot):
        scene.front.once(request("POST", CALLBACK, table), fault)
        press = table.move(scene.driver(table)).press
        await scene.skip_until(lambda: press.replies, step=1)
    assert {message.content for message in press.replies} == {str(NOT_SAVED)}
    await logged(scene, f"race {before[0]}: a request was not stored", 0)
    await scene.settle(table, seconds=100)
    assert sight(table.board) == before


async def test_a_locked_database_is_reported_though_the_deferral_was_not_confirmed(scene):
    table = await scene.race()
    deferral = request("POST", CALLBACK, table, f"'type': {DEFERRED_UPDATE}")
    lost = scene.front.once(deferral, Fault(RESET, after=True))
    scene.front.once(request("POST", WEBHOOK, table), Fault(RESET))
    with disk.locked(scene.bot):
        press = table.move(scene.driver(table)).press
        await scene.skip_until(lambda: press.replies or press.late, step=1)
    assert lost
    assert [message.content for message in press.replies] == [str(NOT_SAVED)]


async def test_a_failure_after_a_commit_is_not_reported_as_nothing_changed(scene):
    table = await scene.race()
    with closing(sqlite3.connect(scene.bot.database, isolation_level=None, timeout=30)) as other:
        other.execute("CREATE TRIGGER no BEFORE UPDATE ON heats BEGIN SELECT raise(ABORT, ''); END")
        driver = scene.driver(table)  # whose going away moves the race on
        asked = await scene.said(scene.discord.command(driver, table.channel, "race away", days=2))
        other.execute("DROP TRIGGER no")
        assert other.execute("DELETE FROM players WHERE away_until RETURNING 1").fetchall()
    assert asked.replies[0].content == str(PART_SAVED)


async def test_a_direct_message_is_not_repeated_while_nothing_can_be_stored(scene):
    table = await scene.race()
    driver = scene.driver(table)
    await scene.said(scene.discord.command(driver, table.channel, "race notify", by="dm"))
    with closing(sqlite3.connect(scene.bot.database, isolation_level=None, timeout=30)) as other:
        other.execute(
            "CREATE TRIGGER no BEFORE INSERT ON boards BEGIN SELECT raise(ABORT, ''); END"
        )
        for _ in range(12):
            await scene.discord.skip(30)
            await asyncio.sleep(0.02)
        other.execute("DROP TRIGGER no")
    channels = scene.discord.channels
    await scene.skip_until(lambda: driver.id in channels and channels[driver.id].messages)
    await scene.settle(table, seconds=1000)
    assert len(scene.discord.channels[driver.id].messages) == 1


async def test_a_replay_or_standings_sent_just_before_a_kill_is_not_sent_again(scene):
    table, sayings = await scene.race("gp new"), ("standings.png", ".gif")
    kill = Fault(RESET, True, scene.bot.kill)
    caught = [scene.front.once(request("POST", MESSAGES, table, text), kill) for text in sayings]
    scene.front.once(request("POST", MESSAGES, table, ".gif"), Fault(503))
    await scene.finish(table)
    await until(lambda: any(caught))
    await scene.restart(online=False)  # the other post may be the first thing that it does
    await scene.skip_until(lambda: all(caught), step=1)
    await scene.restart()
    await scene.skip_until(lambda: table.board)  # the next race
    await scene.settle(table, seconds=100)
    said = ["".join(message.files) for message in table.channel.messages.values()]
    assert all(caught)
    assert "ERROR bot." not in scene.bot.log
    assert [sum(text in files for files in said) for text in sayings] == [1, 1]


@pytest.mark.parametrize("failure", [502, RESET])
async def test_a_lobby_that_seemed_not_to_arrive_is_not_taken_for_a_placeholder(scene, failure):
    table = scene.table()
    long_enough_to_defer = partial(scene.discord.clock.jump, 2)
    lobby = request("POST", CALLBACK, table, "join:")
    caught = scene.front.once(lobby, Fault(failure, True, long_enough_to_defer))
    asked = await scene.ask(table, "race new")
    await scene.settle(table, seconds=100)
    assert caught and boards(table.channel) == [asked.original]


async def test_a_send_is_not_repeated_blindly_once_its_nonce_has_lapsed(scene):
    """discord.py repeats a request after a 500, however long the machine has slept since."""
    table = scene.table()
    caught = scene.front.once(request("POST", MESSAGES, table), Fault(500, after=True))
    scene.discord.command(table.users[0], table.channel, "race trial", track="Oval")
    await until(lambda: caught)
    await asyncio.sleep(0.3)
    scene.discord.clock.jump(600)
    shown = "SELECT 1 FROM trials WHERE channel = ? AND message"
    await scene.skip_until(lambda: look_up(scene.bot, shown, table.channel.id))
    assert len(table.channel.messages) == 1
