"""Pings: one small message for each driver who is called to a turn, which goes when they move."""

from dataclasses import replace

from bot.chat import once
from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button
from bot.chat.post import Post
from bot.chat.text import link, plain, when
from bot.races.model.heat import Call, Heat, Ping
from bot.races.service import motions
from bot.races.service.turns import MAX_TIMEOUTS
from bot.servers.chat.telling import tell

DRIVE = "called"  # the key of a ping's button, which opens My car


def new(heat: Heat) -> tuple[Ping, ...]:
    """The pings that have fallen due since the board was last shown."""
    seats = enumerate(heat.seats)
    return tuple(Ping(n, seat.called) for n, seat in seats if seat.called > heat.board.revision)


def is_spent(heat: Heat, ping: Ping) -> bool:
    """Whether its driver has moved, is no longer awaited, or has had a newer one."""
    return ping.seat >= len(heat.seats) or heat.seats[ping.seat].called != ping.called


def undelivered(heat: Heat) -> list[Ping]:
    return [ping for ping in heat.board.pings if not ping.delivered and not is_spent(heat, ping)]


async def deliver(chat: Chat, heat: Heat, ping: Ping) -> Ping:
    user, mark = heat.seats[ping.seat].user, f"{DRIVE}:{heat.id}:{ping.called}:{ping.seat}"
    assert user
    # The channel, not the board, which may be replaced before they look.
    text, message = _text(heat, ping.seat), None
    if await tell(chat, [user], f"{text}\n{link(heat.server, heat.channel)}", mark):
        post = Post(f"<@{user}> {text}", rows=[[Button("Drive", mark, BLUE)]], pings=[user])
        message = await once.send(chat, heat.server, heat.channel, post, mark)
    return replace(ping, delivered=True, message=message)


def _text(heat: Heat, number: int) -> str:
    seat, track = heat.seats[number], plain(heat.track.name)
    if seat.turn is None and seat.plan:
        return f"Your plan on **{track}** is running out. Queue more moves now, and save a wait."
    if seat.turn is None and heat.the_race.cars[number].moves:
        return f"Your plan on **{track}** has run out. Queue more moves now, and save a wait."
    if seat.turn is None:
        return f"Your race on **{track}** has started. Queue your first moves, and save a wait."
    if seat.turn.call is Call.REMINDER:
        sentences = [f"⏰ A reminder: it is still your move on **{track}**."]
    else:
        sentences = [f"Your move on **{track}**."]
    if seat.plan_dropped:
        sentences.append("Your plan was dropped.")
    if seat.turn.deadline and seat.timeouts >= MAX_TIMEOUTS - 1:
        sentences.append(f"Your car is retired {when(seat.turn.deadline)}.")
    elif seat.turn.deadline:
        sentences.append(f"The autopilot takes over {when(seat.turn.deadline)}.")
    return " ".join(sentences)


async def drop_departed(chat: Chat, heat: Heat) -> bool:
    """Retire those who are due a reminder but have left the server. True if anyone had."""
    called = (heat.seats[ping.seat] for ping in new(heat))
    overdue = [s.user for s in called if s.user and s.turn and s.turn.call is Call.REMINDER]
    departed = [user for user in overdue if await has_left(chat, heat.server, user)]
    for user in departed:
        await motions.remove_absent(chat.service, heat.id, user)
    return bool(departed)
