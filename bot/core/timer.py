"""One timer for every stored deadline."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextvars import ContextVar

from bot.core import deadlines
from bot.core.database import Database, Sql, StorageError
from bot.core.deadlines import LONGEST_RETRY, SOON, Deadline, Job
from bot.core.outages import Outages
from bot.core.refusal import Gone, Refusal
from bot.core.tasks import Tasks

log = logging.getLogger(__name__)

Clock = Callable[[], float]

PACE = 20  # deadlines started a second while there is a backlog
AT_ONCE = 60
GAP = 30  # seconds: a clock that is out by this much has jumped, or the machine has slept

# The longest that the deadline being served may be put off. A refusal makes it longer.
longest_wait = ContextVar("longest_wait", default=SOON)


class Timer:
    """Calls `handlers[job](subject)` when a row falls due.

    A handler clears or replaces its row as it acts. A row left as it was is tried again,
    unless its subject is `Gone`: soon if it met an outage or waits for something, and less and
    less often if it was refused or its handler is at fault.

    If the time runs backwards, or far past an alarm that has not rung, nobody could reach the bot
    in between. That gap is an outage: `running_since` moves to its end.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self.handlers: dict[Job, Callable[[int], Awaitable[None]]] = {}
        self.outages = Outages()
        self.running_since: int | None = None
        self.tick = math.inf  # the longest between alarms. A gap that spans none goes unnoticed.
        self._database, self._clock = database, clock
        self._tasks = Tasks()
        self._serving: set[tuple[Job, int]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at: float | None = None
        self._resting = False
        self._last_read, self._rings_by = 0, math.inf
        self._stopped_at: int | None = None

    def now(self) -> int:
        now = int(self._clock() + 0.001)  # an alarm may ring a hair early
        before, self._last_read = self._last_read, now
        if not before - GAP <= now <= self._rings_by + GAP:
            log.warning("the clock moved by %+d s at once, which counts as an outage", now - before)
            self.outages.note(before, now)
            if self.running_since is not None:
                self.running_since, self._alarm_at, self._resting = now, None, False
                self._rings_by = math.inf
                self.expect(now)
        return now

    async def save_outages(self) -> None:
        """Call this every so often. Should the process end, an outage began at about this time."""
        last_up = self.now() if self.running_since is not None else self._stopped_at
        if last_up is not None:
            await self.outages.save(self._database, last_up)

    async def load_outages(self) -> None:
        """Call this before the first `start`, which then ends the outage since the last process."""
        self._stopped_at = await self.outages.load(self._database, self.now())

    async def put(self, sql: Sql, job: Job, subject: int, due: int) -> None:
        await deadlines.put(sql, job, subject, due)
        self.expect(due)

    async def retry(self, sql: Sql, server: int | None = None) -> None:
        """End every back-off, or one server's, since whatever caused it may be over."""
        for job in self.handlers:
            if job.table:
                await deadlines.forgive_all(sql, job, self.now(), server, tries=1)
        self.expect(self.now())

    def start(self, since: int) -> None:
        """Serve deadlines. `since` is when players were last able to reach the bot again."""
        now = self.now()
        if self._stopped_at is not None and now - self._stopped_at > GAP:
            self.outages.note(self._stopped_at, now)
        self._stopped_at = None
        self.running_since = max(min(since, now), self.outages.last_ended)
        self.expect(now)

    def stop(self) -> None:
        if self.running_since is not None:
            self._stopped_at = self.now()
        self.running_since, self._alarm_at, self._resting = None, None, False
        self._rings_by = math.inf
        if self._alarm:
            self._alarm.cancel()

    async def close(self) -> None:
        self.stop()
        await self._tasks.close()

    def expect(self, due: float) -> None:
        """Ring no later than `due`."""
        now = self.now()
        if self.running_since is None or self._resting:
            return
        if self._alarm:
            self._alarm.cancel()
        self._alarm_at = self._rings_by = max(now, min(due, self._alarm_at or due))
        delay = max(0, self._alarm_at - self._clock())
        self._alarm = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        now = self.now()
        self._alarm_at, self._rings_by, self._resting = None, math.inf, False
        if self.tick < math.inf:
            self.expect(now + self.tick)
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
        longest_wait.set(SOON)
        try:
            try:
                await self.handlers[job](subject)
            except Gone:
                await deadlines.clear(self._database, job, subject)
            except (StorageError, Refusal) as error:
                log.warning("%s %d must wait: %s", job.kind, subject, error)
                longest_wait.set(LONGEST_RETRY if isinstance(error, Refusal) else SOON)
            except Exception:
                log.exception("%s %d failed", job.kind, subject)
                longest_wait.set(LONGEST_RETRY)
            await deadlines.back_off(self._database, deadline, self.now(), longest_wait.get())
        except StorageError:
            await asyncio.sleep(deadlines.FIRST_RETRY)  # the row cannot remember to wait
        finally:
            self._serving.discard((job, subject))
        self.expect(self.now())
