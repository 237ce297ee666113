"""The end of a race: the result, the rematch and the replay."""

import asyncio

from bot import scenes
from bot.chat import once
from bot.chat.actions import BLUE, action, button
from bot.chat.context import Chat
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import count, listed, plain
from bot.core.service import Service
from bot.drivers.computer import Level
from bot.driving.chat import words
from bot.driving.chat.coach import analysis_post
from bot.driving.chat.words import crash_cause
from bot.game.race import Event, Status
from bot.game.result import places, running_order, winners
from bot.races import store as heats
from bot.races.chat.billing import billing_of
from bot.races.chat.board import keeper
from bot.races.chat.permissions import check_permissions
from bot.races.model.heat import REPLAY, Heat, Phase
from bot.races.service import lobby
from bot.races.service.lobby import ChannelTaken
from renderers.boards.board import draw
from renderers.boards.replay import draw_replay

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_CLOSED = {  # by phase, and whether it had started
    (Phase.ENDED, True): "The race on **{track}** was ended.",
    (Phase.ENDED, False): "The lobby on **{track}** was ended.",
    (Phase.FORGOTTEN, True): "The race on **{track}** was closed, as nobody came back to it.",
    (Phase.FORGOTTEN, False): "The lobby on **{track}** was closed, as nobody came back to it.",
}


async def result_post(service: Service, heat: Heat) -> Post:
    events = await heats.events(service.db, heat)
    race, placed = heat.the_race, places(heat.the_race)
    won = [words.car(heat.names, seat) for seat in winners(race)]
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
        lines.append(f"{medal or f'`{place}.`'} {words.car(heat.names, seat)}: {fate}")
    alt_text = "The whole race. " + "; ".join(
        f"{placed[seat]}: {heat.seats[seat].name}, {fate}" for seat, fate in fates.items()
    )
    picture = await asyncio.to_thread(
        lambda: draw(scenes.board_scene(race, heat.names, events, []))
    )
    buttons = [button("Analyse", analyse(heat.id), emoji="🔎")]
    if not await billing_of(service, heat):
        buttons.insert(0, button("Rematch", rematch(heat.id), BLUE, emoji="🔁"))
    return Post("\n".join(lines), Upload("result.png", picture, alt_text), [buttons])


def _fate(heat: Heat, last: Event) -> str:
    car = last.after
    if car.status is Status.FINISHED:
        lost = f", and {car.round - car.moves} lost to crashes" if car.round > car.moves else ""
        return f"{count(car.moves, 'move')}{lost} ({words.against_par(car.round, heat.par)})"
    if car.status is Status.SURVIVED:
        return f"the last car running, after {count(car.moves, 'move')}"
    if car.status is Status.OUT:
        return f"{crash_cause(heat.the_race, last)}, out in round {car.round}"
    return f"retired in round {car.round}"


async def closed_post(service: Service, heat: Heat) -> Post:
    text = _CLOSED[heat.phase, heat.race is not None].format(track=plain(heat.track.name))
    billing = await billing_of(service, heat)
    return Post(
        text, rows=[[billing.button if billing else button("Race again", rematch(heat.id))]]
    )


@action("analyse")
async def analyse(reply: Reply, heat_id: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    if (seat := heat.seat_of(reply.person.id)) is None:
        raise Objection("The coach only talks to this race's drivers. Join the next one!")
    events = await heats.events(reply.db, heat)
    solution = await reply.service.solutions.get(heat.track, heat.rules)
    await reply.say(
        await asyncio.to_thread(analysis_post, heat.the_race, heat.names, events, seat, solution)
    )


@action("rematch")
async def rematch(reply: Reply, heat_id: int) -> None:
    """Open the same race again or, if someone already has, join it."""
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


async def replay_post(service: Service, heat: Heat) -> Post:
    events = await heats.events(service.db, heat)
    scene = await asyncio.to_thread(scenes.replay_scene, heat.the_race, heat.names, events)
    upload = Upload(
        f"race-{heat.id}.gif",
        await service.workers.slow.run(draw_replay, scene),
        f"An animated replay of the race on {heat.track.name}.",
    )
    return Post(f"🎞️ Race {heat.id} on **{plain(heat.track.name)}**, replayed.", upload)


async def post_replay(chat: Chat, heat_id: int) -> None:
    heat = await heats.load(chat.db, heat_id)
    post = await replay_post(chat.service, heat)
    assert post.upload
    await once.announce(chat, REPLAY, heat_id, heat.channel, post, mark=post.upload.filename)
