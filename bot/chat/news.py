"""Announcements that a channel can do without: posted once, and not tried for ever."""

import logging
from http import HTTPStatus

import discord

from bot.chat.client import RacetrackClient
from bot.chat.post import DELIVERY_ERRORS, Post, send_once
from bot.store import deadlines

log = logging.getLogger(__name__)

MAX_TRIES = 30  # about a day, as the timer backs off
# A locked thread, a missing permission, a deleted channel.
HOPELESS = HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND


async def tell(bot: RacetrackClient, kind: str, subject: int, channel: int, post: Post) -> bool:
    """Post what a deadline owes. False if the deadline should stay, to be tried again."""
    try:
        await send_once(bot, channel, post, f"{subject}.{kind}")
    except DELIVERY_ERRORS as error:
        log.warning("%s %d was not announced: %s", kind, subject, error)
        refused = isinstance(error, discord.HTTPException) and error.status in HOPELESS
        return refused or await deadlines.tries(bot.service.db, kind, subject) >= MAX_TRIES
    return True
