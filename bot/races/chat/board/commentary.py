"""What just happened in a race. None of it is solver advice."""

from collections.abc import Sequence

from bot.chat.text import count, listed
from bot.driving.chat.words import crash_cause, speed, squares
from bot.game.checkpoints import missed_checkpoint
from bot.game.highlights import Block, LastBend, NarrowEscape, NewLeader, PhotoFinish, highlight
from bot.game.race import Event, Hand, Outcome
from bot.game.referee import on_oil, opens_next_round
from bot.races.chat.billing import car_of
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
    notable = [
        e
        for e in fresh
        if e.outcome is not Outcome.MOVED
        or e.hand is Hand.FORCED
        or missed_checkpoint(heat.track, e.before, e.after)
    ]
    story = headline(heat, events)
    if cars := [car_of(heat, seat) for seat in autopiloted(fresh[::-1])]:
        story.append(f"The autopilot drove the last move for {listed(cars)}.")
    told = notable if notable or story else fresh[:2]
    lines = dict.fromkeys(happened(heat, event) for event in told)
    return [*story, *list(lines)[:MAX_NEWS][::-1]]


def autopiloted(events: Sequence[Event]) -> list[int]:
    """The seats whose latest event is a move that the autopilot made."""
    latest = {event.seat: event for event in events}
    return [seat for seat, event in latest.items() if event.pick and event.hand is Hand.AUTOPILOT]


def checkpoint_warning(heat: Heat, seat: int, events: Sequence[Event]) -> list[str]:
    """A line if a car's last move took it over the line too soon, or none."""
    last = next((event for event in reversed(events) if event.seat == seat), None)
    if last and missed_checkpoint(heat.track, last.before, last.after):
        return [happened(heat, last)]
    return []


def headline(heat: Heat, events: Sequence[Event]) -> list[str]:
    """One line on what mattered in the last whole round, or none."""
    match found := highlight(heat.the_race, events):
        case PhotoFinish(_, rival, dead_heat=True):
            line = "📸 **A dead heat!** Nothing separated {car} and {other}."
        case PhotoFinish(_, rival):
            line = "📸 **A photo finish!** {car} just beat {other}."
        case NewLeader(_, rival):
            line = "📣 **{car} took the lead** from {other}."
        case LastBend(_, rival, gap=0):
            line = "📣 **The last bend**, and {car} and {other} went in level."
        case LastBend(_, rival, gap):
            line = f"📣 **The last bend**, and {{car}} went in {squares(gap)} ahead of {{other}}."
        case Block(_, rival):
            line = "📣 **{car} shut the door** on {other}, who had to brake."
        case NarrowEscape(rival):
            line = "📣 **A narrow escape:** {car} had one safe move, and found it."
        case _:
            return []
    return [line.format(car=car_of(heat, found.seat), other=car_of(heat, rival))]


def two_moves(heat: Heat, seat: int, events: Sequence[Event]) -> str | None:
    """A word for a driver who ends one round and opens the next, before each of the two moves."""
    race = heat.the_race
    if opens_next_round(race, seat):
        return "you move twice in a row"
    last = next((event for event in reversed(events) if event.pick), None)
    rivals = sum(car.running for car in race.cars) > 1
    if race.order.rotates and rivals and last and last.seat == seat:
        return "🔁 **your move again**"
    return None


def happened(heat: Heat, event: Event) -> str:
    who = car_of(heat, event.seat)
    if event.crash:
        then = f"is back in round {event.after.round}" if event.after.running else "is out"
        return f"💥 {who} {crash_cause(heat.the_race, event, heat.liveries)} and {then}."
    if missed := missed_checkpoint(heat.track, event.before, event.after):
        return f"⚠️ {who} crossed the line without checkpoint {missed}, so it does not count."
    match event.outcome, event.hand:
        case Outcome.FINISHED, _:
            return f"🏁 {who} finished in {count(event.round, 'move')}."
        case Outcome.RETIRED, Hand.AUTOPILOT:
            return f"{who} ran out of time three times running and is retired."
        case Outcome.RETIRED, _:
            return f"{who} was removed." if heat.seats[event.seat].exit else f"{who} retired."
        case _, Hand.FORCED if on_oil(heat.track, event.before):
            return f"{who} slid on the oil, so the move was played at once."
        case _, Hand.FORCED:
            return f"{who} had only one move, so it was played at once."
    if event.after.velocity == STILL:
        return f"{who} stood still."
    return f"{who} moved {speed(event.after.velocity)}."
