"""Which servers the bot is in. One in an outage stays in discord.py's list, marked unavailable."""

from functools import partial

import discord

from bot.admin.service import removals
from bot.chat.context import Chat


async def roll_call(chat: Chat) -> None:
    await removals.roll_call(chat.service, partial(_is_in, chat))


async def joined(chat: Chat, guild: discord.Guild) -> None:
    await removals.note_return(chat.service, guild.id)


async def left(chat: Chat, guild: discord.Guild) -> None:
    await removals.note_removal(chat.service, guild.id)


async def purge(chat: Chat, server: int) -> None:
    if chat.client.is_ready():  # until every shard is, a server that is missing may yet turn up
        await removals.purge(chat.service, server, partial(_is_in, chat))


def _is_in(chat: Chat, server: int) -> bool:
    return chat.client.get_guild(server) is not None
