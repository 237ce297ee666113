"""Staying under Discord's limits, above all the global one of 50 requests a second.

discord.py only backs off once it has been refused, and 10,000 refusals in ten minutes get the
host's address banned.
"""

import asyncio
import time
from contextvars import ContextVar

import aiohttp
from discord.http import Ratelimit, Route

BURST = 4
GAP = 1 / (49 - BURST)  # seconds between requests

# discord.py repeats a request after some errors, and a nonce stops a second message only for a
# few minutes. A later repeat is given up, so that its sender looks in the channel first.
LATEST_REPEAT = 60  # seconds
tried_at = ContextVar[list[float]]("tried_at")  # a new list for each request


class Pace:
    def __init__(self) -> None:
        self._clear_at = 0.0  # when the requests so far will have had their share of time
        self._background = asyncio.Lock()
        self.trace = aiohttp.TraceConfig()  # the one hook that discord.py has on every request
        self.trace.on_request_start.append(self._starting)

    async def turn(self) -> None:
        """Wait until a request may go. First come, first served."""
        now = asyncio.get_running_loop().time()
        self._clear_at = max(self._clear_at, now) + GAP
        if (wait := self._clear_at - BURST * GAP - now) > 0:
            await asyncio.sleep(wait)

    async def lull(self) -> None:
        """Wait until a request would hold up no other."""
        async with self._background:
            while (wait := self._clear_at - asyncio.get_running_loop().time()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)

    async def _starting(
        self, _: object, __: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        url, answers = str(request.url), (f"{Route.BASE}/interactions/", f"{Route.BASE}/webhooks/")
        if url.startswith(Route.BASE) and not url.startswith(answers):
            await self.turn()
            (tries := tried_at.get([])).append(time.time())
            if request.method == "POST" and tries[-1] - tries[0] > LATEST_REPEAT:
                raise TimeoutError


class Bucket(Ratelimit):
    """One route's limit, which refuses only a request that would really have to wait too long.

    discord.py's own refuses every request while the limit's window is longer than the client's
    `max_ratelimit_timeout`, however many are left. New threads have a window of minutes.
    """

    async def acquire(self) -> None:
        patience = self._max_ratelimit_timeout
        if self.remaining > 0:  # so there will be no wait, in which another could see this
            self._max_ratelimit_timeout = None
        try:
            await super().acquire()
        finally:
            self._max_ratelimit_timeout = patience
