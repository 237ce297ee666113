"""The end of a race: the result, the rematch and the replay."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from bot import scenes
from bot.chat import once as news
from bot.chat.actions import BLUE, action, button
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import count, listed, plain
from bot.core import deadlines
from bot.core.service import Gone, Service
from bot.drivers.computer import Level
from bot.driving.chat import words as wording
from bot.game.race import Event, Status
from bot.game.result import places, running_order, winners
from bot.races import store as heats
from bot.races.chat import coach
from bot.races.chat.board import commentary
from bot.races.chat.permissions import check_permissions
from bot.races.model import Heat, Phase
from bot.races.service import lobby
from bot.races.service.lobby import ChannelTaken
from renderers.board import draw
from renderers.replay import draw_replay

if TYPE_CHECKING:
    from bot.chat.client import RacetrackClient


MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def result_post(heat: Heat, events: Sequence[Event]) -> Post:
    race, placed = heat.started, places(heat.started)
    won = [wording.car(heat, seat) for seat in winners(race)]
    headline = f"{listed(won)} {'wins' if len(won) == 1 else 'share the win'}!"
    lines = [
        f"## 🏁 {headline if won else 'Nobody finished'}",
        f"**{plain(heat.track.name)}** · par {count(heat.par, 'move')} · race {heat.id}",
    ]
    last = {event.seat: event for event in events}
    fates = {seat: _fate(heat, last[seat]) for seat in running_order(race)}
    for seat, fate in fates.items():
        car, place = race.cars[seat], placed[seat]
        medal = MEDALS.get(place) if car.classified else None
        lines.append(f"{medal or f'`{place}.`'} {wording.car(heat, seat)}: {fate}")
    alt_text = "The whole race. " + "; ".join(
        f"{placed[seat]}: {heat.seats[seat].name}, {fate}" for seat, fate in fates.items()
    )
    upload = Upload("result.png", draw(scenes.board_scene(race, heat.names, events, [])), alt_text)
    buttons = [button("Analyse", coach.analyse(heat.id), emoji="🔎")]
    if heat.series is None:
        buttons.insert(0, button("Rematch", rematch(heat.id), BLUE, emoji="🔁"))
    return Post("\n".join(lines), upload, [buttons])


def _fate(heat: Heat, last: Event) -> str:
    car = last.after
    if car.status is Status.FINISHED:
        lost = f", and {car.round - car.moves} lost to crashes" * (car.round > car.moves)
        return f"{count(car.moves, 'move')}{lost} ({wording.against_par(car.round, heat.par)})"
    if car.status is Status.SURVIVED:
        return f"the last car running, after {count(car.moves, 'move')}"
    if car.status is Status.OUT:
        return f"{commentary.crash_cause(heat.started, last)}, out in round {car.round}"
    return f"retired in round {car.round}"


def closed_post(heat: Heat) -> Post:
    what = "race" if heat.race else "lobby"
    how = "was closed, as nobody came back to it" if heat.phase is Phase.FORGOTTEN else "was ended"
    text = f"The {what} on **{plain(heat.track.name)}** {how}."
    return Post(text, rows=[[button("Race again", rematch(heat.id))] * (heat.series is None)])


@action("rematch")
async def rematch(reply: Reply, heat_id: int) -> None:
    """Open the same race again or, if someone already has, join it."""
    service, old = reply.service, await reply.service.heat(heat_id)
    await check_permissions(reply)
    computers = [Level(seat.level) for seat in old.seats if seat.level]
    try:
        new = await lobby.open_lobby(
            service,
            old.server,
            old.channel,
            reply.person,
            old.track,
            old.rules,
            old.turn_clock,
            computers,
        )
    except ChannelTaken as taken:
        new = await service.heat(taken.heat)
        if new.phase is not Phase.LOBBY or new.track != old.track:
            raise
        await lobby.join(service, new.id, reply.person)
    await reply.show(new.id)


async def replay_post(service: Service, heat: Heat) -> Post:
    events = await heats.events(service.db, heat)
    scene = await asyncio.to_thread(scenes.replay_scene, heat.started, heat.names, events)
    upload = Upload(
        f"race-{heat.id}.gif",
        await service.workers.slow.run(draw_replay, scene),
        f"An animated replay of the race on {heat.track.name}.",
    )
    return Post(f"🎞️ Race {heat.id} on **{plain(heat.track.name)}**, replayed.", upload)


async def post_replay(bot: "RacetrackClient", heat_id: int) -> None:
    with suppress(Gone):
        heat = await bot.service.heat(heat_id)
        post = await replay_post(bot.service, heat)
        if not await news.tell(bot, deadlines.REPLAY, heat_id, heat.channel, post):
            return
    await deadlines.clear(bot.service.db, deadlines.REPLAY, heat_id)
