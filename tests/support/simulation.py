"""simcord on a clock that ignores the wall's, so that a slow machine changes no test's story."""

import simcord
from simcord._settlement import _next_virtual_timer

MOMENT = 12  # seconds: less than the first wait before a retry, which tests sit out themselves
PATIENCE = 60  # real seconds, after which the bot is taken to be stuck


class Simulation(simcord.Env):
    """Timers ring only once the bot is idle: those due in a moment unasked, the rest on request.

    simcord gives each timer a twin on the wall clock. On a busy machine the twins ring in the
    middle of a press. And while time is advancing, the twin of a timer that is due at once is set
    again every microsecond, which starves the database's thread. It has no option for this.
    """

    def __init__(self, bot):
        super().__init__(bot, settle_timeout=PATIENCE)

    def _schedule_timer(self, *timer):
        pass

    async def _settle_internal(self, *, timeout=None, **rest):  # noqa: ASYNC109
        await super()._settle_internal(**rest)
        if self._advancing:
            return
        until = self._virtual_time + MOMENT
        while (due := _next_virtual_timer(self._settlement_state())) is not None and due < until:
            await self._advance_to(due, self._loop.time() + PATIENCE)
