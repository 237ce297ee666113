"""What a person, or the bot, may do and see in a server."""

from contextlib import suppress

import discord

from bot.chat.context import Chat
from bot.chat.post import DELIVERY_ERRORS

UNKNOWN_MEMBER = 10007


def moderates_server(interaction: discord.Interaction) -> bool:
    """By their roles alone: what one channel allows gives no power in the others."""
    if not isinstance(interaction.user, discord.Member):
        return False
    granted = interaction.user.guild_permissions
    return granted.manage_messages or granted.manage_guild


def can_see(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether a channel is one that this person is known to have access to."""
    user = interaction.user
    if not isinstance(user, discord.Member):
        return False
    channel = user.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return (
        channel_id == interaction.channel_id
        or user.guild_permissions.administrator  # so that a deleted channel's race can be struck
        or bool(channel and channel.permissions_for(user).view_channel)
    )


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
    guild = chat.client.get_guild(server)  # the client's get_channel tries every server
    found = guild and guild.get_channel_or_thread(channel)
    return found.permissions_for(found.guild.me) if found else None
