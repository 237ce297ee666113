"""Where a driver lost time, and why. Time is counted in rounds, so penalties count too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.drivers.options import Option, options
from bot.drivers.solver import Solution, best_line
from bot.game.play import rewind
from bot.game.race import Car, Event, Hand, Outcome, Pick, Race, Status
from bot.game.referee import judge
from tracks.geometry import Point

LOOK_AHEAD = 6  # moves of the best line, past the furthest point that a car reached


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
    crash: bool = False  # whether it was a crash, or made one certain


class Stake(StrEnum):
    """What a last move gave away in its race or trial."""

    PLACE = "place"
    OUTRIGHT = "outright"  # it shares a place that it could have had to itself


@dataclass(frozen=True)
class ShortFinish:
    """A last move that could have gone further past the finish, where that decided a place."""

    move: Event
    better: Pick
    stake: Stake


class Phase(StrEnum):
    """How a round stands to a crash."""

    CLEAR = "clear"
    DOOMED = "doomed"  # from the move that made a crash certain, until it comes
    CRASH = "crash"
    SAT_OUT = "sat out"


@dataclass(frozen=True)
class RoundCost:
    lost: int  # below zero if a wall made a good brake
    phase: Phase


@dataclass(frozen=True)
class Analysis:
    best: tuple[Point, ...]  # the start point, then each landing point
    best_moves: int | None
    losses: tuple[Loss, ...]
    short_finish: ShortFinish | None
    outrun: bool  # a rival on as many moves went further than any last move of its own could


def analyse(
    race: Race, events: Sequence[Event], seat: int, solution: Solution, level: Sequence[float] = ()
) -> Analysis:
    """`events` are all those that led to `race`.

    In a trial, `level` has the overshoots of the other runs that took as many moves.
    """
    short, outrun = None, False
    for then, move in _story(race, events, seat):
        if move.outcome is Outcome.FINISHED:
            rivals = [*level, *_level_with(race, move)]
            best = max(options(then, seat, solution), key=lambda option: option.after.overshoot)
            short = _short_finish(move, best, rivals)
            outrun = any(rival > float(best.after.overshoot) for rival in rivals)
    account = losses(race, events, seat, solution)
    best_moves = solution.moves_to_go(rewind(race, events).cars[seat])
    line = _best_beside(race, events, seat, solution, account)
    return Analysis(line, best_moves, account, short, outrun)


def losses(race: Race, events: Sequence[Event], seat: int, solution: Solution) -> tuple[Loss, ...]:
    """The one account of what a drive cost. Results, Share and the coach all read it.

    A finisher's costs add up to the round in which it finished, less the best from its start. All
    that a crash costs is put down to the move that made it certain.
    """
    account: list[Loss] = []
    was_due = None  # the round in which it would have finished, while it has no way to the finish
    for then, event in _story(race, events, seat):
        before, after = _finish_round(event.before, solution), _finish_round(event.after, solution)
        if before is not None and (after != before or event.crash):
            blamed = _blame(then, event, solution, before)
            account += blamed
            if after is None:
                was_due = before + sum(loss.cost or 0 for loss in blamed)
        if event.crash and account:
            account[-1] = replace(account[-1], crash=True)
        if was_due is not None and after is not None:
            cost, was_due = after - was_due, None
            better = account[-1].better if cost > 0 else None  # or the crash did as well
            account[-1] = replace(account[-1], cost=cost, better=better)
    return tuple(account)


def lost_to_crashes(race: Race, events: Sequence[Event], seat: int, solution: Solution) -> int:
    """A finisher's. It is 0 or less if the walls were as good as its brakes."""
    if not any(event.crash and event.seat == seat for event in events):
        return 0
    return sum(loss.cost or 0 for loss in losses(race, events, seat, solution) if loss.crash)


def round_costs(race: Race, events: Sequence[Event], solution: Solution) -> list[RoundCost]:
    """One for each round of a finished solo run. Together they make its rounds over par."""
    account = {loss.round: loss for loss in losses(race, events, 0, solution)}
    played = {event.round: event for _, event in _story(race, events, 0)}
    costs, doomed = [], False
    for number in range(1, race.cars[0].round + 1):
        loss, event = account.get(number), played.get(number)
        if event is None:
            phase = Phase.SAT_OUT
        elif event.crash:
            phase, doomed = Phase.CRASH, False
        else:
            doomed = doomed or (loss is not None and loss.crash)
            phase = Phase.DOOMED if doomed else Phase.CLEAR
        costs.append(RoundCost((loss.cost or 0) if loss else 0, phase))
    return costs


def _story(race: Race, events: Sequence[Event], seat: int) -> Iterator[tuple[Race, Event]]:
    """A car's moves and crashes, each with the race as it stood just before."""
    race = rewind(race, events)
    for event in events:
        if event.seat == seat and (event.pick or event.crash):
            yield replace(race, round=event.round), event
        race = race.with_car(event.seat, event.after)


def _best_beside(
    race: Race, events: Sequence[Event], seat: int, solution: Solution, account: Sequence[Loss]
) -> tuple[Point, ...]:
    """A best line that follows the driver's up to their first loss, and takes the pick advised.

    Another as short may take the other side of a fork, and make their own look wrong. It goes
    little further than they did, or retiring on a copy of a trial's track would give it all away.
    """
    car = rewind(race, events).cars[seat]
    points = [car.position]
    if solution.moves_to_go(car) is None:
        return ()
    left = [solution.moves_to_go(car)]
    for then, event in _story(race, events, seat):
        left.append(solution.moves_to_go(event.after) if event.after.running else None)
        if not account or event.round < account[0].round:
            car = event.after
            points.append(car.position)
        elif event.round == account[0].round and event.pick and account[0].better:
            advised = judge(then, seat, account[0].better)
            car = advised.after or car
            points.append(advised.landing)
    onward = best_line(race, car, solution) if car.running else []
    unseen = max(0, min(filter(None, left)) - LOOK_AHEAD)
    return (*points, *(ruling.landing for ruling in onward[: max(0, len(onward) - unseen)]))


def _level_with(race: Race, finish: Event) -> list[float]:
    """The overshoots of the other cars that finished in the same round."""
    return [
        float(rival.overshoot)
        for seat, rival in enumerate(race.cars)
        if seat != finish.seat and (rival.status, rival.round) == (Status.FINISHED, finish.round)
    ]


def _short_finish(move: Event, best: Option, rivals: Sequence[float]) -> ShortFinish | None:
    made, offered = float(move.after.overshoot), float(best.after.overshoot)
    within_reach = [rival for rival in rivals if made <= rival <= offered]
    if made == offered or not within_reach:
        return None
    return ShortFinish(move, best.pick, Stake.PLACE if max(within_reach) > made else Stake.OUTRIGHT)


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
