"""The board of a race that is under way."""

from collections.abc import Sequence
from functools import partial

from bot import scenes
from bot.chat import cockpit, wording
from bot.chat.actions import button
from bot.chat.pad import judged_pad, neutral_pad, pad_size
from bot.chat.post import Control, Post, Upload
from bot.chat.text import listed, plain, when
from bot.game.race import Event, Hand, Outcome, Status
from bot.game.referee import roll_step, rulings
from bot.game.result import running_order, winners
from bot.service.service import TRAIL_ROUNDS
from bot.store.heat import Call, Controls, Heat
from renderers.board import draw

HINT_ROUNDS = 3
MAX_NEWS = 6
_STANDING = {Status.FINISHED: " 🏁", Status.OUT: " 💥", Status.RETIRED: " (retired)"}


def board_post(heat: Heat, events: Sequence[Event]) -> Post:
    race, awaited = heat.started, heat.awaited
    lap = max(car.progress.laps for car in race.cars) + 1
    laps = f" · lap {min(lap, race.rules.laps)} of {race.rules.laps}" * (race.rules.laps > 1)
    order = " · ".join(
        wording.car(heat, seat) + _STANDING.get(race.cars[seat].status, "")
        for seat in running_order(race)
    )
    # The first line is what a phone's notification shows.
    lines = [
        *_who_moves(heat),
        *_winners(heat),
        *(wording.happened(heat, event) for event in _news(heat, events)),
        f"-# **{plain(heat.track.name)}** · round {race.round}{laps} · {order}",
        *_hints(heat),
    ]
    picture = draw(scenes.board_scene(race, heat.names, events, awaited))
    upload = Upload("board.png", picture, wording.alt_text(race, heat.names, awaited))
    return Post("\n".join(lines), upload, _controls(heat))


def _who_moves(heat: Heat) -> list[str]:
    if heat.paused_until:
        return [f"⏸️ **Paused.** It resumes {when(heat.paused_until)}, or with `/race resume`."]
    lines = []
    for number, seat in enumerate(heat.seats):
        if turn := seat.turn:
            velocity = wording.speed(heat.started.cars[number].velocity)
            notes = [
                f"{wording.badge(number)} <@{seat.user}> **to move**, {velocity}",
                turn.deadline and f"time runs out {when(turn.deadline)}",
                turn.call is Call.REMINDER and "⏰ reminder",
                turn.call is Call.AFRESH and "clock restarted",
                seat.plan_dropped and "plan dropped, see **My car**",
            ]
            lines.append(" · ".join(note for note in notes if note))
    return lines


def _winners(heat: Heat) -> list[str]:
    won = [wording.car(heat, seat) for seat in winners(heat.started)]
    verb = "wins" if len(won) == 1 else "share the win"
    return [f"🏆 **{listed(won)} {verb}!** The rest race on for places."] if won else []


def _news(heat: Heat, events: Sequence[Event]) -> list[Event]:
    """What happened since those awaited last picked. Plain moves give way to the rest."""
    fresh: list[Event] = []
    unseen = set(heat.awaited)
    for event in reversed(events):
        if event.round < heat.started.round - TRAIL_ROUNDS:
            break
        fresh.append(event)
        if event.pick and event.hand is Hand.DRIVER:
            unseen.discard(event.seat)
        if not unseen:
            break
    routine = (Hand.DRIVER, Hand.PLAN, Hand.COMPUTER)
    notable = [e for e in fresh if e.outcome is not Outcome.MOVED or e.hand not in routine]
    shown = notable[:MAX_NEWS] or fresh[:2]
    return shown[::-1]


def _hints(heat: Heat) -> list[str]:
    race = heat.started
    cars = [race.cars[seat] for seat in heat.awaited]
    hints = [
        any(car.moves < HINT_ROUNDS for car in cars) and wording.HINT,
        any(roll_step(race.track, car) for car in cars) and "Downhill: A, B and C roll further.",
    ]
    return [f"-# {hint}" for hint in hints if hint]


def _controls(heat: Heat) -> list[list[Control]]:
    race, awaited = heat.started, heat.awaited
    custom_id = partial(cockpit.press, heat.id, race.round, race.played)
    pad: list[list[Control]] = []
    if awaited and heat.controls is not Controls.REACTIONS:
        shared = race.rules.order == "open" and len(awaited) > 1
        pad = (
            neutral_pad(pad_size(heat), custom_id)
            if shared
            else judged_pad(rulings(race, awaited[0]), custom_id)
        )
    return [*pad, [button("My car", cockpit.my_car(heat.id), emoji="🏎️")]]
