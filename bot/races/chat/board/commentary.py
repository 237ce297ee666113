"""What just happened in a race. None of it is solver advice."""

from collections.abc import Sequence

from bot.driving.chat.words import car, crash_cause, speed
from bot.game.race import Event, Hand, Outcome
from bot.game.referee import on_oil
from bot.races.model.heat import Heat
from bot.races.service.editing import TRAIL_ROUNDS
from tracks.geometry import STILL

MAX_NEWS = 6


def news(heat: Heat, events: Sequence[Event]) -> list[str]:
    """What happened since those awaited last picked. Plain moves give way to the rest."""
    fresh: list[Event] = []
    unseen = set(heat.awaited)
    for event in reversed(events):
        if event.round < heat.the_race.round - TRAIL_ROUNDS:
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


def _happened(heat: Heat, event: Event) -> str:
    who = car(heat.names, event.seat)
    if event.crash:
        then = f"is back in round {event.after.round}" if event.after.running else "is out"
        return f"💥 {who} {crash_cause(heat.the_race, event)} and {then}."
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
