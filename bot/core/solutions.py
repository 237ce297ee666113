"""Solved tracks, kept in a cache bounded in bytes."""

import asyncio
from contextlib import suppress

from cachetools import LRUCache

from bot.core.locks import Locks
from bot.core.refusal import No, Refusal
from bot.core.workers import Workers
from bot.drivers.limits import SMALL_WORKSPACE
from bot.drivers.solver import Solution, TooHard, solve
from bot.game.rules import MAX_PAR, Rules
from tracks.track import Track

CACHE_BYTES, QUIET_BYTES = 24 * 2**20, 2 * 2**20
QUICK_SQUARES = 40_000  # squares times stretches between checkpoints: under a second's work


class Solutions:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._solving = Locks()
        self._used_at = 0.0
        self._solved: LRUCache[tuple[str, Rules], Solution] = LRUCache(
            CACHE_BYTES,
            getsizeof=lambda solution: min(solution.nbytes, CACHE_BYTES),  # a giant is kept alone
        )

    async def get(self, track: Track, rules: Rules) -> Solution:
        key, self._used_at = (track.digest, rules.solo), asyncio.get_running_loop().time()
        async with self._solving[key]:
            if (solution := self._solved.get(key)) is None:
                solution = await self._solve(track, rules.solo)
                self._solved[key] = solution
        return solution

    def shed(self, idle_for: float) -> None:
        """Keep only the latest few, if none has been wanted for so many seconds."""
        if asyncio.get_running_loop().time() - self._used_at >= idle_for:
            while self._solved.currsize > QUIET_BYTES:
                self._solved.popitem()

    async def par(self, track: Track, rules: Rules) -> int:
        """Par for a race that someone is setting up, or the reason that it cannot be held."""
        if track.line is None and rules.laps > 1:
            raise Refusal(No.SPRINT_HAS_ONE_LAP)
        if (track.digest, rules.solo) not in self._solved and self._is_long(track, rules):
            self._workers.slow.admit()
        par = (await self.get(track, rules)).par
        if par is None:
            raise Refusal(No.UNFINISHABLE)
        if par > MAX_PAR:
            raise Refusal(No.TOO_LONG, par=par, limit=MAX_PAR)
        return par

    async def _solve(self, track: Track, rules: Rules) -> Solution:
        if not self._is_long(track, rules):
            with suppress(TooHard):  # a small sheet of open road can still take a lot of memory
                return await self._workers.quick.run(solve, track, rules, SMALL_WORKSPACE)
        return await self._workers.slow.run(solve, track, rules)

    @staticmethod
    def _is_long(track: Track, rules: Rules) -> bool:
        stretches = rules.laps * (len(track.checkpoints) + 1)
        return track.width * track.height * stretches > QUICK_SQUARES
