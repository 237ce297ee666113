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
from simcord.preview import Preview

from bot.app import create_client
from bot.chat.client import RacetrackClient
from bot.core.timer import Timer
from bot.demo import page
from bot.demo.menu import menu_post
from bot.host.signals import run_until_stopped

PATIENCE = 25  # seconds that a press may take, which must stay under a note's life of 30
GLANCE = 0.25  # seconds between looks for something new to show


def run(open_browser: bool) -> None:
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns that it has no voice
    run_until_stopped(_serve(open_browser))


async def _serve(open_browser: bool) -> None:
    async with demo() as preview:
        print(f"Play at {preview.url}\nNothing is kept. Ctrl-C stops the demo.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.wait_closed()


@asynccontextmanager
async def demo() -> AsyncIterator[Preview]:
    """A page with the menu on it, on a database that goes when it closes."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="racetrack-demo-"))
        client = create_client(Path(folder, "demo.db"), clock=time.time)
        stack.push_async_callback(client.close)
        _ring_unwatched(client.service.timer)
        env = simcord.Env(client, settle_timeout=PATIENCE)
        env.backend.bot_user.name = "Racetrack"
        _keep_time(env)
        await env.start()
        stack.push_async_callback(env.shutdown)
        preview = await stack.enter_async_context(await _channel(env, client))
        stack.callback(asyncio.create_task(_keep_fresh(env, preview)).cancel)
        yield preview


def _ring_unwatched(timer: Timer) -> None:
    """Set alarms from outside the bot: simcord holds a press up for any that it sees coming."""
    soon = partial(asyncio.get_running_loop().call_soon, context=contextvars.Context())
    timer.expect = partial(soon, timer.expect)  # type: ignore[method-assign, assignment]


async def _channel(env: simcord.Env, client: RacetrackClient) -> Preview:
    guild = env.create_guild("Racetrack demo")
    # The page cannot show a thread, and the bot offers one only to those who may open it.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = guild.create_text_channel("racetrack", overwrites={guild.default_role: no_threads})
    powers = discord.Permissions(manage_guild=True, manage_messages=True)
    moderator = guild.create_role("Moderator", permissions=powers)
    you = guild.add_member(env.create_user("Player"), roles=[moderator])
    friend = guild.add_member(env.create_user("Friend"))
    await env.settle()
    await client.chat.channel(channel.id).send(**menu_post().to_send())
    await env.settle()
    preview = env.preview(channel, viewers=[you, friend], layout="channel")
    page.adapt(preview)
    return preview


def _keep_time(env: simcord.Env) -> None:
    """simcord's clock stands still, and `advance_time` would turn presses away while it ran."""
    env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))


async def _keep_fresh(env: simcord.Env, preview: Preview) -> None:
    """Show what the timer posts. A refresh voids a click on its way, so make none needlessly."""
    shown = len(env.http_requests)
    while True:
        await asyncio.sleep(GLANCE)
        _keep_time(env)
        unseen = env.http_requests[shown:]
        # The page shows the answer to a press by itself.
        if any(not request.path.startswith("/interactions/") for request in unseen):
            with suppress(simcord.SetupError, TimeoutError):  # a press is being served
                await preview.refresh()
                shown += len(unseen)
