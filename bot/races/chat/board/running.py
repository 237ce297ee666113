"""The board of a race that is under way. It is for watching, so it says little."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot import scenes
from bot.ballots.model import TO_REMOVE
from bot.chat.context import Chat
from bot.chat.controls import Button, Control
from bot.chat.post import Post, Upload
from bot.chat.text import plain, when
from bot.core.timer import Timer
from bot.driving.chat import words
from bot.driving.chat.pad import judged_pad, neutral_pad, pad_size
from bot.driving.chat.view import FATAL, FIRST_HINT, HINT_MOVES, advice, fatal_arrows
from bot.game.race import Event
from bot.game.referee import opens_next_round, rulings
from bot.game.result import running_order, winners
from bot.races.chat.board import commentary
from bot.races.chat.board.drivers import car_of, cars_of, in_pictures, statuses_of
from bot.races.chat.keys import Key
from bot.races.chat.series import name_of
from bot.races.model.heat import Heat, Motion
from bot.races.service.editing import recent_events
from bot.races.service.motions import driver_key
from bot.races.service.turns import MAX_TIMEOUTS
from bot.scenes.races import MOST_CLOSEUPS
from bot.servers.model import Controls
from tracks.route import is_measured
from words import Text, dotted, label, lines, listed, say

MY_CAR = label("My car")
TIME_RUNS_OUT = say("time runs out {when}")
RACE_ENDS = say("Race ends {when}")


async def board_post(chat: Chat, heat: Heat) -> Post:
    service, race = chat.service, heat.the_race
    events, caption = await recent_events(chat.db, heat), (await name_of(service, heat)).caption
    if not is_measured(race.track, race.rules.laps):  # which takes too long for the event loop
        await asyncio.to_thread(running_order, race)
    names = await in_pictures(chat.db, heat)
    scene = scenes.board_scene(
        race,
        names,
        events,
        heat.awaited,
        liveries=heat.liveries,
        statuses=statuses_of(heat),
        caption=caption,
    )
    footer = dotted(
        f"**{plain(heat.track.name)}**",
        # The picture has both, and a heat that has an end is in a thread with its name.
        caption if caption and not heat.ends_at else say("Round {round}", round=race.round),
        RACE_ENDS.fill(when=when(heat.ends_at)) if heat.ends_at else None,
    )
    text = lines(
        paused(heat) or _who_moves(heat, events),
        _winners(heat),
        *commentary.news(heat, events),
        _tip(heat),
        "-# " + footer,
    )
    alt_text = words.alt_text(race, names, heat.awaited)
    upload = Upload("board.png", service.workers.drawing(scene), alt_text)
    return Post(text, upload, _controls(heat, service.timer))


def paused(heat: Heat) -> Text | None:
    if not heat.paused_until:
        return None
    sentence = say("**Paused.** The race goes on {when}, or with `/race resume`.")
    return "⏸️ " + sentence.fill(when=when(heat.paused_until))


def time_left(heat: Heat, seats: Sequence[int]) -> Text | None:
    """Drivers' clocks can differ, as when one of them was pinged late."""
    deadlines = {turn.deadline for n in seats if (turn := heat.seats[n].turn) and turn.deadline}
    sentence = TIME_RUNS_OUT if len(deadlines) == 1 else say("the first clock runs out {when}")
    return sentence.fill(when=when(min(deadlines))) if deadlines else None


def has_just_moved(heat: Heat, seat: int, events: Sequence[Event]) -> bool:
    """Whether a driver who ended one round is now opening the next."""
    race, last = heat.the_race, next((event for event in reversed(events) if event.pick), None)
    has_rivals = sum(car.running for car in race.cars) > 1
    return race.order.rotates and has_rivals and last is not None and last.seat == seat


def _who_moves(heat: Heat, events: Sequence[Event]) -> Text | None:
    race, awaited = heat.the_race, heat.awaited
    if not awaited:
        return None
    sentence, speed = say("{who} **to move**", "{who} **to move**", n=len(awaited)), None
    if len(awaited) == 1:
        speed = words.speed(race.cars[awaited[0]].velocity)
        if opens_next_round(race, awaited[0]):
            sentence = say("{who} **to move** twice in a row")
        elif has_just_moved(heat, awaited[0], events):
            sentence = say("{who} **to move** again")
    who = listed(f"{heat.liveries[n].emoji} <@{heat.seats[n].user}>" for n in awaited)
    return dotted(sentence.fill(who=who), speed, time_left(heat, awaited))


def _winners(heat: Heat) -> Text | None:
    won = winners(heat.the_race)
    sentence = say("**{who} wins!**", "**{who} win!**", who=cars_of(heat, won), n=len(won))
    return "🏆 " + sentence if won else None


def _tip(heat: Heat) -> Text | None:
    """The one thing that those who are due most need to know. My car has the rest."""
    race, awaited = heat.the_race, heat.awaited
    if late := [n for n in awaited if heat.seats[n].timeouts == MAX_TIMEOUTS - 1]:
        return "⚠️ " + say("{who}: move now, or you are out.", who=cars_of(heat, late))
    if len(awaited) > MOST_CLOSEUPS:
        return "-# " + say("**My car** shows your own moves.")
    if dropped := [n for n in awaited if heat.seats[n].plan_dropped]:
        return "⚠️ " + say("{who}: your plan no longer works.", who=cars_of(heat, dropped))
    if len(awaited) == 1:
        return next(iter(advice(race, awaited[0])), None)
    if fatal := [car_of(heat, n) + f" {it}" for n in awaited if (it := fatal_arrows(race, n))]:
        return "⚠️ " + FATAL.fill(moves=dotted(*fatal))
    return "-# " + FIRST_HINT if any(race.cars[n].moves < HINT_MOVES for n in awaited) else None


def _controls(heat: Heat, timer: Timer) -> list[list[Control]]:
    race, awaited = heat.the_race, heat.awaited
    custom_id = partial(Key.MOVE, heat.id, race.round, race.played)
    pad: list[list[Control]] = []
    if awaited and heat.controls is not Controls.REACTIONS:
        shared = len(awaited) > 1
        pad = (
            neutral_pad(pad_size(race, awaited), custom_id)
            if shared
            else judged_pad(rulings(race, awaited[0]), custom_id)
        )
    return [*pad, [Button(MY_CAR, Key.MY_CAR(heat.id), emoji="🏎️"), *_way_out(heat, timer)]]


def _way_out(heat: Heat, timer: Timer) -> list[Control]:
    """The vote that would end the wait for an absent driver, if anyone is there to make it."""
    absent = [seat for seat in heat.runners if heat.is_holding_up(seat, timer)]
    if not absent or absent == heat.runners:
        return []
    if len(heat.drivers) - len(absent) >= TO_REMOVE:
        kick = Key.PROPOSE(heat.id, Motion.KICK, driver_key(absent[0]))
        return [Button(label("Remove {name}", name=absent[0].name), kick)]
    end = Button(label("End the race"), Key.PROPOSE(heat.id, Motion.END, 0))
    return [] if heat.keeps_result else [end]
