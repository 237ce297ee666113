"""Which servers the bot is in. One in an outage stays in discord.py's list, marked unavailable."""

from functools import partial

import discord

from bot.admin.service import removals
from bot.admin.store.removals import DEADLINE, POSTING
from bot.chat.client import RacetrackClient


def install(client: RacetrackClient) -> None:
    """Call this once every feature that posts from a deadline has its handler."""
    service, handlers = client.service, client.service.timer.handlers

    def present(server: int) -> bool:
        return client.get_guild(server) is not None

    async def joined(guild: discord.Guild) -> None:
        await removals.note_return(service, guild.id)

    async def left(guild: discord.Guild) -> None:
        await removals.note_removal(service, guild.id)

    async def purge(server: int) -> None:
        if client.is_ready():  # until every shard is, a server that is missing may yet turn up
            await removals.purge(service, server, present)

    client.listen("ready", partial(removals.roll_call, service, present))
    client.listen("guild_join", joined)
    client.listen("guild_available", joined)
    client.listen("guild_remove", left)
    handlers[DEADLINE] = purge
    for kind in POSTING:
        handlers[kind] = partial(removals.unless_removed, service, kind, handlers[kind])
