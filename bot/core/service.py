"""What every feature shares, and how a feature says what it adds."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from bot.core.database import Database, Transaction
from bot.core.deadlines import Job
from bot.core.locks import Locks
from bot.core.owners import Owners
from bot.core.scrub import Scrubber
from bot.core.solutions import Solutions
from bot.core.timer import Clock, Timer
from bot.core.workers import Workers

T = TypeVar("T")


class Seam(Generic[T]):
    """A place where higher features take part in a lower one's work, without its knowing them."""

    def plug(self, part: T) -> "Plug":
        return self, part


Plug = tuple[Seam[Any], Any]


class TakingPart(Exception):
    """Raised by `erase` for someone who joined something after being withdrawn."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    """What a feature adds that needs no Discord. The order of features never matters."""

    jobs: Mapping[Job, Callable[["Service", int], Awaitable[None]]] = field(default_factory=dict)
    plugs: Sequence[Plug] = ()
    # Its tables that hold a server's data, each with the column that names the server.
    tables: Mapping[str, str] = field(default_factory=dict)
    # Its part of one person's download: plain data that names nobody else.
    export: Callable[["Service", int], Awaitable[dict[str, object]]] | None = None
    # Takes a person out of whatever is live in one server or, with None, to be erased.
    withdraw: Callable[["Service", int, int | None], Awaitable[None]] | None = None
    erase: Callable[["Service", Transaction, int], Awaitable[None]] | None = None


class Service:
    def __init__(
        self,
        database: Path,
        features: Sequence[Feature],
        clock: Clock,
        workers: Workers | None = None,
    ) -> None:
        """`workers` that are passed in stay their owner's to close."""
        self.features = features
        self.db = Database(database)
        self.owners = Owners(self.db)
        self.timer = Timer(self.db, clock)
        self.outages = self.timer.outages
        self.scrubber = Scrubber(self.db, self.timer)
        self.workers = workers or Workers()
        self.solutions = Solutions(self.workers)
        self.locks = Locks()
        self._owns_workers = workers is None
        self._plugs = [plug for feature in features for plug in feature.plugs]
        for feature in features:
            for job, handler in feature.jobs.items():
                self.timer.handlers[job] = partial(handler, self)

    async def close(self) -> None:
        await self.timer.close()
        await self.db.close()
        if self._owns_workers:
            self.workers.close()

    def now(self) -> int:
        return self.timer.now()

    def plugged(self, seam: Seam[T]) -> list[T]:
        return [part for place, part in self._plugs if place is seam]
