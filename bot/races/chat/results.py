"""The end of a race: the result, the rematch and the replay."""

import asyncio
import math
from functools import partial

from bot import scenes
from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import count, listed, plain
from bot.core.service import Service
from bot.drivers.computer import Level
from bot.driving.chat import words
from bot.driving.chat.coach import analysis_post
from bot.driving.chat.words import crash_cause
from bot.driving.service import check_may_see_lines
from bot.game.race import Event, Status
from bot.game.result import places, running_order, to_go, winners
from bot.races import store as heats
from bot.races.chat import nudges
from bot.races.chat.billing import billing_of, car_of, name_of, statuses_of
from bot.races.chat.board import commentary, keeper
from bot.races.chat.permissions import check_permissions
from bot.races.model.heat import REPLAY, Exit, Heat, Phase
from bot.races.service import lobby
from bot.races.service.lobby import ChannelTaken
from renderers.boards.replay import draw_replay

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_CLOSED = {  # by phase, and whether it had started
    (Phase.ENDED, True): "The race on **{track}** was ended.",
    (Phase.ENDED, False): "The lobby on **{track}** was ended.",
    (Phase.FORGOTTEN, True): "The race on **{track}** was closed, as nobody came back to it.",
    (Phase.FORGOTTEN, False): "The lobby on **{track}** was closed, as nobody came back to it.",
}


async def result_post(service: Service, heat: Heat) -> Post:
    events, called = await heats.events(service.db, heat), await name_of(service, heat)
    race, placed = heat.the_race, places(heat.the_race)
    lines = [
        f"## 🏁 {_headline(heat)}",
        f"**{plain(heat.track.name)}** · par {count(heat.par, 'move')} · {called.full}",
        *commentary.headline(heat, events),
    ]
    order = sorted(running_order(race), key=partial(_listed_by, heat))
    last = {event.seat: event for event in events}
    fates = {seat: _fate(heat, last[seat]) for seat in order}
    for seat, fate in fates.items():
        car, place = race.cars[seat], placed[seat]
        medal = MEDALS.get(place) if car.classified and len(race.cars) > 1 else None
        lines.append(f"{medal or f'`{place}.`'} {car_of(heat, seat)}: {fate}")
    finished = [car.round for car in race.cars if car.status is Status.FINISHED]
    if len(set(finished)) < len(finished):
        lines.append(
            "-# Of cars with equal moves, the one that goes further past the line is ahead."
        )
    alt_text = "The whole race. " + "; ".join(
        f"{placed[seat]}: {heat.seats[seat].name}, {fate}" for seat, fate in fates.items()
    )
    scene = await asyncio.to_thread(
        scenes.board_scene,
        race,
        heat.names,
        events,
        [],
        liveries=heat.liveries,
        statuses=statuses_of(heat),
        caption=called.caption,
    )
    buttons = [Button("Analyse", analyse(heat.id), emoji="🔎")]
    if not await billing_of(service, heat):
        buttons.insert(0, Button("Rematch", rematch(heat.id), BLUE, emoji="🔁"))
    upload = Upload("result.png", service.workers.drawing(scene), alt_text)
    return Post("\n".join(lines), upload, [buttons])


def _listed_by(heat: Heat, seat: int) -> tuple[int, int]:
    """Cars that were stopped together share a place, and the nearer the flag is listed first."""
    race, stopped = heat.the_race, heat.seats[seat].exit is Exit.STOPPED
    return places(race)[seat], to_go(race, race.cars[seat]) if stopped else 0


def _headline(heat: Heat) -> str:
    won = [car_of(heat, seat) for seat in winners(heat.the_race)]
    if not won:
        return "Nobody finished"
    if len(heat.seats) == 1:  # with no rival there is no win
        return f"{won[0]} takes the flag!"
    return f"{won[0]} wins!" if len(won) == 1 else f"{listed(won)} share the win!"


def _fate(heat: Heat, last: Event) -> str:
    race, car, exit = heat.the_race, last.after, heat.seats[last.seat].exit
    if car.status is Status.FINISHED:
        fate = f"{count(car.round, 'move')} ({words.against_par(car.round, heat.par)})"
        if car.round > car.moves:
            fate += f", {car.round - car.moves} of them lost to crashes"
        if sum(it.status is Status.FINISHED and it.round == car.round for it in race.cars) > 1:
            past = words.squares(math.sqrt(car.overshoot))
            fate += f", {past} past the line" if car.overshoot else ", right on the line"
        return fate
    if car.status is Status.SURVIVED and not heat.has_finisher:
        return f"the last car running, after {count(car.moves, 'move')}"
    if car.status is Status.OUT:
        return f"{crash_cause(race, last, heat.liveries)}, out in round {car.round}"
    if car.status is Status.SURVIVED or exit is Exit.STOPPED:
        return f"{words.squares(max(to_go(race, car), 1))} from the flag"
    return f"removed in round {car.round}" if exit else f"retired in round {car.round}"


async def closed_post(service: Service, heat: Heat) -> Post:
    text = _CLOSED[heat.phase, heat.race is not None].format(track=plain(heat.track.name))
    billing = await billing_of(service, heat)
    return Post(
        text, rows=[[billing.button if billing else Button("Race again", rematch(heat.id))]]
    )


@action("analyse")
async def analyse(reply: Reply, heat_id: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    if (seat := heat.seat_of(reply.person.id)) is None:
        raise Objection("The coach only talks to this race's drivers. Join the next one!")
    await check_may_see_lines(reply.service, reply.server, reply.person.id, heat.track)
    events = await heats.events(reply.db, heat)
    solution = await reply.service.solutions.get(heat.track, heat.rules)
    await reply.say(
        await asyncio.to_thread(
            analysis_post, heat.the_race, heat.names, events, seat, solution, heat.liveries
        )
    )


@action("rematch")
async def rematch(reply: Reply, heat_id: int) -> None:
    """Open the same race again and invite its field or, if someone already has, join it."""
    service, old = reply.service, await heats.load(reply.db, heat_id)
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
        new = await heats.load(service.db, taken.facts["heat"])
        if new.phase is not Phase.LOBBY or new.track != old.track:
            raise
        await lobby.join(service, new.id, reply.person)
        await keeper.show(reply, new.id)
        return
    await keeper.show(reply, new.id)
    if old.phase is Phase.FINISHED and old.seat_of(reply.person.id) is not None:
        await nudges.invite(reply, new.id, [seat.user for seat in old.drivers if seat.user])


async def replay_post(service: Service, heat: Heat) -> Post:
    events = await heats.events(service.db, heat)
    called = await name_of(service, heat)
    scene = await asyncio.to_thread(
        scenes.replay_scene,
        heat.the_race,
        heat.names,
        events,
        liveries=heat.liveries,
        statuses=statuses_of(heat),
        caption=called.caption,
    )
    upload = Upload(
        f"race-{heat.id}.gif",
        await service.workers.slow.run(draw_replay, scene),
        f"An animated replay of the race on {heat.track.name}.",
    )
    return Post(f"🎞️ {called.heading} on **{plain(heat.track.name)}**, replayed.", upload)


async def post_replay(chat: Chat, heat_id: int) -> None:
    heat = await heats.load(chat.db, heat_id)
    post = await replay_post(chat.service, heat)
    assert post.upload
    await once.announce(
        chat, REPLAY, heat_id, heat.server, heat.channel, post, post.upload.filename
    )
