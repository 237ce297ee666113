"""Opening a lobby, here or in a new thread."""

from collections.abc import Awaitable, Callable
from typing import ParamSpec

import discord

from bot.catalogue.service import listings
from bot.chat.actions import Action, action
from bot.chat.controls import BLUE, Button
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import clip, plain
from bot.core.refusal import Person
from bot.core.service import Service
from bot.game.rules import PRESETS, Preset, Rules
from bot.races import store as heats
from bot.races.chat import nudges, rules_panel
from bot.races.chat.board import keeper
from bot.races.chat.permissions import check_permissions
from bot.races.model.heat import Heat, Phase
from bot.races.service import lobby
from bot.races.service.lobby import ChannelTaken
from bot.races.service.turns import clock_for
from bot.servers import service as settings
from tracks.track import Track

P = ParamSpec("P")

# Opens a lobby in a server's channel, for a race or for a series.
Opener = Callable[[Service, int, int, Person, Track, Rules, int | None], Awaitable[Heat]]

THREAD_NAME_LENGTH = 100


async def new_race(reply: Reply, track: str | None, preset: str | None) -> None:
    """Open a lobby. In someone's own waiting lobby, change what they name instead."""
    guests, heat = nudges.guests_of(reply), await _own_lobby(reply)
    if heat is None or not (track or guests):
        await offer(reply, here, in_thread, *await with_defaults(reply, track, preset))
        return
    if track:
        await rules_panel.change_track(reply, heat, track)
    if preset:
        await lobby.set_preset(reply.service, heat.id, reply.person, Preset(preset))
    heat = await heats.load(reply.db, heat.id)
    await reply.panel(f"Your lobby is on **{plain(heat.track.name)}**.")
    await keeper.show(reply, heat.id)
    await nudges.invite(reply, heat.id, guests)


async def _own_lobby(reply: Reply) -> Heat | None:
    heat_id = await heats.live_in(reply.db, reply.channel)
    heat = await heats.load(reply.db, heat_id) if heat_id else None
    return (
        heat if heat and heat.phase is Phase.LOBBY and heat.host.user == reply.person.id else None
    )


async def with_defaults(reply: Reply, track: str | None, preset: str | None) -> tuple[str, Preset]:
    track = track or await lobby.default_track(reply.service, reply.person.id)
    key = await listings.key_of(reply.service, reply.server, track)
    chosen = (await settings.of_server(reply.db, reply.server)).preset
    return key, Preset(preset or chosen or Preset.STANDARD)


async def offer(
    reply: Reply, here: Action[P], in_thread: Action[P], *setup: P.args, **named: P.kwargs
) -> None:
    """Open a lobby or, where the channel is taken or full of talk, offer a thread."""
    thread = Button("Race in a thread", in_thread(*setup, **named), BLUE, emoji="🧵")
    can_thread, guests = _may_open_thread(reply), nudges.guest_line(nudges.guests_of(reply))
    try:
        await lobby.check_free(reply.service, reply.db, reply.channel)
        if can_thread and reply.chat.chatter.is_busy(reply.channel):
            text = "This channel is busy, and a board would soon scroll away." + guests
            await reply.say(Post(text, rows=[[thread, Button("Race here", here(*setup, **named))]]))
        else:
            await here.handler(reply, *setup, **named)
    except ChannelTaken as taken:
        text = str(reply.explain(taken))
        await reply.say(Post(text + guests, rows=[[thread]]) if can_thread else text)


@action("here")
async def here(reply: Reply, key: str, preset: Preset) -> None:
    await open_here(reply, key, preset, lobby.open_lobby)


@action("thread")
async def in_thread(reply: Reply, key: str, preset: Preset) -> None:
    await open_in_thread(reply, key, preset, lobby.open_lobby)


async def open_here(reply: Reply, key: str, preset: Preset, opener: Opener) -> None:
    await check_permissions(reply)
    track = await listings.find(reply.service, reply.server, key, reply.person.id)
    heat = await opener(
        reply.service,
        reply.server,
        reply.channel,
        reply.person,
        track,
        PRESETS[preset],
        clock_for(preset),
    )
    if reply.is_private:
        await reply.update("Your lobby is open.")
    await _show_and_invite(reply, heat)


async def open_in_thread(
    reply: Reply, key: str, preset: Preset, opener: Opener, title: str | None = None
) -> None:
    service, channel, rules = reply.service, reply.interaction.channel, PRESETS[preset]
    if not (isinstance(channel, discord.TextChannel) and _may_open_thread(reply)):
        raise Objection("You may not open threads here. Try `/race new` in another channel.")
    await check_permissions(reply, new_thread=True)
    track = await listings.find(service, reply.server, key, reply.person.id)
    # Whatever would refuse the lobby must do so before an empty thread is left behind.
    await lobby.check_host(service, reply.server, reply.person)
    await service.solutions.par(track, rules)
    thread = await _new_thread(channel, title or f"🏁 {track.name}")
    heat = await opener(
        service, reply.server, thread.id, reply.person, track, rules, clock_for(preset)
    )
    await reply.update(f"Your lobby is open in {thread.mention}.")
    await _show_and_invite(reply, heat)


async def _show_and_invite(reply: Reply, heat: Heat) -> None:
    await keeper.show(reply, heat.id)
    await nudges.invite(reply, heat.id, nudges.guests_of(reply))


async def _new_thread(channel: discord.TextChannel, title: str) -> discord.Thread:
    kinds = discord.ChannelType
    try:
        return await channel.create_thread(
            name=clip(title, THREAD_NAME_LENGTH),
            type=kinds.news_thread if channel.is_news() else kinds.public_thread,
        )
    except discord.RateLimited:
        raise Objection(
            "Discord lets me open no more threads here for a few minutes. Try again then, or "
            "open one yourself and use `/race new` in it."
        ) from None


def _may_open_thread(reply: Reply) -> bool:
    """The bot opens a thread only for someone who could have opened it themselves."""
    may = reply.interaction.permissions
    in_channel = isinstance(reply.interaction.channel, discord.TextChannel)
    return in_channel and may.create_public_threads and may.send_messages_in_threads
