"""Noticing that boards are wanted about as fast as one process can draw them."""

from collections import deque

RUSH = 15  # boards in one second


class Rush:
    def __init__(self, lasting: int) -> None:
        """It counts only once it has been `lasting` so many seconds."""
        self._lasting = lasting
        self._times: deque[float] = deque(maxlen=RUSH * lasting)

    @property
    def latest(self) -> float | None:
        return self._times[-1] if self._times else None

    def note(self, now: float) -> None:
        self._times.append(now)

    def is_on(self, now: float) -> bool:
        return len(self._times) == self._times.maxlen and now - self._times[0] <= self._lasting
