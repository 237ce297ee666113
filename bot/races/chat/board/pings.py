"""Pings: one small message for each driver who is fetched to a turn, which goes when they move."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat import once
from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button
from bot.chat.post import Post
from bot.chat.text import link, plain, when
from bot.races.chat.board.car import LAST_CHANCE
from bot.races.chat.keys import Key
from bot.races.model.heat import Heat, Ping, PingKind
from bot.races.service import motions
from bot.races.service.turns import MAX_TIMEOUTS
from bot.servers.chat.telling import tell
from words import Text, joined, label, lines, say


def new(heat: Heat) -> tuple[Ping, ...]:
    """The pings that have fallen due since the board was last shown."""
    seats = enumerate(heat.seats)
    return tuple(Ping(n, seat.pinged) for n, seat in seats if seat.pinged > heat.board.revision)


def is_spent(heat: Heat, ping: Ping) -> bool:
    """Whether its driver has moved, is no longer awaited, or has had a newer one."""
    return ping.seat >= len(heat.seats) or heat.seats[ping.seat].pinged != ping.pinged


def undelivered(heat: Heat) -> list[Ping]:
    return [ping for ping in heat.board.pings if not ping.delivered and not is_spent(heat, ping)]


async def deliver(chat: Chat, heat: Heat, ping: Ping) -> Ping:
    user, mark = heat.seats[ping.seat].user, Key.DRIVE(heat.id, ping.pinged, ping.seat)
    assert user
    # The channel, not the board, which may be replaced before they look.
    direct, message = lines(_text(heat, ping.seat, _by_date), link(heat.server, heat.channel)), None
    if await tell(chat, [user], direct, mark):
        text = _text(heat, ping.seat, _counting_down)
        post = Post(f"<@{user}> " + text, rows=[[Button(label("Drive"), mark, BLUE)]], pings=[user])
        message = await once.send(chat, heat.server, heat.channel, post, mark)
    return replace(ping, delivered=True, message=message)


def _counting_down(deadline: int) -> Text:
    return say("Time runs out {when}.", when=when(deadline))


def _by_date(deadline: int) -> Text:
    """For a direct message, which stays after its time has passed."""
    # Translators: {time} is a date and a time of day.
    return say("Move by {time}.", time=f"<t:{deadline}:f>")


def _text(heat: Heat, number: int, time_limit: Callable[[int], Text]) -> Text:
    seat, track = heat.seats[number], plain(heat.track.name)
    if seat.turn is None and (seat.plan or heat.the_race.cars[number].moves):
        return say("Your plan on **{track}** needs more moves. Add some to save time.", track=track)
    if seat.turn is None:
        return say("Your race on **{track}** has started. Plan your first moves!", track=track)
    if seat.turn.ping_kind is PingKind.REMINDER:
        text: Text = "⏰ " + say("It is still your move on **{track}**.", track=track)
    else:
        text = say("Your move on **{track}**.", track=track)
    if not seat.turn.deadline:
        return text
    warning = LAST_CHANCE if seat.timeouts >= MAX_TIMEOUTS - 1 else None
    if heat.waits_once and seat.turn.ping_kind is PingKind.REMINDER:
        warning = say("**After that, the heat goes on without you.**")
    return joined(" ", (text, time_limit(seat.turn.deadline), warning))


async def drop_departed(chat: Chat, heat: Heat) -> bool:
    """Retire those who are due a reminder but have left the server. True if anyone had."""
    pinged = (heat.seats[ping.seat] for ping in new(heat))
    overdue = [
        s.user for s in pinged if s.user and s.turn and s.turn.ping_kind is PingKind.REMINDER
    ]
    departed = [user for user in overdue if await has_left(chat, heat.server, user)]
    for user in departed:
        await motions.remove_absent(chat.service, heat.id, user)
    return bool(departed)
