"""The ways in which a request to Discord fails, and what each means."""

import aiohttp
import discord

CONNECTION_ERRORS = (aiohttp.ClientError, OSError)
DELIVERY_ERRORS = (discord.HTTPException, discord.RateLimited, *CONNECTION_ERRORS)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
TOO_OLD_TO_EDIT = 30046  # Discord rations edits to messages over an hour old
ARCHIVED = 50083  # an archived thread refuses all but a send


def is_final(error: Exception) -> bool:
    """Whether trying again would not help: a locked thread, no permission, a deleted channel."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)


def is_outage(error: Exception) -> bool:
    """Whether the fault is Discord's or the network's, and nothing to do with the request."""
    if isinstance(error, discord.HTTPException):
        # discord.py waits out a rate limit, so a bare 429 is a ban on the host's address.
        return error.status >= 500 or (error.status == 429 and not error.code)
    return isinstance(error, CONNECTION_ERRORS)


def channel_is_gone(error: Exception) -> bool:
    """Any other 404 is about a message or a member."""
    return isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL


def cannot_edit(error: Exception) -> bool:
    """Whether an edit failed where a new message would go through."""
    if isinstance(error, discord.HTTPException):
        return error.code in (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT, ARCHIVED)
    return isinstance(error, discord.RateLimited)  # the ration on old edits, with a long wait
