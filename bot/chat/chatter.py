"""How much is said in each channel. Only when messages come is seen, never their text."""

from collections import deque
from collections.abc import Iterable

from cachetools import LRUCache

from bot.core.timer import Clock

BUSY_MESSAGES, BUSY_SECONDS = 15, 300
BURYING = 8  # so many messages push an earlier one off a phone's screen


class Chatter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._times: LRUCache[int, deque[float]] = LRUCache(2048)
        self._latest: LRUCache[int, list[int]] = LRUCache(4096)

    def heard(self, channel: int) -> None:
        """A person has just spoken."""
        self._times.setdefault(channel, deque(maxlen=BUSY_MESSAGES)).append(self._clock())

    def is_busy(self, channel: int) -> bool:
        since = self._clock() - BUSY_SECONDS
        return sum(time > since for time in self._times.get(channel, ())) == BUSY_MESSAGES

    def saw(self, channel: int, messages: Iterable[int]) -> None:
        """Messages that are not the bot's own, whenever they came."""
        if latest := sorted({*self._latest.get(channel, ()), *messages})[-BURYING:]:
            self._latest[channel] = latest

    def has_buried(self, channel: int, message: int) -> bool:
        return sum(later > message for later in self._latest.get(channel, ())) == BURYING
