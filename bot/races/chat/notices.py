"""Invitations, and telling a lobby's people what has happened in it.

A notice names nothing that the host can change, so it stays true for as long as it is up.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress

from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import driver, link, mentions
from bot.core.refusal import Refusal
from bot.races import store as heats
from bot.races.chat import lobby, my_car, rules_panel
from bot.races.chat.keys import Key
from bot.races.model.heat import Heat, News, Notice, Phase
from bot.races.service import moves, notices
from bot.servers.chat.telling import tell
from words import label, lines, say

log = logging.getLogger(__name__)

_TEXTS = {
    News.INVITED: say("{host} invited you to a race."),
    News.JOINED: say("Someone has joined your lobby."),
    News.CHANGED: say("The track or rules changed after you joined."),
}
_BUTTONS = {
    News.INVITED: label("Count me in"),
    News.JOINED: label("Start the race"),
    News.CHANGED: label("See the rules"),
}


async def invite(
    reply: Reply, heat_id: int, guests: Sequence[int], *, left_out: Sequence[int] = ()
) -> None:
    """Invite those who can be, and tell the host of the rest. Why not is each guest's business."""
    if not guests and not left_out:
        return
    heat = await heats.load(reply.db, heat_id)
    able = [user for user in guests if await _could_join(reply.chat, heat, user)]
    with suppress(Refusal):  # the race has started without them
        invited = await notices.invite(reply.service, heat_id, reply.person, able)
        others = (user for user in (*guests, *left_out) if heat.seat_of(user) is None)
        if missed := [user for user in others if user not in invited]:
            text = say(
                "No invitation went to {who}. Ask them to press **Join**.", who=mentions(missed)
            )
            await reply.say(text)


async def serve(chat: Chat, heat_id: int) -> None:
    while due := await notices.next_due(chat.service, heat_id):
        try:
            await _deliver(chat, await heats.load(chat.db, heat_id), due)
        except DELIVERY_ERRORS as error:
            log.warning("race %d: its people were not told of it: %s", heat_id, error)
            if not is_final(error):
                return
        await notices.finish(chat.service, heat_id, due)


async def _deliver(chat: Chat, heat: Heat, due: Sequence[Notice]) -> None:
    news, at = due[0].news, due[0].at
    name = f"{news} {heat.id} {at} {due[0].user}"
    users = [notice.user for notice in due if notices.still_matters(heat, notice)]
    text = _TEXTS[news].fill(host=driver(next((s.name for s in heat.seats if s.host), "")))
    if users := await tell(chat, users, lines(text, link(heat.server, heat.channel)), name):
        button = Button(_BUTTONS[news], answer(heat.id, news, at), BLUE)
        who = " ".join(f"<@{user}>" for user in users)
        post = Post(f"{who} " + text, rows=[[button]], pings=users)
        await once.send(chat, heat.server, heat.channel, post, name)


async def _could_join(chat: Chat, heat: Heat, user: int) -> bool:
    """Whether this is known to be a person in the server who can see the lobby."""
    server = chat.client.get_guild(heat.server)
    if not (server and (channel := server.get_channel_or_thread(heat.channel))):
        return False
    try:
        member = await server.fetch_member(user)
    except DELIVERY_ERRORS:
        return False
    return not member.bot and channel.permissions_for(member).view_channel


@action(Key.NOTICE)
async def answer(reply: Reply, heat_id: int, news: News, _at: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    if news is News.CHANGED:
        await moves.still_here(reply.service, heat_id, reply.person)
        await reply.say(await rules_panel.summary(reply.chat, heat))
    elif heat.phase is Phase.RUNNING and heat.seat_of(reply.person.id) is not None:
        await my_car.open_view.handler(reply, heat_id)
    elif news is News.JOINED:
        await lobby.start.handler(reply, heat_id)
    elif await lobby.try_to_join(reply, heat_id):
        await reply.say(say("You are in. The race begins when the host presses **Start**."))
