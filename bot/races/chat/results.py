"""After a race: the analysis, the rematch and the replay."""

import asyncio
from functools import partial

from bot import scenes
from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import plain
from bot.core import deadlines
from bot.core.service import Service
from bot.drivers.computer import Level
from bot.driving.chat.coach import analysis_post
from bot.driving.service import check_may_see_lines, may_see_lines
from bot.races import store as heats
from bot.races.chat import notices
from bot.races.chat.board import keeper
from bot.races.chat.board.drivers import in_pictures, statuses_of
from bot.races.chat.board.result import headline
from bot.races.chat.keys import Key
from bot.races.chat.permissions import check_permissions
from bot.races.chat.series import name_of, view_of
from bot.races.model.heat import REPLAY, Heat, Phase
from bot.races.service import lobby
from bot.races.service.lobby import ChannelTaken
from renderers.boards.replay import draw_replay
from words import dotted, lines, say


@action(Key.ANALYSE)
async def analyse(reply: Reply, heat_id: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    if (seat := heat.seat_of(reply.person.id)) is None:
        raise Objection(say("**Analyse** is for this race's drivers. Join the next one!"))
    await check_may_see_lines(reply.service, reply.server, reply.person.id, heat.track)
    events, names = await heats.events(reply.db, heat), await in_pictures(reply.db, heat)
    solution = await reply.service.solutions.get(heat.track, heat.rules)
    await reply.say(
        await asyncio.to_thread(
            analysis_post, heat.the_race, names, events, seat, solution, heat.liveries
        )
    )


@action(Key.REMATCH)
async def rematch(reply: Reply, heat_id: int) -> None:
    """Open the same race again and invite its field or, if someone already has, join it."""
    service, old = reply.service, await heats.load(reply.db, heat_id)
    await check_permissions(reply)
    computers = [Level(seat.level) for seat in old.seats if seat.level]
    setup = old.track, old.rules, old.turn_clock, computers
    try:
        new = await lobby.open_lobby(service, old.server, old.channel, reply.person, *setup)
    except ChannelTaken as taken:
        new = await heats.load(service.db, taken.facts["heat"])
        if new.phase is not Phase.LOBBY or new.track != old.track:
            raise
        await lobby.join(service, new.id, reply.person)
        await keeper.show(reply, new.id)
        return
    await keeper.show(reply, new.id)
    if old.phase is Phase.FINISHED:
        # A bystander may not ping the field, and those who retired may have had enough.
        drove = old.seat_of(reply.person.id) is not None
        guests = [seat.user for seat in old.drivers if seat.user and drove]
        others = [seat.user for seat in old.seats if seat.user and seat.user not in guests]
        await notices.invite(reply, new.id, guests, left_out=others)


async def replay_post(service: Service, heat: Heat) -> Post:
    events, called = await heats.events(service.db, heat), await name_of(service, heat)
    scene = await asyncio.to_thread(
        scenes.replay_scene,
        heat.the_race,
        await in_pictures(service.db, heat),
        events,
        liveries=heat.liveries,
        statuses=statuses_of(heat),
        caption=called.caption,
    )
    alt_text = say("A replay of the race on {track}.", track=heat.track.name)
    drawing = partial(service.workers.slow.run, draw_replay, scene)
    about = dotted(say("Replay"), f"**{plain(heat.track.name)}**", called.full)
    text = lines("🎞️ **" + headline(heat) + "**", "-# " + about)
    return Post(text, Upload(f"race-{heat.id}.gif", drawing, alt_text))


async def post_replay(chat: Chat, heat_id: int) -> None:
    heat = await heats.load(chat.db, heat_id)
    series = await view_of(chat, heat)
    is_wanted = series is None or series.replay
    if not (is_wanted and await may_see_lines(chat.service, heat.server, None, heat.track)):
        await deadlines.clear(chat.db, REPLAY, heat_id)
        return
    post = await replay_post(chat.service, heat)
    await once.announce(
        chat, REPLAY, heat_id, heat.server, heat.channel, post, f"race-{heat_id}.gif"
    )
