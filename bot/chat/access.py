"""What a person, or the bot, may do and see in a server."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.chat.context import Chat, chat_of
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.core.locks import Locks
from words import brief

UNKNOWN_MEMBER = 10007
PATIENCE = 1.5  # seconds, since suggestions cannot be deferred

PERMISSION_NAMES = {
    # Translators: this and the next seven are permissions. Use the names in Discord's settings.
    "view_channel": brief("View Channel"),
    "send_messages": brief("Send Messages"),
    "send_messages_in_threads": brief("Send Messages in Threads"),
    "create_public_threads": brief("Create Public Threads"),
    "attach_files": brief("Attach Files"),
    "add_reactions": brief("Add Reactions"),
    "read_message_history": brief("Read Message History"),
    # Translators: Discord's permission to join a voice channel.
    "connect": brief("Connect"),
}


def moderates_server(interaction: discord.Interaction) -> bool:
    """By their roles alone: what one channel allows gives no power in the others."""
    if not isinstance(interaction.user, discord.Member):
        return False
    granted = interaction.user.guild_permissions
    return granted.manage_messages or granted.manage_guild


async def visible(interaction: discord.Interaction, channels: Iterable[int]) -> set[int]:
    """Those of these channels that this person is known to have access to."""
    user, wanted = interaction.user, dict.fromkeys(channels)
    if not isinstance(user, discord.Member):
        return set()
    if user.guild_permissions.administrator:  # so that a deleted channel's race can be struck
        return set(wanted)
    elsewhere = [channel for channel in wanted if channel != interaction.channel_id]
    homes = await chat_of(interaction).part(Homes).of(user.guild, elsewhere)
    hidden = set(elsewhere) - {c for c, home in homes if home.permissions_for(user).view_channel}
    return set(wanted) - hidden


class Homes:
    """The channel whose permissions say who sees a place: itself, or a public thread's parent.

    An archived thread is not in discord.py's cache, so Discord is asked about it, once.
    """

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._parents: LRUCache[int, int | None] = LRUCache(8192)
        self._asking = Locks()

    async def of(
        self, server: discord.Guild, places: Sequence[int]
    ) -> list[tuple[int, discord.abc.GuildChannel]]:
        """As many as are known in time. The rest are found out for the next call."""
        for place in places:
            if isinstance(thread := server.get_channel_or_thread(place), discord.Thread):
                self._note(thread)
        if unknown := [p for p in places if p not in self._parents and not server.get_channel(p)]:
            asking = self._chat.tasks.spawn(self._ask(server.id, unknown))
            await asyncio.wait([asking], timeout=PATIENCE)
        homes = ((place, server.get_channel(self._parents.get(place) or place)) for place in places)
        return [(place, home) for place, home in homes if home]

    def _note(self, thread: discord.Thread) -> None:
        self._parents[thread.id] = None if thread.is_private() else thread.parent_id

    async def _ask(self, server: int, places: Sequence[int]) -> None:
        async with self._asking[server]:
            for place in (place for place in places if place not in self._parents):
                try:
                    found = await self._chat.client.fetch_channel(place)
                except DELIVERY_ERRORS as error:
                    if not is_final(error):
                        return
                    self._parents[place] = None  # deleted, or hidden from the bot
                else:
                    if isinstance(found, discord.Thread):
                        self._note(found)


async def has_left(chat: Chat, server: int, user: int) -> bool:
    """Without a privileged intent Discord does not say when someone leaves, so ask."""
    with suppress(*DELIVERY_ERRORS):
        try:
            await chat.client.http.get_member(server, user)
        except discord.NotFound as error:
            return error.code == UNKNOWN_MEMBER
    return False


def granted_in(chat: Chat, server: int, channel: int) -> discord.Permissions | None:
    """What the bot may do in a channel, or None if that is not known."""
    found = _cached(chat, server, channel)
    return found.permissions_for(found.guild.me) if found else None


def _cached(
    chat: Chat, server: int, channel: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    guild = chat.client.get_guild(server)  # the client's get_channel tries every server
    return guild.get_channel_or_thread(channel) if guild else None


def needed_for_history(granted: discord.Permissions, channel: object) -> dict[str, bool]:
    """Each permission that reading a channel takes, by its flag, and whether it is held."""
    needed = {"read_message_history": granted.read_message_history}
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = granted.connect  # without which its chat has no history
    return needed


def is_blind(chat: Chat, server: int, channel: int) -> bool:
    """Without Read Message History, Discord does not refuse: it says that there is nothing."""
    if (found := _cached(chat, server, channel)) is None:
        return False
    granted = found.permissions_for(found.guild.me)
    return not all(needed_for_history(granted, found).values())


async def exists(chat: Chat, channel: int, message: int) -> bool:
    """Unlike a history, this raises when the bot may not look, which it cannot always tell."""
    try:
        await chat.message(channel, message).fetch()
    except discord.NotFound:
        return False
    return True
