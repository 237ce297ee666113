"""The one way to send a message exactly once, however often its sender is cut short.

The sender gives the message a name, and may send it as often as it likes. The send is noted before
it is made and confirmed afterwards. If it was noted and never confirmed, the channel is searched
for it before it is sent again: a nonce alone would only cover a few minutes.
"""

import hashlib
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import discord

from bot.chat.access import is_blind
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, UNKNOWN_MESSAGE, is_final, is_outage
from bot.chat.post import Post, Worded
from bot.core import deadlines, sends
from bot.core.deadlines import Job
from bot.core.times import DAY, HOUR, MINUTE
from words import Language

log = logging.getLogger(__name__)

SEARCH_DEPTH = 100  # as many as one request gives
PATIENCE, BLIND_PATIENCE, OUTAGE_PATIENCE = DAY, HOUR, 7 * DAY
CLOCKS_DIFFER = 10 * MINUTE  # at most: the host's and Discord's


async def send(
    chat: Chat,
    server: int,
    channel: int,
    post: Post,
    name: str,
    *,
    through: Callable[[Worded, str], Awaitable[int]] | None = None,
) -> int | None:
    """The message's id, or None if it arrived and was deleted before that was known.

    No other message in the channel may have the same `name`. To send it as the answer to a press,
    go `through` the reply's `publish`.
    """
    return await _send(chat, channel, await chat.language_in(server), post, name, through)


async def send_direct(chat: Chat, user: int, post: Post, name: str) -> None:
    private = await chat.client.create_dm(discord.Object(user))
    await _send(chat, private.id, await chat.language_of(user), post, name, None)


async def announce(
    chat: Chat, job: Job, subject: int, server: int, channel: int, post: Post, name: str
) -> None:
    """Send news that a deadline owes and a channel can do without, so not trying for ever."""
    earlier, service = await sends.find(chat.db, _key(channel, name)), chat.service
    waited = service.now() - service.outages.excuse(earlier.at) if earlier else 0
    unsure = earlier and not earlier.message and is_blind(chat, server, channel)
    if unsure and waited < BLIND_PATIENCE:
        return  # it may have arrived, so wait a while to be let look
    try:
        await send(chat, server, channel, post, name)
    except DELIVERY_ERRORS as error:
        log.warning("%s %d was not announced: %s", job.kind, subject, error)
        # A permission may be given back, or a thread unlocked.
        may_pass = isinstance(error, discord.Forbidden) or not is_final(error)
        if may_pass and waited < (OUTAGE_PATIENCE if is_outage(error) else PATIENCE):
            return
    await deadlines.clear(chat.db, job, subject)


async def sent(chat: Chat, channel: int, name: str) -> int | None:
    """The message with this name, if it has arrived."""
    key = _key(channel, name)
    if (earlier := await sends.find(chat.db, key)) is None:
        return None
    if earlier.message:
        return earlier.message
    for message in await latest(chat, channel):
        if message.created_at.timestamp() < earlier.at - CLOCKS_DIFFER:
            break  # it is older than the first try, however alike
        files = (file.filename for file in message.attachments)
        alike = _mark(custom_ids(message), files, message.content) == earlier.mark
        if alike and not await sends.is_known(chat.db, message.id):
            await sends.confirm(chat.db, key, message.id)
            return message.id
    return None


async def finish_replacing(
    chat: Chat, channel: int, message: int | None, name_after: Callable[[int | None], str]
) -> int | None:
    """The message that now stands for this one, whose replacing may have been cut short.

    A replacement is sent under the `name_after` the message that it replaces.
    """
    while (newer := await sent(chat, channel, name_after(message))) and newer != message:
        if message:
            await chat.delete(channel, message)
        message = newer
    return message


async def latest(chat: Chat, channel: int) -> list[discord.Message]:
    """The bot's messages among a channel's latest, newest first, or none if it may not look."""
    with suppress(discord.Forbidden):  # a second message is better than none
        history = chat.channel(channel).history(limit=SEARCH_DEPTH)
        return [message async for message in history if message.author == chat.client.user]
    return []


def custom_ids(message: discord.Message) -> list[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [control.custom_id or "" for row in rows for control in row.children]


def digest_of(text: str) -> str:
    """Short enough for a nonce, and fit to store though the text names a person."""
    return hashlib.sha256(text.encode()).hexdigest()[:25]


async def _send(
    chat: Chat,
    channel: int,
    language: Language,
    post: Post,
    name: str,
    through: Callable[[Worded, str], Awaitable[int]] | None,
) -> int | None:
    key = _key(channel, name)
    async with chat.service.locks["send", key]:
        if message := await sent(chat, channel, name):
            return message
        ready = await post.in_(language)
        controls = (control.custom_id for row in post.rows for control in row)
        files = [post.upload.filename] if post.upload else []
        mark = _mark(controls, files, ready.to_send().get("content", ""))
        await sends.begin(chat.db, key, mark, chat.service.now())
        try:
            message = await (through(ready, key) if through else chat.send(channel, ready, key))
        except discord.NotFound as error:
            if error.code == UNKNOWN_MESSAGE:  # Discord's answer to the nonce of a deleted message
                return None
            raise
        await sends.confirm(chat.db, key, message)
        return message


def _key(channel: int, name: str) -> str:
    return digest_of(f"{channel} {name}")


def _mark(controls: Iterable[str], files: Iterable[str], text: str) -> str:
    """What a message is known by. Discord may tidy its text, so that serves only by itself."""
    return digest_of(" ".join((*controls, *files)) or text.strip())
