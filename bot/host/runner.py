"""`racetrack run`: claim the database, log in, and stay up until told to stop."""

import asyncio
import logging
import sys
import time
from pathlib import Path

import aiohttp
import discord

from bot.app import create_client
from bot.chat.client import RacetrackClient
from bot.core import memory
from bot.core.database import StorageError
from bot.host import SetupError, logs, pulse, upkeep
from bot.host.logins import Logins
from bot.host.settings import HOW_TO_GET_A_TOKEN, Settings
from bot.host.signals import run_until_stopped
from bot.races.chat.permissions import invite_link

log = logging.getLogger(__name__)

LONGEST_RETRY = 60  # seconds
_AUTHENTICATION_FAILED = 4004
_UNREACHABLE = (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound)


def run(settings: Settings) -> None:
    token, database = settings.token(), settings.database
    logs.start(token)
    memory.share_one_heap()
    sys.setswitchinterval(0.001)  # how long a thread that draws or solves may keep the loop waiting
    with pulse.claim(database):
        try:
            run_until_stopped(_stay_up(database, token))
        except SetupError:
            raise
        except Exception as error:
            if _is_rejection(error):
                raise SetupError(f"Discord rejected DISCORD_TOKEN. {HOW_TO_GET_A_TOKEN}") from None
            log.exception("the bot crashed")  # by the log, which hides tokens
            raise SystemExit(1) from None
    log.info("stopped")


async def _stay_up(database: Path, token: str) -> None:
    retry = 0
    while True:
        # discord.py cannot log a client in twice, so each attempt has its own.
        async with create_client(database, shard_count=None) as client:
            await _prepare(client, first_attempt=not retry)
            try:
                return await _serve(client, token)
            except _UNREACHABLE as error:
                # Once it knows its shards, it has begun on the gateway, where logins are counted.
                if client.shard_count or _is_rejection(error):
                    raise
                retry = min(2 * retry or 1, LONGEST_RETRY)
                log.warning("Discord cannot be reached, so trying again in %d s: %r", retry, error)
        await asyncio.sleep(retry)


async def _prepare(client: RacetrackClient, *, first_attempt: bool) -> None:
    """All that comes before logging in."""
    database = client.service.db
    logins = Logins(database.path)
    try:
        await database.open()
        if first_attempt:
            if wait := logins.wait(time.time()):
                log.warning("the bot keeps restarting, so it waits %.0f s to log in", wait)
                await asyncio.sleep(wait)
            logins.count(time.time())
    except (StorageError, OSError) as error:
        raise pulse.unusable(database.path, error) from None

    async def on_shard_connect(shard: int) -> None:
        if shard:  # each further shard is one more login
            logins.count(time.time())

    client.event(on_shard_connect)


async def _serve(client: RacetrackClient, token: str) -> None:
    database = client.service.db.path
    try:
        await client.login(token)
    except StorageError as error:  # such as a file of erasures that cannot be read
        raise pulse.unusable(database, error) from None
    assert client.application_id
    log.info("logged in as %s, with races kept in %s", client.user, database)
    print(f"Invite the bot to a server: {invite_link(client.application_id)}", flush=True)
    heart = asyncio.create_task(pulse.beat(database, lambda: client.chat.healthy))
    keeper = asyncio.create_task(upkeep.keep_up(client.chat))
    try:
        await client.connect()
    finally:
        heart.cancel()
        keeper.cancel()


def _is_rejection(error: Exception) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code == _AUTHENTICATION_FAILED
    if isinstance(error, discord.HTTPException):
        return error.status == 401
    return isinstance(error, discord.LoginFailure)
