"""All that a series of races and a season of trials do differently."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.chat.context import Chat
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.grand_prix.chat.races import steps, votes
from bot.grand_prix.chat.season import notices, orders
from bot.grand_prix.model.series import Series, SeriesMotion
from bot.grand_prix.service import season


class Format(NamedTuple):
    # Takes the next step, if one is due. True if the series should be looked at again.
    advance: Callable[[Chat, Series], Awaitable[bool]]
    next_look: Callable[[Series], int | None]
    is_ready_to_post: Callable[[Chat, Series], Awaitable[bool]]
    # The notice that is owed, or None if the channel need not hear. It must have `notice_button`.
    notice: Callable[[Chat, Series], Awaitable[Post | None]]
    # Puts older notices out of use once one is posted. It gets the series from before that.
    tidy: Callable[[Chat, Series], Awaitable[None]]
    join: Callable[[Reply, Series], Awaitable[None]]
    propose: Callable[[Reply, Series, SeriesMotion, int], Awaitable[None]]


RACES = Format(
    advance=steps.advance,
    next_look=lambda series: series.due,
    is_ready_to_post=steps.result_is_shown,
    notice=steps.notice,
    tidy=steps.tidy,
    join=steps.join,
    propose=votes.propose,
)
SEASON = Format(
    advance=lambda chat, series: season.advance(chat.service, series),
    next_look=season.next_look,
    is_ready_to_post=notices.is_ready,
    notice=notices.notice,
    tidy=notices.tidy,
    join=orders.join,
    propose=orders.propose,
)


def format_of(series: Series) -> Format:
    return SEASON if series.season else RACES
