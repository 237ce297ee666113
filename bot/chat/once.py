"""The one way to send a message exactly once, however often its sender is cut short.

A message is known by a mark that no other in its channel has: the custom id of one of its controls,
or the name of its file. A nonce alone would only cover a few minutes.
"""

import hashlib
import logging
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.chat.access import is_blind
from bot.chat.context import Chat
from bot.chat.post import DELIVERY_ERRORS, Post, is_final
from bot.core import deadlines
from bot.core.deadlines import Job

log = logging.getLogger(__name__)

SEARCH_DEPTH = 100  # as many as one request gives
MAX_TRIES = 30  # about a day, as the timer backs off
BLIND_TRIES = 8  # about an hour


def marks_of(message: discord.Message) -> set[str]:
    """A custom id also counts without its last arguments, so "car" marks every race's board."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    ids = ((control.custom_id or "").split(":") for row in rows for control in row.children)
    controls = {":".join(parts[: last + 1]) for parts in ids for last in range(len(parts))}
    return controls | {file.filename for file in message.attachments}


async def latest(chat: Chat, channel: int) -> list[tuple[int, set[str]]]:
    """The bot's messages among a channel's latest, newest first, each with its marks."""
    return [
        (message.id, marks_of(message))
        async for message in chat.channel(channel).history(limit=SEARCH_DEPTH)
        if message.author == chat.client.user
    ]


async def arrived(chat: Chat, channel: int, marks: Collection[str], after: int = 0) -> int | None:
    """The message from a send that was never confirmed, if it did arrive.

    A mark may be given as its digest, which can be stored though the mark names a person.
    """
    with suppress(discord.Forbidden):  # a second message is better than none
        for message, its_marks in await latest(chat, channel):
            its_marks |= set(map(digest_of, its_marks))
            if message > after and not its_marks.isdisjoint(marks):
                return message
    return None


def digest_of(identity: str) -> str:
    """Short enough for a nonce."""
    return hashlib.sha256(identity.encode()).hexdigest()[:25]


async def send(chat: Chat, channel: int, post: Post, identity: str) -> int:
    """For a first try, or once `arrived` has found nothing."""
    return (await chat.channel(channel).send(**post.to_send(), nonce=digest_of(identity))).id


async def deliver(chat: Chat, channel: int, post: Post, mark: str, *, again: bool) -> int:
    """Send a message, unless this is `again` and the earlier try turns out to have arrived."""
    found = await arrived(chat, channel, [mark]) if again else None
    return found or await send(chat, channel, post, mark)


async def announce(
    chat: Chat, job: Job, subject: int, server: int, channel: int, post: Post, mark: str
) -> None:
    """Post news that a deadline owes and a channel can do without, so not trying for ever."""
    tries = await deadlines.tries(chat.db, job, subject)
    if tries == 0:
        await deadlines.note_first_try(chat.db, job, subject)
    elif tries < BLIND_TRIES and is_blind(chat, server, channel):
        return  # an earlier try may have arrived, so wait a while to be let look
    try:
        await deliver(chat, channel, post, mark, again=True)
    except DELIVERY_ERRORS as error:
        log.warning("%s %d was not announced: %s", job.kind, subject, error)
        # A permission may be given back, or a thread unlocked.
        may_pass = isinstance(error, discord.Forbidden) or not is_final(error)
        if may_pass and tries < MAX_TRIES:
            return
    await deadlines.clear(chat.db, job, subject)
