"""Whether the bot can open threads in a channel, and opening one exactly once."""

from contextlib import suppress
from typing import Final

import discord

from bot.chat import once
from bot.chat.access import PERMISSION_NAMES
from bot.chat.context import Chat
from bot.chat.controls import Short, short
from bot.chat.errors import UNKNOWN_MESSAGE
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.servers.chat.posting import lacking
from words import Text, brief, label, listed, say

ALREADY_HAS_THREAD = 160004
TOO_MANY_THREADS = 160006, 160007
BLOCKED_BY_AUTOMOD = 200001
MAX_POSTS = 3  # for one press, so that a bot which deletes them cannot set off a flood
IDLE_MINUTES: Final = 10080  # the longest that Discord leaves a quiet thread open

RACE_IN_A_THREAD = label("Race in a thread")
_PLAIN_NAME = brief("Race")
_NOT_HERE = say("Threads can only be opened in an ordinary text channel.")
_NEEDS = say("To open threads here I need {permissions}. Ask a moderator.")


class NoThread(Objection):
    """Discord would not open a thread. If that is `passing`, a later try will work."""

    def __init__(self, advice: Text, *, passing: bool = False) -> None:
        super().__init__(advice)
        self.passing = passing


def why_not(chat: Chat, server: int, channel: int) -> Text | None:
    """What stops the bot from racing in a new thread of this channel, if anything does."""
    guild = chat.client.get_guild(server)
    found = guild.get_channel(channel) if guild else None
    if not isinstance(found, discord.TextChannel):  # a thread, a forum post or a voice channel
        return _NOT_HERE
    granted = found.permissions_for(found.guild.me)
    missing = dict.fromkeys([*lacking(granted, found), *lacking(granted, found, new_thread=True)])
    return _needs(*missing) if missing else None


def may_open(reply: Reply) -> bool:
    """The bot opens a thread of someone's own only if they could have opened it themselves."""
    may = reply.interaction.permissions
    in_channel = isinstance(reply.interaction.channel, discord.TextChannel)
    return in_channel and may.create_public_threads and may.send_messages_in_threads


async def for_race(reply: Reply, name: str, title: Short) -> int:
    """The one thread with this `name` in the channel, which hangs on a line that announces it."""
    chat, server, channel = reply.chat, reply.server, reply.channel
    if why := why_not(chat, server, channel):
        raise NoThread(why)
    await reply.acknowledge()
    post = Post("🧵 " + say("A thread for racing"))
    posted = 0
    while posted < MAX_POSTS:
        posted += not await once.sent(chat, channel, name)
        if message := await once.send(chat, server, channel, post, name):
            try:
                return await open_thread(chat, server, channel, message, title)
            except NoThread:
                await chat.delete(channel, message)
                raise
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        name += f" after {message}"  # that line has been deleted
    raise NoThread(say("Something keeps deleting my messages here. Ask a moderator."))


async def open_thread(chat: Chat, server: int, channel: int, message: int, name: Short) -> int:
    """The id of the thread on one of the bot's messages, whether or not it had one already.

    Such a thread takes its message's id, which is why trying again can never make two.
    """
    title = short(name, await chat.language_in(server))
    try:
        await chat.client.http.start_thread_with_message(
            channel, message, name=title, auto_archive_duration=IDLE_MINUTES
        )
    except discord.RateLimited:
        raise _too_fast() from None
    except discord.HTTPException as error:
        if error.code == BLOCKED_BY_AUTOMOD and name != _PLAIN_NAME:
            return await open_thread(chat, server, channel, message, _PLAIN_NAME)
        if error.code != ALREADY_HAS_THREAD:
            raise _explained(error, why_not(chat, server, channel)) from None
    return message


async def archive(chat: Chat, thread: int) -> None:
    """Tidy a thread away, unless it is gone or no longer the bot's to change."""
    with suppress(discord.NotFound, discord.Forbidden):
        await chat.client.http.edit_channel(thread, archived=True)


def _explained(error: discord.HTTPException, known: Text | None) -> Exception:
    if error.code == BLOCKED_BY_AUTOMOD:
        return NoThread(say("AutoMod blocks my thread names. Ask a moderator to check its rules."))
    if error.code in TOO_MANY_THREADS:
        return NoThread(
            say("This server has too many open threads. Ask a moderator to close some.")
        )
    if error.status == 429:
        return _too_fast()
    if isinstance(error, discord.Forbidden):
        return NoThread(known or _needs(PERMISSION_NAMES["create_public_threads"]))
    return error


def _too_fast() -> NoThread:
    advice = say("Discord lets me open no more threads just now. Try again in five minutes.")
    return NoThread(advice, passing=True)


def _needs(*permissions: Text) -> Text:
    return _NEEDS.fill(permissions=listed("**" + each + "**" for each in permissions))
