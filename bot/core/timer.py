"""One timer for every stored deadline."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.core import deadlines
from bot.core.database import Database, Sql, StorageError
from bot.core.deadlines import Deadline, Job
from bot.core.refusal import Gone, Refusal
from bot.core.tasks import Tasks

log = logging.getLogger(__name__)

Clock = Callable[[], float]

PACE = 20  # deadlines started a second while there is a backlog
AT_ONCE = 60


class Timer:
    """Calls `handlers[job](subject)` when a row falls due.

    A handler clears or replaces its row as it acts. A row left as it was is tried again later,
    unless its subject is `Gone`.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self.handlers: dict[Job, Callable[[int], Awaitable[None]]] = {}
        self.running_since: int | None = None
        self._database, self._clock = database, clock
        self._tasks = Tasks()
        self._serving: set[tuple[Job, int]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at: float | None = None
        self._resting = False

    def now(self) -> int:
        return int(self._clock() + 0.001)  # an alarm may ring a hair early

    async def put(self, sql: Sql, job: Job, subject: int, due: int) -> None:
        await deadlines.put(sql, job, subject, due)
        self.expect(due)

    def start(self, since: int) -> None:
        """Serve deadlines. `since` is when players were last able to reach the bot again."""
        self.running_since = since
        self.expect(self.now())

    def stop(self) -> None:
        self.running_since, self._alarm_at, self._resting = None, None, False
        if self._alarm:
            self._alarm.cancel()

    async def close(self) -> None:
        self.stop()
        await self._tasks.close()

    def expect(self, due: float) -> None:
        """Ring no later than `due`."""
        if self.running_since is None or self._resting:
            return
        if self._alarm:
            self._alarm.cancel()
        self._alarm_at = min(due, self._alarm_at or due)
        delay = max(0, self._alarm_at - self._clock())
        self._alarm = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._alarm_at, self._resting = None, False
        self._tasks.spawn(self._serve_passed())

    async def _serve_passed(self) -> None:
        now = self.now()
        try:
            passed = await deadlines.passed(self._database, now, PACE + AT_ONCE)
            upcoming = await deadlines.next_after(self._database, now)
        except StorageError as error:
            log.warning("deadlines could not be read: %s", error)
            passed, upcoming = [], now + deadlines.FIRST_RETRY
        waiting = [row for row in passed if (row.job, row.subject) not in self._serving]
        batch = waiting[: min(PACE, AT_ONCE - len(self._serving))]
        for deadline in batch:
            self._serving.add((deadline.job, deadline.subject))
            self._tasks.spawn(self._serve(deadline))
        if len(waiting) > len(batch) and not self._resting:
            self._alarm_at = None
            self.expect(self._clock() + 1)
            self._resting = self.running_since is not None
        elif upcoming is not None:
            self.expect(upcoming)

    async def _serve(self, deadline: Deadline) -> None:
        job, subject = deadline.job, deadline.subject
        try:
            try:
                await self.handlers[job](subject)
            except Gone:
                await deadlines.clear(self._database, job, subject)
            except (StorageError, Refusal) as error:
                log.warning("%s %d must wait: %s", job.kind, subject, error)
            except Exception:
                log.exception("%s %d failed", job.kind, subject)
            await deadlines.back_off(self._database, deadline, self.now())
        except StorageError:
            await asyncio.sleep(deadlines.FIRST_RETRY)  # the row cannot remember to wait
        finally:
            self._serving.discard((job, subject))
        self.expect(self.now())
