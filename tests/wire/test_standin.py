"""The stand-in is only worth anything if it refuses what Discord would."""

import aiohttp
import pytest

from tests.wire import openapi
from tests.wire.api import MESSAGES
from tests.wire.front import Call
from tests.wire.standin import Discord

HELLO = {"content": "hello"}


@pytest.fixture
async def discord():
    async with Discord() as discord, aiohttp.ClientSession() as session:

        async def call(method, path, body=None):
            url = f"http://127.0.0.1:{discord.port}/api/v10{path}"
            token = {"Authorization": f"Bot {discord.token}"}
            async with session.request(method, url, json=body, headers=token) as answer:
                discord.headers = answer.headers
                code = (await answer.json())["code"] if answer.status >= 400 else None
                return code or answer.status

        discord.call, discord.here = call, discord.channel(discord.server())
        discord.clock.now = lambda now=discord.clock.now(): now + discord.clock.skipped  # noqa: B008
        yield discord


def pressed(discord):
    press = discord.press(discord.user("Ann"), discord.post(discord.here, HELLO, {}), "x")
    return press, f"/interactions/{press.id}/{press.token}/callback"


async def test_an_interaction_takes_one_first_answer_within_three_seconds(discord):
    press, path = pressed(discord)
    assert [await discord.call("POST", path, {"type": 6}) for _ in range(2)] == [200, 40060]
    assert press.answered_at > press.sent_at
    press, path = pressed(discord)
    press.sent_at -= 3
    assert await discord.call("POST", path, {"type": 6}) == 10062
    assert press.late


async def test_rate_limits(discord):
    path = f"/channels/{discord.here.id}/messages"
    assert [await discord.call("POST", path, HELLO) for _ in range(6)] == [200] * 5 + [429]
    assert discord.headers["X-RateLimit-Remaining"] == "0"
    reaction = f"{path}/{next(iter(discord.here.messages))}/reactions/x/@me"
    assert [await discord.call("PUT", reaction) for _ in range(2)] == [204, 429]
    discord.clock.jump(5)
    assert [await discord.call("GET", "/users/@me") for _ in range(51)] == [200] * 50 + [429]
    assert await discord.call("POST", pressed(discord)[1], {"type": 6}) == 200


async def test_a_nonce_removes_duplicates_for_a_while(discord):
    path, once = f"/channels/{discord.here.id}/messages", {"nonce": "1", "enforce_nonce": True}
    for wait, messages in ((0, 1), (60, 1), (300, 2)):
        discord.clock.jump(wait)
        await discord.call("POST", path, HELLO | once)
        assert len(discord.here.messages) == messages
    discord.delete(next(reversed(discord.here.messages.values())))
    assert await discord.call("POST", path, HELLO | once) == 10008


async def test_a_message_has_one_thread_and_a_thread_may_be_refused(discord):
    first, second = (discord.post(discord.here, HELLO, {}).id for _ in range(2))

    async def open_from(message, name):
        path = f"/channels/{discord.here.id}/messages/{message}/threads"
        return await discord.call("POST", path, {"name": name})

    discord.most_threads, discord.blocked_words = 1, ["Oval"]
    assert [await open_from(first, name) for name in ("Oval", "A", "A")] == [200001, 200, 160004]
    assert await open_from(second, "B") == 160006
    assert await discord.call("PATCH", f"/channels/{first}", {"archived": True}) == 200
    assert await open_from(second, "B") == 200


async def test_archived_threads_and_old_messages(discord):
    thread = discord.channel(discord.here.server, discord.here)
    path = f"/channels/{thread.id}/messages"
    message = f"{path}/{discord.post(thread, HELLO, {}).id}"
    discord.change(thread, archived=True, locked=True)
    assert await discord.call("PATCH", message, HELLO) == 50083
    assert await discord.call("POST", path, HELLO) == 160005
    discord.change(thread, locked=False)
    assert await discord.call("POST", path, HELLO) == 200
    discord.clock.jump(3601)
    assert [await discord.call("PATCH", message, HELLO) for _ in range(2)] == [200, 30046]


@pytest.mark.skipif(not openapi.PATH, reason="DISCORD_OPENAPI is not set")
def test_a_request_that_departs_from_the_description_is_noticed():
    def sent(label):
        row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "x", "label": label}]}
        return [Call("POST", MESSAGES, {}, {}, {"components": [row]}, {}, 0)]

    assert not openapi.departures(sent("x" * 80))
    assert openapi.departures(sent("x" * 81))
