"""Telling drivers that it is their move, in the way that each has chosen."""

import discord

from bot.chat import once
from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.post import DELIVERY_ERRORS, Post
from bot.chat.text import link, plain, when
from bot.races.model.heat import Call, Heat, Seat
from bot.races.service import motions
from bot.servers.model import Notify


def called(heat: Heat) -> list[Seat]:
    """The drivers with a ping that the channel has not been shown."""
    return [seat for seat in heat.seats if seat.turn and seat.turn.called > heat.board.revision]


async def deliver(chat: Chat, heat: Heat) -> list[int]:
    """Send the direct messages that are owed, and return whom the board must mention."""
    pings, sent, failed = [], False, False
    for seat in called(heat):
        assert seat.user and seat.turn
        if seat.notify is Notify.MENTION:
            pings.append(seat.user)
        elif seat.notify is Notify.DM and seat.turn.called > heat.board.messaged:
            try:
                private = await chat.client.create_dm(discord.Object(seat.user))
                identity = f"call {heat.id}.{seat.turn.called}.{seat.user}"
                await once.send(chat, private.id, _message(heat, seat), identity)
                sent = True
            except DELIVERY_ERRORS:
                pings.append(seat.user)
                failed = True
    if sent and not failed:
        heat.board.messaged = heat.revision
    return pings


def _message(heat: Heat, seat: Seat) -> Post:
    assert seat.turn
    opening = "⏰ Still your move" if seat.turn.call is Call.REMINDER else "Your move"
    # The channel, not the board: a board is replaced whenever someone else is pinged.
    lines = [
        f"{opening} on **{plain(heat.track.name)}**: {link(heat.server, heat.channel)}",
        seat.plan_dropped and "Your plan was dropped. **My car** says why.",
        seat.turn.deadline and f"The autopilot takes over {when(seat.turn.deadline)}.",
    ]
    return Post("\n".join(line for line in lines if line))


async def drop_departed(chat: Chat, heat: Heat) -> bool:
    """Retire those who are due a reminder but have left the server. True if anyone had."""
    overdue = [s.user for s in called(heat) if s.user and s.turn and s.turn.call is Call.REMINDER]
    departed = [user for user in overdue if await has_left(chat, heat.server, user)]
    for user in departed:
        await motions.remove_absent(chat.service, heat.id, user)
    return bool(departed)
