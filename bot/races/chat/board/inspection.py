"""Finding out what became of the boards while the bot could not hear, with spare requests."""

import asyncio

import discord

from bot.chat.access import exists, is_blind
from bot.chat.chatter import BURYING
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, channel_is_gone, is_outage
from bot.core import deadlines
from bot.core.database import StorageError
from bot.driving.chat.pad import button_of
from bot.races import store as heats
from bot.races.chat.board.keeper import Boards
from bot.races.service import outages

SERVERS_AT_ONCE = 4
BLIND_TRIES = 8  # about an hour
PAUSE_IN_A_RUSH = 1  # seconds
DEPTH = 6 * BURYING  # half come before the board, and the bot's own do not bury it


async def new_session(chat: Chat, shard: int) -> None:
    for server in chat.client.guilds:
        if server.shard_id == shard and not server.unavailable:
            chat.tasks.spawn(chat.part(Inspection).of_server(server.id))


async def server_came_back(chat: Chat, server: discord.Guild) -> None:
    if chat.online:  # or else it is part of a new session
        chat.tasks.spawn(chat.part(Inspection).of_server(server.id))


class Inspection:
    def __init__(self, chat: Chat) -> None:
        self._chat, self._slots = chat, asyncio.Semaphore(SERVERS_AT_ONCE)
        self._given_up: set[int] = set()  # servers

    def resume(self, server: int) -> None:
        """Look again where the bot was not let look, since a permission there has changed."""
        if server in self._given_up:
            self._given_up.remove(server)
            self._chat.tasks.spawn(self.of_server(server))

    async def of_server(self, server: int) -> None:
        seen: set[int] = set()
        tries = 0
        while tries < BLIND_TRIES:
            try:
                if await self._look_at_the_rest(server, seen):
                    return
            except (StorageError, *DELIVERY_ERRORS):  # which say nothing about being let look
                await asyncio.sleep(deadlines.SOON)
            else:
                if (tries := tries + 1) < BLIND_TRIES:
                    await asyncio.sleep(deadlines.FIRST_RETRY << tries - 1)
        self._given_up.add(server)

    async def _look_at_the_rest(self, server: int, seen: set[int]) -> bool:
        """True once every board has been `seen`."""
        async with self._slots:
            boards = await heats.live_boards(self._chat.db, server)
            for heat, channel, message in boards:
                if heat not in seen and await self._look(server, heat, channel, message):
                    seen.add(heat)
            return all(heat in seen for heat, *_ in boards)

    async def _look(self, server: int, heat: int, channel: int, message: int) -> bool:
        """One request tells whether a board is deleted, soiled or buried. False to try again."""
        chat, boards = self._chat, self._chat.part(Boards)
        if is_blind(chat, server, channel):
            return False
        if boards.presses.is_on(chat.service.now()):  # its moves need the processor
            await asyncio.sleep(PAUSE_IN_A_RUSH)
        await chat.pace.lull()
        try:
            history = chat.channel(channel).history(limit=DEPTH, around=discord.Object(message))
            found = {near.id: near async for near in history}
            is_there = message in found or await exists(chat, channel, message)
        except DELIVERY_ERRORS as error:
            if is_outage(error):
                raise
            if channel_is_gone(error):
                await outages.channel_deleted(chat.service, heat)
                return True
            return False
        chat.chatter.saw(channel, (m.id for m in found.values() if m.author != chat.client.user))
        if not is_there:
            await boards.deleted([message])
        elif message not in found:
            return False
        elif any(
            r.count > 1 and button_of(str(r.emoji)) is not None for r in found[message].reactions
        ):
            boards.soil(message)
        return True
