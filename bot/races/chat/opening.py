"""Opening a lobby, here or in a new thread."""

import re
from collections.abc import Awaitable, Callable
from typing import ParamSpec

from bot.catalogue.service import listings
from bot.chat.actions import Action, action
from bot.chat.controls import BLUE, Button, Short
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import mentions
from bot.core.refusal import Person
from bot.core.service import Service
from bot.game.rules import MAX_CARS, PRESETS, Preset, Rules
from bot.races import store as heats
from bot.races.chat import notices, rules_panel, threads
from bot.races.chat.board import keeper
from bot.races.chat.permissions import check_permissions
from bot.races.model.heat import Heat, Phase
from bot.races.service import lobby
from bot.races.service.lobby import ChannelTaken
from bot.races.service.turns import clock_for
from tracks.track import Track
from words import label, lines, say

P = ParamSpec("P")

# Opens a lobby in a server's channel, for a race or for a series.
Opener = Callable[[Service, int, int, Person, Track, Rules, int | None], Awaitable[Heat]]

WITH = "with"  # the option of `/race new`
_MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")  # an id that SQLite can hold
_UNPICKED = re.compile(r"(?<!<)@")  # a name that was typed out, which Discord left as text


async def new_race(reply: Reply, track: str | None, preset: str | None) -> None:
    """Open a lobby. In someone's own waiting lobby, change what they name instead."""
    guests, heat = _guests_of(reply), await _own_lobby(reply)
    if heat is None or not (track or preset or guests):
        await offer(reply, here, in_thread, *await with_defaults(reply, track, preset))
        return
    if track:
        await rules_panel.change_track(reply, heat, track)
    if preset:
        await lobby.set_preset(reply.service, heat.id, reply.person, Preset(preset))
    await reply.panel(say("Your lobby is updated."))
    await _show_and_invite(reply, heat)


async def _own_lobby(reply: Reply) -> Heat | None:
    heat_id = await heats.live_in(reply.db, reply.channel)
    heat = await heats.load(reply.db, heat_id) if heat_id else None
    return (
        heat if heat and heat.phase is Phase.LOBBY and heat.host.user == reply.person.id else None
    )


def _guests_of(reply: Reply) -> list[int]:
    """Those named in a command's `with`, or on the offer of a thread that came of it."""
    if message := reply.interaction.message:
        # A custom id has no room for them, so the offer mentions them and nobody else.
        key = (reply.interaction.custom_id or "").partition(":")[0]
        return message.raw_mentions if key in (here.key, in_thread.key) else []
    typed = vars(reply.interaction.namespace).get(WITH, "")
    guests = list(dict.fromkeys(map(int, _MENTION.findall(typed))))
    if (typed and not guests) or _UNPICKED.search(typed):
        raise Objection(say("To invite people, type @ in `with` and pick them from the list."))
    if len(guests) >= MAX_CARS:
        raise Objection(say("That is too many for one race. `/gp new` holds more."))
    return guests


async def with_defaults(reply: Reply, track: str | None, preset: str | None) -> tuple[str, Preset]:
    service, user = reply.service, reply.person.id
    key = await listings.key_of(
        service, reply.server, track or await lobby.default_track(service, user)
    )
    return key, Preset(preset or await lobby.default_preset(service, reply.server, user))


async def offer(
    reply: Reply, here: Action[P], in_thread: Action[P], *setup: P.args, **named: P.kwargs
) -> None:
    """Open a lobby or, where the channel is taken or full of talk, offer a thread."""
    thread = Button(threads.RACE_IN_A_THREAD, in_thread(*setup, **named), BLUE, emoji="🧵")
    can_thread, guests = threads.may_open(reply), _guests_of(reply)
    inviting = "-# " + say("I will invite {who}.", who=mentions(guests)) if guests else None
    try:
        await lobby.check_free(reply.service, reply.db, reply.channel)
        if can_thread and reply.chat.chatter.is_busy(reply.channel):
            text = lines(say("This channel is busy, so a race would soon scroll away."), inviting)
            anyway = Button(label("Race here"), here(*setup, **named))
            await reply.say(Post(text, rows=[[thread, anyway]]))
        else:
            await here.handler(reply, *setup, **named)
    except ChannelTaken as taken:
        why = reply.explain(taken)
        await reply.say(Post(lines(why, inviting), rows=[[thread]]) if can_thread else why)


@action("here")
async def here(reply: Reply, key: str, preset: Preset) -> None:
    await open_here(reply, key, preset, lobby.open_lobby)


@action("thread")
async def in_thread(reply: Reply, key: str, preset: Preset) -> None:
    await open_in_thread(reply, key, preset, lobby.open_lobby)


async def open_here(reply: Reply, key: str, preset: Preset, opener: Opener) -> None:
    await check_permissions(reply)
    track = await listings.find(reply.service, reply.server, key, reply.person.id)
    setup = track, PRESETS[preset], clock_for(preset)
    heat = await opener(reply.service, reply.server, reply.channel, reply.person, *setup)
    if reply.is_private:
        await reply.update(say("Your lobby is open."))
    await _show_and_invite(reply, heat)


async def open_in_thread(
    reply: Reply, key: str, preset: Preset, opener: Opener, title: Short | None = None
) -> None:
    service, rules = reply.service, PRESETS[preset]
    if not threads.may_open(reply):
        raise Objection(say("You may not open threads here. Try another channel."))
    track = await listings.find(service, reply.server, key, reply.person.id)
    # Whatever would refuse the lobby must do so before an empty thread is left behind.
    await lobby.check_host(service, reply.server, reply.person)
    await service.solutions.par(track, rules)
    pressed = reply.interaction.message or reply.interaction  # so a double tap opens one thread
    thread = await threads.for_race(reply, f"thread {pressed.id}", title or f"🏁 {track.name}")
    heat = await opener(
        service, reply.server, thread, reply.person, track, rules, clock_for(preset)
    )
    await reply.update(say("Your race is in {thread}.", thread=f"<#{thread}>"))
    await _show_and_invite(reply, heat)


async def _show_and_invite(reply: Reply, heat: Heat) -> None:
    await keeper.show(reply, heat.id)
    await notices.invite(reply, heat.id, _guests_of(reply))
