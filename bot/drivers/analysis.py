"""Where a driver lost time, and why. Time is counted in rounds, so penalties count too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.drivers.options import options
from bot.drivers.solver import Solution, best_line
from bot.game.play import rewind
from bot.game.race import Car, Event, Hand, Outcome, Pick, Race, Status
from tracks.geometry import Point


class Cause(StrEnum):
    MISTAKE = "mistake"
    BLOCKED = "blocked"  # other cars left nothing better
    AUTOPILOT = "autopilot"
    HIT = "hit"


@dataclass(frozen=True)
class Loss:
    round: int
    position: Point
    pick: Pick | None  # None if the car was stuck or hit
    better: Pick | None  # the best pick on offer, if it beat the one made
    cost: int | None  # None if it cost the race; below zero if a wall made a good brake
    cause: Cause


@dataclass(frozen=True)
class CrashReview:
    round: int
    position: Point
    certain_after: int | None  # None if the car could have been saved until the crash itself
    cause: Cause


@dataclass(frozen=True)
class ShortFinish:
    """A last move that gave away a place, or a share of one, on overshoot."""

    move: Event
    better: Pick
    lost_place: bool  # if not, it shares a place that it could have had to itself


@dataclass(frozen=True)
class MoveCost:
    rounds: int  # lost; below zero if a wall made a good brake
    crash: bool  # whether it was the move that made a crash certain


@dataclass(frozen=True)
class Analysis:
    best: tuple[Point, ...]  # the start point, then each landing point
    best_moves: int | None
    losses: tuple[Loss, ...]
    crashes: tuple[CrashReview, ...]
    short_finish: ShortFinish | None


def analyse(race: Race, events: Sequence[Event], seat: int, solution: Solution) -> Analysis:
    """`events` are all those that led to `race`.

    A finisher's costs add up to the round in which it finished, less `best_moves`. All that a
    crash costs is put down to the move that made it certain.
    """
    losses: list[Loss] = []
    crashes: list[CrashReview] = []
    fatal: Loss | None = None  # the move since which there has been no way to the finish
    was_due, short_finish = 0, None
    for then, event in _story(race, events, seat):
        before, after = _finish_round(event.before, solution), _finish_round(event.after, solution)
        certain_after = fatal.round if fatal else None
        if before is not None and after != before:
            found = _blame(then, event, solution, before)
            losses += found
            if after is None:
                fatal, was_due = found[-1], before + sum(loss.cost or 0 for loss in found)
        if event.crash:
            cause = fatal.cause if fatal else _cause(then, event, solution)
            cause = Cause.HIT if event.outcome is Outcome.HIT else cause
            crashes.append(CrashReview(event.round, event.before.position, certain_after, cause))
        if fatal and after is not None:
            losses[-1], fatal = replace(fatal, cost=after - was_due), None
        if event.outcome is Outcome.FINISHED:
            short_finish = _short_finish(then, event, race, solution)

    car = rewind(race, events).cars[seat]
    line = [ruling.landing for ruling in best_line(race, car, solution)]
    best = (car.position, *line) if line else ()
    return Analysis(best, solution.moves_to_go(car), tuple(losses), tuple(crashes), short_finish)


def move_costs(race: Race, events: Sequence[Event], solution: Solution) -> list[MoveCost]:
    """What each pick of a finished solo run cost. Together they make its rounds over par."""
    analysis = analyse(race, events, 0, solution)
    lost = {loss.round: loss.cost or 0 for loss in analysis.losses}
    fatal = {crash.certain_after or crash.round for crash in analysis.crashes}
    return [MoveCost(lost.get(e.round, 0), e.round in fatal) for e in events if e.pick]


def _story(race: Race, events: Sequence[Event], seat: int) -> Iterator[tuple[Race, Event]]:
    """A car's moves and crashes, each with the race as it stood just before."""
    race = rewind(race, events)
    for event in events:
        if event.seat == seat and (event.pick or event.crash):
            yield replace(race, round=event.round), event
        race = race.with_car(event.seat, event.after)


def _short_finish(then: Race, move: Event, end: Race, solution: Solution) -> ShortFinish | None:
    best = max(options(then, move.seat, solution), key=lambda option: option.after.overshoot)
    made, offered = move.after.overshoot, best.after.overshoot
    within_reach = [
        rival.overshoot
        for seat, rival in enumerate(end.cars)
        if seat != move.seat
        and (rival.status, rival.round) == (Status.FINISHED, move.round)
        and made <= rival.overshoot <= offered
    ]
    if made == offered or not within_reach:
        return None
    return ShortFinish(move, best.pick, lost_place=max(within_reach) > made)


def _finish_round(car: Car, solution: Solution) -> int | None:
    """The round in which it would finish, alone and driven perfectly from here."""
    if car.status is Status.FINISHED:
        return car.round
    to_go = solution.moves_to_go(car) if car.running else None
    return None if to_go is None else car.round + to_go - 1


def _blame(race: Race, event: Event, solution: Solution, before: int) -> list[Loss]:
    """A move's cost, shared out if the best pick was blocked and the next best was missed."""
    after = _finish_round(event.after, solution)
    cost = None if after is None else after - before
    cause = _cause(race, event, solution)
    loss = Loss(event.round, event.before.position, event.pick, None, cost, cause)
    if cause in (Cause.HIT, Cause.BLOCKED):
        return [loss]
    best = min(options(race, event.seat, solution), key=lambda o: (o.to_go, -o.after.overshoot))
    blocked = event.round + best.to_go - before
    if cost is not None and cost <= blocked:  # a crash that did as well as any safe pick
        return [loss]
    own = replace(loss, better=best.pick, cost=None if cost is None else cost - blocked)
    return [replace(loss, cost=blocked, cause=Cause.BLOCKED), own] if blocked else [own]


def _cause(race: Race, event: Event, solution: Solution) -> Cause:
    if event.outcome is Outcome.HIT:
        return Cause.HIT
    least = min((option.to_go for option in options(race, event.seat, solution)), default=None)
    if least is None:
        could_alone = solution.moves_to_go(event.before) is not None
        return Cause.BLOCKED if could_alone else Cause.MISTAKE
    if not event.crash and solution.moves_to_go(event.after) == least:
        return Cause.BLOCKED
    return Cause.AUTOPILOT if event.hand is Hand.AUTOPILOT else Cause.MISTAKE
