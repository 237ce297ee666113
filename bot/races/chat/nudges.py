"""Invitations, and telling a lobby's people what has happened in it."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import link, listed, name, plain
from bot.core.refusal import Refusal
from bot.game.rules import MAX_CARS
from bot.races import store as heats
from bot.races.chat import lobby, my_car, rules_panel
from bot.races.chat.board.sweeping import ANSWER_NUDGE
from bot.races.model.heat import Heat, News, Phase
from bot.races.service import moves, nudges
from bot.races.service.nudges import Batch
from bot.servers.chat.telling import tell

log = logging.getLogger(__name__)

WITH = "with"  # the option of `/race new`
_WILL_INVITE = "\n-# I will invite "
_MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")  # an id that SQLite can hold

_TEXTS = {
    News.INVITED: "{host} invites you to race on **{track}**.",
    News.JOINED: "Your lobby on **{track}** has company: {others}.",
    News.CHANGED: "The track, rules or clock of your race on **{track}** changed after you joined.",
}
_BUTTONS = {
    News.INVITED: "Count me in",
    News.JOINED: "Start the race",
    News.CHANGED: "See the rules",
}


def guests_of(reply: Reply) -> list[int]:
    """Those named in a command's `with`, or on the offer of a thread that came of it."""
    if message := reply.interaction.message:
        typed = message.content.partition(_WILL_INVITE)[2]
    else:
        typed = vars(reply.interaction.namespace).get(WITH, "")
    guests = list(dict.fromkeys(map(int, _MENTION.findall(typed))))
    if typed and not guests:
        raise Objection("To invite people, type @ in `with` and pick each of them from the list.")
    if len(guests) >= MAX_CARS:
        raise Objection(f"A race has room for {MAX_CARS} cars, so invite fewer people.")
    return guests


def guest_line(guests: Sequence[int]) -> str:
    """A last line for a message whose buttons open the lobby. A custom id has no room for it."""
    return f"{_WILL_INVITE}{listed([f'<@{user}>' for user in guests])}." if guests else ""


async def invite(reply: Reply, heat_id: int, guests: Sequence[int]) -> None:
    if guests:
        with suppress(Refusal):  # the race has started without them
            await nudges.invite(reply.service, heat_id, reply.person, guests)


async def serve(chat: Chat, heat_id: int) -> None:
    while batch := await nudges.next_batch(chat.service, heat_id):
        try:
            await _deliver(chat, await heats.load(chat.db, heat_id), batch)
        except DELIVERY_ERRORS as error:
            log.warning("race %d: its people were not told of it: %s", heat_id, error)
            if not is_final(error):
                return
        await nudges.finish(chat.service, heat_id, batch)


async def _deliver(chat: Chat, heat: Heat, batch: Batch) -> None:
    users = [nudge.user for nudge in batch.nudges if nudges.still_matters(heat, nudge)]
    if batch.news is News.INVITED:
        users = [user for user in users if await _could_join(chat, heat, user)]
    text = _TEXTS[batch.news].format(
        track=plain(heat.track.name),
        host=listed([name(seat.name) for seat in heat.humans if seat.host]),
        others=listed([name(seat.name) for seat in heat.humans if not seat.host]),
    )
    mark, direct = answer(heat.id, batch.news, batch.number), link(heat.server, heat.channel)
    if users := await tell(chat, users, f"{text}\n{direct}", mark):
        text = " ".join([*(f"<@{user}>" for user in users), text])
        post = Post(text, rows=[[Button(_BUTTONS[batch.news], mark, BLUE)]], pings=users)
        await once.send(chat, heat.server, heat.channel, post, mark)


async def _could_join(chat: Chat, heat: Heat, user: int) -> bool:
    """Whether this is a person in the server who can see the lobby."""
    server = chat.client.get_guild(heat.server)
    if not (server and (channel := server.get_channel_or_thread(heat.channel))):
        return False
    try:
        member = await server.fetch_member(user)
    except discord.NotFound:
        return False
    return not member.bot and channel.permissions_for(member).view_channel


@action(ANSWER_NUDGE)
async def answer(reply: Reply, heat_id: int, news: News, _batch: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    if news is News.CHANGED:
        await moves.still_here(reply.service, heat_id, reply.person)
        await reply.say(f"**{plain(heat.track.name)}.** {rules_panel.summary(heat)}")
    elif heat.phase is Phase.RUNNING and heat.seat_of(reply.person.id) is not None:
        await my_car.open_view.handler(reply, heat_id)
    elif news is News.JOINED:
        await lobby.start.handler(reply, heat_id)
    else:
        await lobby.join.handler(reply, heat_id)
        await reply.say("You are in. The race begins when someone presses **Start**.")
