"""Which channels are full of talk. Only the times of messages are seen, never their text."""

from collections import deque

from cachetools import LRUCache

from bot.core.timer import Clock

BUSY_MESSAGES, BUSY_SECONDS = 15, 300


class Chatter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._times: LRUCache[int, deque[float]] = LRUCache(2048)

    def heard(self, channel: int) -> None:
        self._times.setdefault(channel, deque(maxlen=BUSY_MESSAGES)).append(self._clock())

    def is_busy(self, channel: int) -> bool:
        since = self._clock() - BUSY_SECONDS
        return sum(time > since for time in self._times.get(channel, ())) == BUSY_MESSAGES
