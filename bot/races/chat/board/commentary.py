"""What just happened, and what the driver to move should know. None of it is solver advice."""

from collections.abc import Sequence

from bot.chat.text import listed
from bot.core.service import TRAIL_ROUNDS
from bot.driving.chat.pad import EMOJI
from bot.driving.chat.words import REFUSALS, car, speed
from bot.game.braking import braking
from bot.game.race import Event, Hand, Outcome, Race
from bot.game.referee import Verdict, base, is_stuck, on_oil, rulings
from bot.races.model import Heat
from tracks.geometry import STILL, dot

MAX_NEWS = 6
HINT_MOVES = 3
FIRST_HINT = "Arrows change your **speed**, not your place. ⏺️ keeps it. Brake early!"


def news(heat: Heat, events: Sequence[Event]) -> list[str]:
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
    lines = dict.fromkeys(_happened(heat, event) for event in notable or fresh[:2])
    return list(lines)[:MAX_NEWS][::-1]


def crash_cause(race: Race, event: Event) -> str:
    """What a car did, or had done to it, in a crash."""
    if event.outcome is Outcome.HIT:
        return "was hit by another car"
    if event.outcome is Outcome.CRASHED:
        return "hit the wall" if event.other is None else f"hit car {event.other + 1}"
    by_wall = is_stuck(race.alone(event.before), 0)
    if on_oil(race.track, event.before):
        return f"slid on the oil into {'the wall' if by_wall else 'another car'}"
    return "was too fast to miss the wall" if by_wall else "was boxed in by other cars"


def _happened(heat: Heat, event: Event) -> str:
    who = car(heat, event.seat)
    if event.crash:
        then = f"is back in round {event.after.round}" if event.after.running else "is out"
        return f"💥 {who} {crash_cause(heat.started, event)} and {then}."
    match event.outcome, event.hand:
        case Outcome.FINISHED, _:
            return f"🏁 {who} finished in round {event.round}."
        case Outcome.RETIRED, Hand.AUTOPILOT:
            return f"{who} ran out of time three times running and is retired."
        case Outcome.RETIRED, _:
            return f"{who} retired."
        case _, Hand.FORCED:
            why = "slid on the oil" if on_oil(heat.track, event.before) else "had only one move"
            return f"{who} {why}, so it was played at once."
        case _, Hand.AUTOPILOT:
            return f"The autopilot drove for {who}."
    if event.after.velocity == STILL:
        return f"{who} stood still."
    return f"{who} moved {speed(event.after.velocity)}."


def advice(race: Race, seat: int) -> list[str]:
    """What a newcomer would miss about the pick in front of them."""
    driven, line, ruled = race.cars[seat], race.track.line, rulings(race, seat)
    refused = dict.fromkeys(REFUSALS[r.reason] for r in ruled if r.verdict is Verdict.REFUSED)
    backwards = line and driven.progress.behind and dot(driven.velocity, line.direction) < 0
    fatal = [
        emoji
        for emoji, ruling in zip(EMOJI, ruled, strict=False)
        if ruling.after and ruling.after.running and is_stuck(race.alone(ruling.after), 0)
    ]
    notes = [
        fatal and f"⚠️ After {' '.join(fatal)} there is **no way to miss the wall**.",
        braking(race, driven).crashes
        and "⚠️ **Too fast to stop before the wall.** Brake and steer.",
        backwards and driven.moves < 8 and "⚠️ **Wrong way.** Follow the arrows at the line.",
        driven.moves < HINT_MOVES and f"-# {FIRST_HINT}",
        base(race.track, driven) != driven.velocity and "-# Uphill: you lose one speed first.",
        any(r.pick.roll and r.safe for r in ruled) and "-# Downhill: A, B and C roll further.",
        refused and f"-# Greyed out: {listed(list(refused))}.",
    ]
    return [note for note in notes if isinstance(note, str)]
