"""Discord's rarer refusals, each of which must cost the players nothing."""

import random
import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio
from discord import Permissions

from bot.chat.access import PERMISSION_NAMES
from tests.wire.api import MESSAGES, OLD, OLD_EDITS_EVERY, ONE_MESSAGE
from tests.wire.facts import look_up
from tests.wire.front import RESET, Fault, request
from tests.wire.players import Field, boards, pings, sight
from tests.wire.scene import staged
from tests.wire.series import STANDINGS, posted
from tests.wire.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

THREADS = ONE_MESSAGE + "/threads"
NO_THREADS = Permissions(create_public_threads=True).value
NEEDS_PERMISSION = f"**{PERMISSION_NAMES['create_public_threads']!s}**"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scene(tmp_path_factory):
    async with staged(tmp_path_factory.mktemp("wire")) as scene:
        yield scene
        assert not await scene.history()


async def test_a_404_that_is_not_for_the_channel_does_not_end_a_grand_prix(scene):
    table, discord = await scene.race("gp new"), scene.discord
    standings = request("POST", MESSAGES, table, "standings.png")
    delete = Fault(RESET, True, lambda: discord.delete(posted(table.channel, STANDINGS)[0]))
    scene.front.once(standings, delete)
    other_404 = scene.front.once(standings, Fault(404))
    await scene.finish(table)
    await scene.skip_until(lambda: scene.front.answers["POST", MESSAGES, 404, 10008], step=2)
    await scene.skip_until(lambda: table.board)  # the second race
    status = "SELECT status FROM series WHERE channel = ?"
    assert other_404 and look_up(scene.bot, status, table.channel.id) == [("live",)]
    assert not posted(table.channel, STANDINGS)
    await scene.settle(table, seconds=100)


async def test_a_ballot_too_old_to_edit_is_replaced(scene):
    table, discord = scene.table(), scene.discord
    ann, bob, cat = table.users = [discord.user(name) for name in ("Ann", "Bob", "Cat")]
    assert await table.play(lambda: table.board and sight(table.board), 60)

    def ballots():
        return [message for message in table.channel.messages.values() if message.control("vote:")]

    async def vote(user):
        [question] = (await scene.said(discord.command(user, table.channel, "race end"))).replies
        discord.press(user, question, question.control("vote:"))

    await vote(ann)
    [old] = await until(ballots)
    assert old.mentions == {bob.id, cat.id}
    old.created -= OLD
    discord.old_edits[table.channel.id] = discord.clock.now() + OLD_EDITS_EVERY
    await vote(bob)
    [new] = await until(lambda: old not in ballots() and ballots())
    assert scene.front.answers["PATCH", ONE_MESSAGE, 429, 30046] == 1
    assert new.mentions == {cat.id} and bob.name in new.content
    await scene.said(discord.press(cat, new, new.control("vote:")))
    await until(lambda: not ballots() and not table.board)


async def test_a_challenge_too_old_to_edit_is_mended_as_the_cap_lifts(scene):
    discord, table = scene.discord, scene.table()
    await scene.ask(table, "race trial", track="Oval", open_for="1")
    [post] = await until(lambda: list(table.channel.messages.values()))
    await until(lambda: look_up(scene.bot, "SELECT 1 FROM trials WHERE message = ?", post.id))
    post.created -= OLD
    lifts = discord.old_edits[table.channel.id] = discord.clock.now() + 310
    await scene.ask(table, "settings server", language="en")  # which has every post redrawn
    await scene.skip_until(lambda: discord.old_edits[table.channel.id] > lifts, step=10)
    assert discord.old_edits[table.channel.id] - OLD_EDITS_EVERY - lifts < 120


async def thread_offer(scene):
    """A channel that has a race, and a way to press the thread that it offers for another."""
    table, dan = await scene.race(), scene.discord.user("Dan", admin=True)
    asked = await scene.said(scene.discord.command(dan, table.channel, "race new", track="Oval"))
    [offer] = asked.replies

    async def press():
        pressed = await scene.said(scene.discord.press(dan, offer, offer.control("thread:")))
        return pressed.replies[-1]

    return table.channel, press


@pytest.mark.parametrize(
    ("cause", "code", "advice"),
    [
        ({"most_threads": 0}, 160006, "too many open threads"),
        ({"blocked_words": [""]}, 200001, "AutoMod"),
        ({"denied": NO_THREADS}, 50013, NEEDS_PERMISSION),  # and the bot has yet to hear of it
    ],
)
async def test_a_refused_thread_gets_advice_that_works(scene, monkeypatch, cause, code, advice):
    channel, press = await thread_offer(scene)
    [(name, value)] = cause.items()
    with monkeypatch.context() as patch:
        patch.setattr(channel if name == "denied" else scene.discord, name, value)
        answer = await press()
    assert answer.private and advice in answer.content
    assert any(key[1] == THREADS and key[3] == code for key in scene.front.answers)
    assert all(message.controls for message in channel.messages.values())  # no line is left over

    answer = await press()
    [thread] = scene.discord.threads(channel)
    assert f"<#{thread.id}>" in answer.content
    await until(lambda: boards(thread))


async def test_a_thread_whose_name_is_blocked_gets_a_plain_one(scene, monkeypatch):
    channel, press = await thread_offer(scene)
    monkeypatch.setattr(scene.discord, "blocked_words", ["Oval"])
    await press()
    [thread] = scene.discord.threads(channel)
    await until(lambda: boards(thread))


async def test_heats_that_are_refused_threads_say_why_and_race_in_the_channel(scene, monkeypatch):
    monkeypatch.setattr(scene.discord, "most_threads", 0)
    table = scene.table()
    field = Field(scene.bot, table.channel, table.users, random.Random(1), "gp new", track="Oval")
    field.computers, field.patience = 7, 10
    assert await field.play(lambda: field.board and sight(field.board), 60)
    said = [message.content for message in field.channel.messages.values()]
    assert sum("too many open threads" in text for text in said) == 1
    assert not any(text.startswith("🧵") for text in said)


async def test_my_car_on_a_board_that_is_behind_stays_private_and_mends_the_board(scene):
    table = await scene.race()
    await scene.skip_until(lambda: pings(table.channel))  # so that no other update is to come
    await scene.settle(table)
    board, driver, since = table.board, scene.driver(table), len(scene.bot.log)
    heat, _, played = sight(board)
    scene.front.once(request("PATCH", ONE_MESSAGE, table), Fault(503))
    table.move(driver, by_reaction=True)
    await until(lambda: "was not brought up to date" in scene.bot.log[since:])
    with closing(sqlite3.connect(scene.bot.database, timeout=30)) as database, database:
        database.execute("DELETE FROM deadlines WHERE subject = ?", [heat])  # only a press can help
    assert sight(board)[2] == played

    pressed = await scene.said(scene.discord.press(driver, board, board.control("car:")))
    await scene.settle(table)
    assert sight(table.board)[2] == played + 1 and table.board.files == ["board.png"]
    assert {(it.private, *it.files) for it in pressed.replies} == {(True, "my-car.png")}
