"""The board of a race that is under way."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot import scenes
from bot.chat.controls import Button, Control
from bot.chat.post import Drawing, Post, Upload
from bot.chat.text import dotted, listed, plain, when
from bot.core.service import Service
from bot.driving.chat import words
from bot.driving.chat.pad import judged_pad, neutral_pad, pad_size
from bot.driving.chat.view import FIRST_HINT, HINT_MOVES, advice, fatal_arrows
from bot.game.race import Event, Status
from bot.game.referee import rulings
from bot.game.result import running_order, winners
from bot.races.chat import my_car
from bot.races.chat.billing import car_of, name_of, statuses_of
from bot.races.chat.board import commentary
from bot.races.model.heat import Call, Heat
from bot.races.service.editing import recent_events
from bot.races.service.turns import MAX_TIMEOUTS
from bot.servers.model import Controls
from tracks.route import is_measured

_STANDING = {Status.FINISHED: " 🏁", Status.OUT: " 💥", Status.RETIRED: " (retired)"}
_AFTER_A_PAUSE = "-# After a long pause, each move gets a day, so that nobody is caught out."


async def board_post(service: Service, heat: Heat) -> Post:
    events, caption = await recent_events(service.db, heat), (await name_of(service, heat)).caption
    race = heat.the_race
    if not is_measured(race.track, race.rules.laps):  # which takes too long for the event loop
        await asyncio.to_thread(running_order, race)
    scene = scenes.board_scene(
        race,
        heat.names,
        events,
        heat.awaited,
        liveries=heat.liveries,
        statuses=statuses_of(heat),
        caption=caption,
    )
    return _post(heat, events, caption, service.workers.drawing(scene))


def _post(heat: Heat, events: Sequence[Event], caption: str, picture: Drawing) -> Post:
    race, awaited = heat.the_race, heat.awaited
    lap = max(car.progress.laps for car in race.cars) + 1
    laps = f"lap {min(lap, race.rules.laps)} of {race.rules.laps}" if race.rules.laps > 1 else None
    order = " · ".join(
        car_of(heat, seat)
        + (" (removed)" if heat.seats[seat].exit else _STANDING.get(race.cars[seat].status, ""))
        for seat in running_order(race)
    )
    lines = [
        *_who_moves(heat, events),
        *_winners(heat),
        *commentary.news(heat, events),
        dotted(f"-# **{plain(heat.track.name)}**", caption, f"round {race.round}", laps, order),
        *_hints(heat),
    ]
    upload = Upload("board.png", picture, words.alt_text(race, heat.names, awaited))
    return Post("\n".join(lines), upload, _controls(heat))


def _who_moves(heat: Heat, events: Sequence[Event]) -> list[str]:
    if heat.paused_until:
        paused = f"⏸️ **Paused.** It resumes {when(heat.paused_until)}, or with `/race resume`."
        return [paused, _AFTER_A_PAUSE] if heat.has_short_clock else [paused]
    if heat.is_brisk and len(heat.awaited) > 1:
        return _all_at_once(heat)
    lines = []
    for number, seat in enumerate(heat.seats):
        if turn := seat.turn:
            velocity = words.speed(heat.the_race.cars[number].velocity)
            notes = [
                f"{words.badge(heat.liveries[number])} <@{seat.user}> **to move**, {velocity}",
                commentary.two_moves(heat, number, events),
                turn.deadline and f"time runs out {when(turn.deadline)}",
                seat.timeouts == MAX_TIMEOUTS - 1 and "**miss this one and you are retired**",
                turn.call is Call.REMINDER and "⏰ reminder",
                turn.call is Call.AFRESH and "clock restarted",
                seat.plan_dropped and "plan dropped, see **My car**",
            ]
            lines.append(" · ".join(note for note in notes if note))
    return lines


def _all_at_once(heat: Heat) -> list[str]:
    """One line for them all, so that the pad stays put while a round's presses come in."""
    seats = {
        f"{words.badge(heat.liveries[n])} <@{heat.seats[n].user}>": heat.seats[n]
        for n in heat.awaited
    }
    deadline = min(seat.turn.deadline or 0 for seat in seats.values() if seat.turn)
    lines = [f"{listed(list(seats))} **to move** · time runs out {when(deadline)}"]
    if warned := [who for who, seat in seats.items() if seat.timeouts == MAX_TIMEOUTS - 1]:
        lines.append(f"{listed(warned)}: **miss this one and you are retired**")
    return lines


def _winners(heat: Heat) -> list[str]:
    won = [car_of(heat, seat) for seat in winners(heat.the_race)]
    if len(won) > 1:
        return [f"🏆 **{listed(won)} share the win!** The rest race on for places."]
    return [f"🏆 **{car} wins!** The rest race on for places." for car in won]


def _hints(heat: Heat) -> list[str]:
    race, awaited = heat.the_race, heat.awaited
    if len(awaited) == 1:
        return advice(race, awaited[0])
    hints = [
        f"⚠️ {car_of(heat, seat)}: after {fatal} there is **no way to miss the wall**."
        for seat in awaited
        if (fatal := fatal_arrows(race, seat))
    ]
    if any(race.cars[seat].moves < HINT_MOVES for seat in awaited):
        hints.append(f"-# {FIRST_HINT} **My car** has your own coloured pad, and keeps up.")
    return hints


def _controls(heat: Heat) -> list[list[Control]]:
    race, awaited = heat.the_race, heat.awaited
    custom_id = partial(my_car.press, heat.id, race.round, race.played)
    pad: list[list[Control]] = []
    if awaited and heat.controls is not Controls.REACTIONS:
        shared = len(awaited) > 1
        pad = (
            neutral_pad(pad_size(race, awaited), custom_id)
            if shared
            else judged_pad(rulings(race, awaited[0]), custom_id)
        )
    return [*pad, [Button("My car", my_car.open_view(heat.id), emoji="🏎️")]]
