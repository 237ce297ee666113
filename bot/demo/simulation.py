"""Running the bot in simcord, which is made for tests, at the pace of a person."""

import asyncio
import contextvars
import logging
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from discord.webhook.async_ import async_context

from bot.app import create_client
from bot.core.timer import Clock, Timer
from bot.demo.page import DemoPage
from bot.host.signals import run_until_stopped

PATIENCE = 25  # seconds that a press may take, which must stay under a note's life of 30
GLANCE = 0.25  # seconds between looks for something new to show
PEOPLE = "Alex", "Bo", "Kim", "Sam"  # the first is a moderator


def run(open_browser: bool) -> None:
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns that it has no voice
    run_until_stopped(_serve(open_browser))


async def _serve(open_browser: bool) -> None:
    async with demo() as page:
        print(f"Play at {page.url}\nNothing is kept. Ctrl-C stops the demo.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await page.wait_closed()


@asynccontextmanager
async def demo(clock: Clock = time.time) -> AsyncIterator[DemoPage]:
    """A page with the menu on it, on a database that goes when it closes."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="racetrack-demo-"))
        client = create_client(Path(folder, "demo.db"), clock=clock)
        stack.push_async_callback(client.close)
        outside = _ring_unwatched(client.service.timer)
        env = simcord.Env(client, settle_timeout=PATIENCE)
        env.backend.bot_user.name = "Racetrack"
        _keep_time(env, clock)
        await env.start()
        stack.push_async_callback(env.shutdown)
        # A timeout edits My car, which takes the stand-in for webhooks that simcord has just set.
        outside.run(async_context.set, async_context.get())
        page = await _channel(env)
        await stack.enter_async_context(page)
        stack.callback(asyncio.create_task(_keep_fresh(page, clock)).cancel)
        yield page


def _ring_unwatched(timer: Timer) -> contextvars.Context:
    """Set alarms from outside the bot: simcord holds a press up for any that it sees coming."""
    outside = contextvars.Context()
    soon = partial(asyncio.get_running_loop().call_soon, context=outside)
    timer.expect = partial(soon, timer.expect)  # type: ignore[method-assign, assignment]
    return outside


async def _channel(env: simcord.Env) -> DemoPage:
    guild = env.create_guild("Racetrack demo")
    channel = guild.create_text_channel("racetrack")
    powers = discord.Permissions(manage_guild=True, manage_messages=True)
    moderator = guild.create_role("Moderator", permissions=powers)
    people = [
        guild.add_member(env.create_user(name), roles=[moderator] if name == PEOPLE[0] else [])
        for name in PEOPLE
    ]
    await env.settle()
    page = DemoPage(env, channel, people)
    await page.show_menu()
    return page


def _keep_time(env: simcord.Env, clock: Clock) -> None:
    """simcord's clock stands still, and `advance_time` would turn presses away while it ran."""
    env.backend.advance_clock(max(0, clock() - env.now().timestamp()))


async def _keep_fresh(page: DemoPage, clock: Clock) -> None:
    """Show what the timer posts. The page shows the answer to a press by itself."""
    shown = len(page.env.http_requests)
    while True:
        await asyncio.sleep(GLANCE)
        _keep_time(page.env, clock)
        unseen = page.env.http_requests[shown:]
        if any(not request.path.startswith("/interactions/") for request in unseen):
            with suppress(simcord.SetupError, TimeoutError):  # the bot is busy
                await page.refresh()
                shown += len(unseen)
