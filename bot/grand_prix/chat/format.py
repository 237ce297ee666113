"""All that a series of races and a season do differently in a channel."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic

from bot.chat.context import Chat
from bot.chat.reply import Reply
from bot.grand_prix.model.series import AnySeries, S, Series, SeriesMotion
from words import Brief, Text


class Format(ABC, Generic[S]):
    """One series, with its format's own words and steps."""

    LENGTH: ClassVar[Brief]  # `n` fixtures
    PROGRESS: ClassVar[Brief]  # `done` of `n` fixtures
    UNKNOWN_TRACKS: ClassVar[Text]  # for the part of the calendar that is not known yet
    WITHDRAWING: ClassVar[Text]

    def __init__(self, series: Series[S]) -> None:
        self.series = series

    @abstractmethod
    def scoring(self) -> Text:
        """How it is won."""

    def footnote(self) -> Text | None:
        """For someone who asks for the standings."""
        return None

    @abstractmethod
    async def advance(self, chat: Chat) -> bool:
        """Take the next step, if one is due. True if the series should be looked at again."""

    @abstractmethod
    def next_step_at(self, now: int) -> int | None:
        """When one will be due, unless something happens first."""

    @abstractmethod
    async def is_ready_to_post(self, chat: Chat) -> bool:
        """False while the notice that is owed waits for what should come before it."""

    @abstractmethod
    async def post_notice(self, chat: Chat) -> None:
        """This may be called again after it was cut short, and must send nothing twice."""

    def outdates_earlier_notices(self) -> bool:
        return True

    async def mend_posts(self, chat: Chat) -> None:
        """Edit any earlier post that stays up, but is no longer true."""
        return

    @abstractmethod
    async def join(self, reply: Reply) -> None: ...

    @abstractmethod
    async def propose(self, reply: Reply, motion: SeriesMotion, subject: int) -> None: ...


# By the class of a series' state. `feature` fills it, since the formats import what asks for them.
FORMATS: dict[type, Callable[[Any], Format[Any]]] = {}


def format_of(series: AnySeries) -> Format[Any]:
    return FORMATS[type(series.state)](series)
