"""How fast one person may have new tracks made."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from cachetools import TTLCache

from bot.catalogue.model import No
from bot.core.refusal import Refusal
from bot.core.service import Service

BURST = 5  # new tracks at once
FAILURES = 15  # at once: more than mending a grid takes, and too few to flood the worker
COOLDOWN = 30  # seconds for each one after that


class _Allowance:
    """A burst for each person, which comes back one at a time."""

    def __init__(self, burst: int) -> None:
        self._burst = burst
        # For each person, when their whole burst is back.
        self._rested_at: WeakKeyDictionary[Service, TTLCache[int, int]] = WeakKeyDictionary()

    def ready_at(self, service: Service, user: int) -> int:
        return self._of(service).get(user, 0) - (self._burst - 1) * COOLDOWN

    def spend(self, service: Service, user: int, turns: int) -> None:
        rested_at = self._of(service)
        rested_at[user] = max(rested_at.get(user, 0), service.now()) + turns * COOLDOWN

    def _of(self, service: Service) -> TTLCache[int, int]:
        if service not in self._rested_at:
            self._rested_at[service] = TTLCache(100_000, (self._burst + BURST) * COOLDOWN)
        return self._rested_at[service]


_tracks, _failures = _Allowance(BURST), _Allowance(FAILURES)


def check_rested(service: Service, user: int) -> None:
    ready = max(_tracks.ready_at(service, user), _failures.ready_at(service, user))
    if ready > service.now():
        raise Refusal(No.COOLING_DOWN, ready=ready)


@contextmanager
def turn(service: Service, user: int) -> Iterator[None]:
    """Count one try as a new track or, if it raises, as a failure instead."""
    check_rested(service, user)
    _tracks.spend(service, user, 1)  # at once, so that tries that overlap are counted
    try:
        yield
    except Exception:
        _tracks.spend(service, user, -1)
        _failures.spend(service, user, 1)
        raise
