"""What Discord charges for, and the places where it behaves unlike an ordinary channel."""

import asyncio
import signal

import pytest
import pytest_asyncio
from discord import Permissions

from bot.chat.access import PERMISSION_NAMES
from bot.chat.chatter import BURYING
from bot.driving.chat.pad import ARROWS
from tests.wire.api import CALLBACK, MESSAGES, ONE_MESSAGE, REACTION
from tests.wire.front import Fault
from tests.wire.model import BOT, NEWS, NEWS_THREAD, PRIVATE_THREAD, VOICE
from tests.wire.players import boards, pings, sight
from tests.wire.scene import staged
from tests.wire.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

SYNC = "/applications/{application_id}/commands"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scene(tmp_path_factory):
    async with staged(tmp_path_factory.mktemp("wire")) as scene:
        yield scene
        assert not await scene.history()


def limited(scene, table, since=0):
    """The requests in a table's channel that count against Discord's limits."""
    calls = scene.front.calls[since:]
    return [(c.method, c.path) for c in calls if c.at.get("channel_id") == str(table.channel.id)]


async def seeded(table):
    await until(lambda: len(table.board.reactions) == len(ARROWS), "the arrows")


async def words(scene, table, command, **values):
    return (await scene.ask(table, command, **values)).replies[0].content


async def test_a_ping_outlives_the_moves_of_others_and_is_all_that_a_move_costs(scene):
    table, notified = await scene.race(preset="Play-by-post"), scene.discord.notified
    ann, bob = table.users
    await seeded(table)
    board = table.board
    await scene.skip_until(lambda: len(pings(table.channel)) == 2)
    await scene.said(table.move(ann).press)
    await scene.settle(table)
    assert [ping.mentions for ping in pings(table.channel)] == [{bob.id}]
    assert (notified[ann.id], notified[bob.id]) == (1, 1)

    scene.discord.clock.jump(2 * 3600)
    await scene.bot.wait_until_online()
    since = len(scene.front.calls)
    await scene.said(table.move(bob).press)
    await scene.settle(table)
    assert limited(scene, table, since) == [("POST", MESSAGES), ("DELETE", ONE_MESSAGE)]
    assert table.board is board and (notified[ann.id], notified[bob.id]) == (2, 1)


async def test_arrows_are_seeded_once_though_a_move_comes_as_the_last_goes_on(scene):
    table = await scene.race()
    driver = scene.driver(table)
    last = scene.front.once(
        lambda call: (
            call.at.get("emoji_name") == ARROWS[-2]
            and call.at["channel_id"] == str(table.channel.id)
        ),
        None,
    )
    await until(lambda: last)
    scene.front.once(lambda call: call.path == CALLBACK, Fault(500))  # a second's wait
    press = table.move(driver).press
    await scene.said(press)
    await scene.settle(table)
    await asyncio.sleep(0.6)
    assert limited(scene, table).count(("PUT", REACTION + "/@me")) == len(ARROWS)


async def test_a_second_thread_follows_the_first_and_is_of_its_channels_kind(scene):
    table = await scene.race(kind=NEWS)
    for user in table.users:
        asked = await scene.said(scene.discord.command(user, table.channel, "race new"))
        [offer] = asked.replies
        await scene.said(scene.discord.press(user, offer, offer.controls[0]["custom_id"]))
        threads = scene.discord.threads(table.channel)
        assert f"<#{threads[-1].id}>" in offer.content
    assert [thread.kind for thread in threads] == [NEWS_THREAD] * 2


async def test_a_private_thread_or_a_voice_chat_says_what_it_needs_before_the_race(scene):
    private = scene.table(parent=scene.table().channel, kind=PRIVATE_THREAD, joined=False)
    assert f"<@{BOT}>" in await words(scene, private, "race new")
    scene.discord.change(private.channel, joined=True)
    assert (await scene.ask(private, "race new")).replies[0].control("join:")

    voice = scene.table(kind=VOICE, denied=Permissions(connect=True).value)
    assert f"**{PERMISSION_NAMES['connect']!s}**" in await words(scene, voice, "race new")
    scene.discord.change(voice.channel, denied=0)
    assert (await scene.ask(voice, "race new")).replies[0].control("join:")


async def test_a_race_in_an_archived_thread_is_replayed_over_a_slow_line(scene):
    lounge = scene.table()
    table, cat = await scene.race(parent=lounge.channel), scene.discord.user("Cat")
    number = sight(table.board)[0]
    refused = scene.front.once(
        lambda call: ".gif" in str(call.files), Fault(403)
    )  # as when a permission has gone for a while
    await scene.finish(table)
    await scene.skip_until(lambda: refused, step=1)
    await scene.settle(table, seconds=100)
    scene.discord.change(table.channel, archived=True)

    typing = scene.discord.command(cat, lounge.channel, "race replay", typing="race", race="")
    [choice] = (await scene.said(typing)).data["choices"]
    scene.front.uplink = 500
    for command, name in ("race replay", "gif"), ("race export", "json"):
        asked = scene.discord.command(cat, lounge.channel, command, race=choice["name"])
        await until(lambda asked=asked: asked.replies or asked.late)
        assert not asked.late
        assert asked.replies[0].attachments[0]["filename"] == f"race-{number}.{name}"
    scene.front.uplink = float("inf")


async def test_what_befell_boards_while_the_bot_was_down_is_found_out(scene):
    deleted, buried, soiled, quiet = tables = [await scene.race() for _ in range(4)]
    hidden = await scene.race(parent=scene.table().channel)
    await scene.skip_until(lambda: all(pings(table.channel) for table in [*tables, hidden]))
    await scene.settle(hidden)
    for table in tables:
        await seeded(table)
        await scene.settle(table)
    for _ in range(600):  # until the bot has noted that the arrows are on
        if not await scene.owed("board"):
            break
        await asyncio.sleep(0.05)
    before = [table.board for table in tables]
    await scene.bot.stop(signal.SIGKILL)
    scene.discord.delete(deleted.board)
    scene.discord.react(soiled.users[0], soiled.board, ARROWS[0])
    for _ in range(BURYING):
        scene.discord.say(buried.users[0], buried.channel)
    # Out of the cache, a thread's empty history cannot be known for a lost permission.
    scene.discord.change(hidden.channel.parent, denied=Permissions(read_message_history=True).value)
    scene.discord.change(hidden.channel, archived=True)
    since = len(scene.front.calls)
    await scene.restart()
    await scene.skip_until(lambda: boards(deleted.channel), step=1)
    await until(lambda: all(limited(scene, table, since) for table in tables))
    assert limited(scene, quiet, since) == [("GET", MESSAGES)]
    for table in tables:
        table.move(scene.driver(table))
        await until(lambda table=table: sight(table.board)[2] == 1)
    assert [table.board in before for table in tables] == [False, False, False, True]
    await until(lambda: len(limited(scene, hidden, since)) >= 2)
    assert limited(scene, hidden, since)[:2] == [("GET", MESSAGES), ("GET", ONE_MESSAGE)]
    assert len(boards(hidden.channel)) == 1


async def test_commands_that_discord_would_not_take_are_offered_again(scene):
    await scene.bot.stop()
    scene.discord.commands, meddle = [], scene.front.meddle
    scene.front.meddle = lambda call: Fault(503) if call.path == SYNC else None
    logins = scene.discord.gateway.logins
    await scene.restart(online=False)
    await until(lambda: scene.discord.gateway.logins > logins)
    await scene.skip_until(lambda: scene.front.answers["PUT", SYNC, 503, 0] >= 3)
    status, output = await scene.bot.run("health")
    assert status == 1 and "no commands" in output
    scene.front.meddle = meddle
    await scene.skip_until(lambda: scene.bot.online)
    assert scene.discord.commands
