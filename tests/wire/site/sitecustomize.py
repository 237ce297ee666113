"""Loaded by Python into the bot's process and its workers, before any of the bot's own code.

It confines them to the stand-in's port, and gives `racetrack run` the stand-in's address and clock.
"""

import mmap
import os
import sys
import time

HOST, PORT = "127.0.0.1", int(os.environ["WIRE_PORT"])


def confine(event, arguments):
    if not event.startswith("socket."):
        return
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        allowed = arguments[1] in (None, (HOST, PORT))  # None is a socket that is connected already
    else:
        allowed = not event.startswith("socket.get") or arguments[:1] in ((), (HOST,))
    if not allowed:
        raise PermissionError(f"only the stand-in may be reached: {event}")


def redirect():
    import asyncio
    from datetime import UTC, datetime

    import discord
    import yarl

    discord.http.Route.BASE = f"http://{HOST}:{PORT}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{PORT}/gateway")
    discord.Asset.BASE = f"http://{HOST}:{PORT}/cdn"

    skipped = memoryview(mmap.mmap(os.open(os.environ["WIRE_CLOCK"], os.O_RDWR), 8)).cast("d")
    wall = time.time
    time.time = lambda: wall() + skipped[0]
    asyncio.BaseEventLoop.time = lambda _: time.monotonic() + skipped[0]
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


sys.addaudithook(confine)
if "WIRE_NO_NICE" in os.environ:
    os.nice = lambda _: 0
if sys.orig_argv[-1] == "run":
    redirect()
    exec(os.environ.get("WIRE_PLANT", ""), {})  # a deliberate fault, to show that a check can fail
