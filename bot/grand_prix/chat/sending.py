"""Sending a series' messages, each once, and deleting those that were only for the moment."""

import logging

from bot.chat import once
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post
from bot.grand_prix.model.series import AnySeries

log = logging.getLogger(__name__)


def full_name(series: AnySeries, name: str) -> str:
    return f"gp {series.id} {name}"


async def send(chat: Chat, series: AnySeries, post: Post, name: str) -> int | None:
    return await once.send(chat, series.server, series.channel, post, full_name(series, name))


async def sent(chat: Chat, series: AnySeries, name: str) -> int | None:
    return await once.sent(chat, series.channel, full_name(series, name))


def passing(notice: int) -> str:
    """The name for a notice that a later one will make untrue."""
    return f"passing {notice}"


async def clear_passing(chat: Chat, series: AnySeries) -> None:
    """Delete those before the latest notice."""
    for notice in range(series.cleared + 1, series.notice):
        try:
            if message := await sent(chat, series, passing(notice)):
                await chat.delete(series.channel, message)
        except DELIVERY_ERRORS as error:
            if not is_final(error):
                raise
            log.warning("series %d: an old notice was not deleted: %s", series.id, error)
