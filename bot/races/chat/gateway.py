"""What races do when the bot starts, and when Discord says that something has changed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat.context import Chat
from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.core.times import HOUR
from bot.races import store as heats
from bot.races.chat.board.inspection import Inspection
from bot.races.chat.board.keeper import Boards, post_for
from bot.races.model.heat import Heat
from bot.races.service import outages

WARM_RACES = 200


async def warm_up(chat: Chat) -> None:
    """Draw and solve for the races that were being played, while the gateway connects."""
    service = chat.service

    async def solve(heat: Heat) -> None:
        if any(seat.level for seat in heat.seats):
            await service.solutions.get(heat.track, heat.rules)

    async def until_online(prepare: Callable[[Heat], Awaitable[object]]) -> None:
        with suppress(StorageError, Refusal):
            for heat_id in await heats.lately_played(service.db, service.now() - HOUR, WARM_RACES):
                if chat.online:
                    return
                await prepare(await heats.load(service.db, heat_id))

    await asyncio.gather(until_online(solve), until_online(partial(post_for, chat)))


async def online(chat: Chat) -> None:
    await outages.retry(chat.service)


async def message_deleted(chat: Chat, event: discord.RawMessageDeleteEvent) -> None:
    await chat.part(Boards).deleted([event.message_id])
    await outages.pings_deleted(chat.service, event.channel_id, [event.message_id])


async def messages_deleted(chat: Chat, event: discord.RawBulkMessageDeleteEvent) -> None:
    await chat.part(Boards).deleted(event.message_ids)
    await outages.pings_deleted(chat.service, event.channel_id, event.message_ids)


async def channel_deleted(
    chat: Chat, gone: discord.abc.GuildChannel | discord.RawThreadDeleteEvent
) -> None:
    channel = gone.thread_id if isinstance(gone, discord.RawThreadDeleteEvent) else gone.id
    if heat_id := await heats.live_in(chat.db, channel):
        await outages.channel_deleted(chat.service, heat_id)


async def thread_changed(chat: Chat, event: discord.RawThreadUpdateEvent) -> None:
    if not event.data["thread_metadata"].get("locked"):
        await outages.retry(chat.service, event.guild_id)


async def access_changed(
    chat: Chat, _: object, changed: discord.abc.GuildChannel | discord.Role | discord.Member
) -> None:
    chat.part(Inspection).resume(changed.guild.id)
    await outages.retry(chat.service, changed.guild.id)
