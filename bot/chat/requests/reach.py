"""Noticing that Discord answers no requests, even with the gateway up, and that it is back."""

import asyncio
from collections.abc import Awaitable, Callable
from math import ceil
from typing import Any, Literal

import aiohttp
import discord
from discord.backoff import ExponentialBackoff
from discord.http import Route

from bot.chat.errors import DELIVERY_ERRORS, is_outage
from bot.chat.requests.pace import tried_at
from bot.core.deadlines import LONGEST_RETRY, SOON
from bot.core.tasks import Tasks
from bot.core.timer import longest_wait
from bot.core.times import MINUTE

ASK_EVERY = 15  # seconds
SILENCE = 60  # seconds without a byte, after which a request has failed
LONGEST_RECONNECT = 100  # seconds. Any less could use up the 1,000 logins that a day allows.


class Reconnecting(ExponentialBackoff[Literal[False]]):
    """The wait between tries at the gateway, which discord.py lets grow to 17 minutes."""

    def delay(self) -> float:
        return min(super().delay(), LONGEST_RECONNECT)


def _longest_wait_after(error: Exception) -> int:
    """A refusal is tried again rarely, since enough of them get an address banned."""
    if isinstance(error, discord.RateLimited):
        return min(ceil(error.retry_after), LONGEST_RETRY)
    is_refusal = isinstance(error, discord.HTTPException) and error.status < 500
    return LONGEST_RETRY if is_refusal else SOON


class Reach:
    def __init__(self, tasks: Tasks) -> None:
        self.answering = True
        self._tasks = tasks
        self._asking = False

    def watch(self, http: discord.http.HTTPClient, changed: Callable[[], Awaitable[None]]) -> None:
        self._request, self._changed = http.request, changed
        vars(http)["request"] = self._watched  # discord.py has no hook for a request's outcome

    def doubt(self) -> None:
        """Ask Discord something simple, since any other failure may be one channel's trouble."""
        if not self._asking:
            self._asking = True
            self._tasks.spawn(self._ask_until_answered())

    async def _watched(self, *request: Any, **options: Any) -> Any:
        try:
            return await self._ask(*request, **options)
        except DELIVERY_ERRORS as error:
            longest_wait.set(_longest_wait_after(error))
            if is_outage(error):
                self.doubt()
            raise

    async def _ask_until_answered(self) -> None:
        try:
            while True:
                if (answering := await self._answers()) != self.answering:
                    self.answering = answering
                    await self._changed()
                if answering:
                    return
                await asyncio.sleep(ASK_EVERY)
        finally:
            self._asking = False

    async def _answers(self) -> bool:
        try:
            await self._ask(Route("GET", "/users/@me"))
        except DELIVERY_ERRORS as error:
            return not is_outage(error)
        except ValueError:  # what came back was unreadable, and so not from Discord
            return False
        return True

    async def _ask(self, *request: Any, **options: Any) -> Any:
        """Left to itself, aiohttp waits five minutes on a connection that has gone dead."""
        timeout = aiohttp.ClientTimeout(5 * MINUTE, sock_connect=SILENCE, sock_read=SILENCE)
        tried_at.set([])
        return await self._request(*request, **options, timeout=timeout)
