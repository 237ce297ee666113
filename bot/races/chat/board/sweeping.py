"""Finding a heat's own messages in its channel, and clearing away those that are not on record."""

from contextlib import suppress

import discord

from bot.chat import once
from bot.chat.access import exists, is_blind
from bot.chat.context import Chat
from bot.core import deadlines
from bot.core.service import Service
from bot.core.timer import longest_wait
from bot.races.chat.board import pings
from bot.races.chat.keys import Key
from bot.races.chat.series import view_of
from bot.races.model.heat import SWEEP, Heat, News, Phase

_OF_ANY_LIVE_HEAT = (Key.JOIN, Key.MY_CAR, Key.DRIVE)


async def marks(chat: Chat, heat: Heat) -> set[str]:
    """Every lobby, board and result has one of these buttons, and no other message does."""
    own = {key(heat.id) for key in (Key.JOIN, Key.MY_CAR, Key.ANALYSE, Key.REMATCH)}
    if series := await view_of(chat, heat):
        own.add(series.button.custom_id)
    return own


async def owe(service: Service, heat: Heat) -> None:
    await service.timer.put(service.db, SWEEP, heat.id, service.now() + deadlines.FIRST_RETRY)


async def sweep(chat: Chat, heat: Heat) -> bool:
    """Delete stray boards and pings, and dead invitations. False if they cannot be told yet."""
    board = heat.board
    if is_blind(chat, heat.server, heat.channel):
        longest_wait.set(deadlines.LONGEST_RETRY)  # a change of permissions ends that
        return False
    if board.sending or heat.is_behind or pings.undelivered(heat):
        return False
    own = {*await marks(chat, heat), Key.DRIVE(heat.id)}
    if heat.phase is not Phase.LOBBY:
        own |= {Key.NOTICE(heat.id, news) for news in (News.INVITED, News.JOINED)}
    on_record = {board.message, *(ping.message for ping in board.pings)}
    latest = await _latest(chat, heat.channel)
    if not latest and board.message:
        await exists(chat, heat.channel, board.message)  # raises if the history was hidden
    for message, its_marks in latest:
        # A channel holds one live heat, so a board before its board is dead, whichever race a
        # restore lost. A late result proves no such thing: the next race may be above it.
        earlier = heat.live and message < (board.message or 0)
        dead = earlier and not its_marks.isdisjoint(_OF_ANY_LIVE_HEAT)
        if message not in on_record and (dead or its_marks & own):
            with suppress(discord.NotFound):
                await chat.message(heat.channel, message).delete()
    return True


async def arrived(chat: Chat, heat: Heat, after: int) -> int | None:
    """The board from a send that was never confirmed, if it did arrive."""
    own, latest = await marks(chat, heat), await _latest(chat, heat.channel)
    return next((message for message, its in latest if message > after and its & own), None)


async def _latest(chat: Chat, channel: int) -> list[tuple[int, set[str]]]:
    return [(message.id, _marks_of(message)) for message in await once.latest(chat, channel)]


def _marks_of(message: discord.Message) -> set[str]:
    """A custom id also counts without its last arguments, so "car" marks every race's board."""
    ids = (custom_id.split(":") for custom_id in once.custom_ids(message))
    return {":".join(parts[: last + 1]) for parts in ids for last in range(len(parts))}
