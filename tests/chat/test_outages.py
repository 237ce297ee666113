"""When Discord fails, nobody loses time by it, and what is owed follows as soon as it answers."""

import asyncio

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.chat.requests import reach
from bot.core.tasks import Tasks
from bot.races.model.heat import Phase
from tests.support import grand_prix as gp
from tests.support.world import HOUR, MINUTE, controls


def is_up_to_date(heat, board):
    pad = f"move:{heat.id}:{heat.race.round}:{heat.race.played}:"
    return any(control["custom_id"].startswith(pad) for control in controls(board))


@pytest.mark.parametrize("failing", ["*", "/channels/*"])
async def test_a_board_is_mended_within_two_minutes_of_a_long_outage(world, failing):
    await world.start_race(world.ann, world.bob)
    driver, arrow = await world.to_move(world.ann, world.bob)
    world.env.inject_error("*", failing, status=503, times=None)
    await driver.react(world.board(), arrow)
    await world.wait(65 * MINUTE)
    assert not is_up_to_date(await world.heat(), world.board())
    world.env.backend.faults.clear()
    await world.wait(90)
    assert is_up_to_date(await world.heat(), world.board())


@pytest.mark.parametrize(("failing", "minutes"), [("*", 65), ("/channels/*", 0)])
async def test_only_a_discord_that_answers_nothing_is_an_outage(world, failing, minutes):
    await world.start_race(world.ann, world.bob)
    service, (driver, arrow) = world.bot.service, await world.to_move(world.ann, world.bob)
    began = service.now()
    world.env.inject_error("*", failing, status=503, times=None)
    await driver.react(world.board(), arrow)
    await world.wait(65 * MINUTE)
    world.env.backend.faults.clear()
    await world.wait(MINUTE)
    await world.restart()  # which must not forget it
    assert world.bot.service.outages.lost(began, service.now()) // MINUTE == minutes
    assert (await world.heat()).phase is Phase.RUNNING


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (429, 0)])
async def test_a_refusal_is_not_retried_every_minute(world, status, code):
    await world.start_race(world.ann, world.bob)
    driver, arrow = await world.to_move(world.ann, world.bob)
    for method in "POST", "PATCH":
        world.env.inject_error(method, "/channels/*", status=status, code=code, times=None)
    before = len(world.env.http_requests)
    await driver.react(world.board(), arrow)
    await world.wait(3 * HOUR)
    assert len(world.env.http_requests) - before < 40


async def test_an_event_is_stored_within_two_minutes_of_the_database_recovering(world):
    await world.slash(world.ann, "race new")
    await world.bot.service.db.run("PRAGMA query_only = ON")
    await world.posts()[-1].delete()
    await world.wait(5 * MINUTE)
    assert not world.posts()
    await world.bot.service.db.run("PRAGMA query_only = OFF")
    await world.wait(90)
    assert world.posts()


async def test_a_lost_gateway_is_tried_every_two_minutes_but_within_the_logins_of_a_day(world):
    world.bot._reconnect = True  # as connecting would set it
    shard = discord.shard.Shard(None, world.bot, print)
    waits = [shard._backoff.delay() for _ in range(1000)]
    assert max(waits) < 2 * MINUTE and sum(waits) > 24 * HOUR


@pytest.mark.parametrize("trouble", ["silence", "a ban", "a proxy's page"])
async def test_an_outage_of_any_kind_is_noticed_and_so_is_its_end(trouble, monkeypatch):
    """With discord.py's own requests, which simcord replaces."""
    over, changes, tasks = asyncio.Event(), asyncio.Queue(), Tasks()
    first_page = iter([b""])

    async def answer(request):
        if trouble == "silence" and not over.is_set():
            await asyncio.Future()
        if over.is_set():
            return web.json_response({})
        if trouble == "a ban":
            return web.Response(status=429, text="error code: 1015")
        return web.Response(status=503, body=next(first_page, "désolé".encode("latin-1")))

    monkeypatch.setattr(reach, "ASK_EVERY", 0.01)
    monkeypatch.setattr(reach, "SILENCE", 0.05)
    watch, http = reach.Reach(tasks), discord.http.HTTPClient(asyncio.get_running_loop())
    watch.watch(http, lambda: changes.put(watch.answering))
    async with asyncio.timeout(30), RawTestServer(answer) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("/api")))
        try:
            with pytest.raises((discord.HTTPException, TimeoutError)):
                await http.static_login("token")
            assert await changes.get() is False
            over.set()
            assert await changes.get() is True
        finally:
            await tasks.close()
            await http.close()


async def test_standings_that_were_refused_come_as_soon_as_they_are_allowed(world):
    await gp.start(world, world.ann, world.bob)
    await world.deny("send_messages")
    await gp.race(world, (world.ann, gp.WIN), (world.bob, gp.WAIT))
    await world.wait(3 * HOUR)
    assert not gp.saying(world, "Standings")
    await world.deny()
    await world.wait(MINUTE)
    assert gp.saying(world, "Standings")
