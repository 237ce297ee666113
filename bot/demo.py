"""`racetrack demo`: the real bot in a simulated Discord, served to a browser on this machine."""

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
from bot.core.refusal import Person
from bot.core.timer import Timer
from bot.drivers.computer import Level
from bot.game.rules import PRESETS, Preset
from bot.host.signals import run_until_stopped
from bot.races.chat.board import keeper
from bot.races.service import lobby
from tracks import library

PATIENCE = 25  # seconds that a press may take, which must stay under a note's life of 30
GLANCE = 0.25  # seconds between looks for something new to show
TOPIC = "Press Start. For two, first view as Friend and press Join. Zoom out if the pad is cut off."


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
    """A page with a lobby waiting, on a database that goes when it closes."""
    began = time.time()

    def clock() -> float:
        """The simulated Discord's own stands still."""
        return epoch + time.time() - began

    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="racetrack-demo-"))
        client = create_client(Path(folder, "demo.db"), clock=clock)
        stack.push_async_callback(client.close)
        _ring_unwatched(client.service.timer)
        env = simcord.Env(client, settle_timeout=PATIENCE)
        env.backend.bot_user.name = "Racetrack"
        epoch = env.now().timestamp()
        await env.start()
        stack.push_async_callback(env.shutdown)
        preview = await stack.enter_async_context(await _lobby(env, client))
        stack.callback(asyncio.create_task(_keep_fresh(env, preview)).cancel)
        yield preview


def _ring_unwatched(timer: Timer) -> None:
    """Set alarms from outside the bot: simcord holds a press up for any that it sees coming."""
    soon = partial(asyncio.get_running_loop().call_soon, context=contextvars.Context())
    timer.expect = partial(soon, timer.expect)  # type: ignore[method-assign, assignment]


async def _lobby(env: simcord.Env, client: RacetrackClient) -> Preview:
    guild = env.create_guild("Racetrack demo")
    channel = guild.create_text_channel("racetrack", topic=TOPIC)
    moderator = guild.create_role("Moderator", permissions=discord.Permissions(administrator=True))
    you = guild.add_member(env.create_user("Player"), roles=[moderator])
    friend = guild.add_member(env.create_user("Friend"))
    await env.settle()
    heat = await lobby.open_lobby(
        client.service,
        guild.id,
        channel.id,
        Person(you.id, "Player"),
        library.library()[library.FIRST],
        PRESETS[Preset.CASUAL],
        computers=[Level.ROOKIE],
    )
    await keeper.catch_up(client.chat, heat.id)
    await env.settle()
    return env.preview(channel, viewers=[you, friend], layout="channel")


async def _keep_fresh(env: simcord.Env, preview: Preview) -> None:
    """Show what the timer posts. A refresh voids a click on its way, so make none needlessly."""
    shown = len(env.http_requests)
    while True:
        await asyncio.sleep(GLANCE)
        unseen = env.http_requests[shown:]
        # The page shows the answer to a press by itself.
        if any(not request.path.startswith("/interactions/") for request in unseen):
            with suppress(simcord.SetupError, TimeoutError):  # a press is being served
                await preview.refresh()
                shown += len(unseen)
