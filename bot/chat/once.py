"""Announcements that a channel can do without: posted once, and not tried for ever."""

import logging
from typing import TYPE_CHECKING

from bot.chat.post import DELIVERY_ERRORS, Post, is_final, send_once
from bot.core import deadlines

if TYPE_CHECKING:
    from bot.chat.client import RacetrackClient

log = logging.getLogger(__name__)

MAX_TRIES = 30  # about a day, as the timer backs off


async def tell(bot: "RacetrackClient", kind: str, subject: int, channel: int, post: Post) -> bool:
    """Post what a deadline owes. False if the deadline should stay, to be tried again."""
    try:
        await send_once(bot, channel, post, f"{subject}.{kind}")
    except DELIVERY_ERRORS as error:
        log.warning("%s %d was not announced: %s", kind, subject, error)
        return is_final(error) or await deadlines.tries(bot.service.db, kind, subject) >= MAX_TRIES
    return True
