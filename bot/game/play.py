"""Moves and rounds: each function returns the next race and the events that led to it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.game.race import Car, Event, Hand, Outcome, Pick, Race, Status
from bot.game.referee import ADJUSTMENTS, Reason, Ruling, Verdict, is_stuck, judge, rulings, to_move
from bot.game.rules import LAST_ROUND, MAX_CARS, Rules
from tracks.geometry import STILL, Point
from tracks.progress import at_start
from tracks.track import Track

Played = tuple[Race, list[Event]]

_REFUSALS: dict[Reason | None, str] = {
    Reason.OIL: "a moving car on oil cannot change its velocity",
    Reason.NO_ROLL: "a car can roll only while it is going down a hill",
    Reason.SPEED_CAP: "it goes beyond the speed cap",
    Reason.STOPPING: "a moving car may not stop under these rules",
    Reason.BLOCKED: "it lands on another car",
}


class IllegalStart(ValueError):
    """A race that cannot line up."""


class IllegalMove(ValueError):
    """A move that the rules do not allow now."""


class RaceOver(IllegalMove):
    pass


class OutOfTurn(IllegalMove):
    pass


class PickRefused(IllegalMove):
    def __init__(self, ruling: Ruling) -> None:
        super().__init__(f"the pick is refused: {_REFUSALS[ruling.reason]}")
        self.ruling = ruling


def start(track: Track, rules: Rules, starts: Sequence[Point]) -> Race:
    if not 1 <= len(starts) <= MAX_CARS:
        raise IllegalStart(f"a race has 1 to {MAX_CARS} cars, not {len(starts)}")
    if track.line is None and rules.laps != 1:
        raise IllegalStart("a sprint has one lap")
    for seat, point in enumerate(starts):
        if point not in track.starts:
            raise IllegalStart(f"car {seat} is at {list(point)}, which is not a start point")
        if point in starts[:seat]:
            raise IllegalStart(f"two cars start at {list(point)}")
    return Race(track, rules, tuple(Car(p, progress=at_start(track, p)) for p in starts))


def play(race: Race, seat: int, pick: Pick, hand: Hand = Hand.DRIVER) -> Played:
    _check_running(race, seat)
    if seat not in to_move(race):
        raise OutOfTurn(f"car {seat} {_why_it_waits(race, seat)}")
    if pick.adjust not in ADJUSTMENTS:
        raise IllegalMove("an adjustment is -1, 0 or 1 on each axis")
    ruling = judge(race, seat, pick)
    if ruling.verdict is Verdict.REFUSED:
        raise PickRefused(ruling)

    car, other = race.cars[seat], ruling.other
    if ruling.after:
        after, outcome = ruling.after, Outcome.MOVED if ruling.after.running else Outcome.FINISHED
    else:
        after, outcome = _crashed(race, replace(car, moves=car.moves + 1)), Outcome.CRASHED
    events = [
        Event(
            race.round, seat, outcome, car, after, pick, ruling.landing, ruling.moment, other, hand
        )
    ]
    if other is not None and race.rules.contact == "both":
        rival = race.cars[other]
        if rival.running and not rival.shaken:
            hit = _crashed(race, rival)
            events.append(Event(race.round, other, Outcome.HIT, rival, hit, other=seat))
    return _settle(race, events)


def retire(race: Race, seat: int, hand: Hand = Hand.DRIVER) -> Played:
    _check_running(race, seat)
    return _settle(race, [replace(_exit(race, seat, Outcome.RETIRED), hand=hand)])


def flag(race: Race, events: Sequence[Event], absent: Collection[int] = ()) -> Played:
    """Stop the race. `events` are the latest that led to it, with all of this round's.

    The cars still running go back to where they began the round, since some may have had their
    move in it and others not. They are placed by how far they have to go from there, but for
    those in the `absent` seats, which retire.
    """
    if race.over:
        raise RaceOver("the race is over")
    began = rewind(race, [event for event in events if event.round == race.round]).cars
    stopped = [
        replace(car, status=Status.RETIRED if seat in absent else Status.FLAGGED, round=race.round)
        for seat, car in enumerate(began)
    ]
    exits = [
        Event(race.round, seat, Outcome.FLAGGED, car, stopped[seat])
        for seat, car in enumerate(race.cars)
        if car.running
    ]
    return _settle(race, exits)


def forced_pick(race: Race, seat: int) -> Pick | None:
    """The pick of a move with no choice in it."""
    allowed = [r for r in rulings(race, seat) if r.verdict is not Verdict.REFUSED]
    return allowed[0].pick if len(allowed) == 1 and allowed[0].safe else None


def rewind(race: Race, events: Sequence[Event]) -> Race:
    """The race as it stood before its latest `events`."""
    for event in reversed(events):
        race = race.with_car(event.seat, event.before)
        race = replace(race, round=event.round, played=race.played - 1, over=False)
    return race


def _check_running(race: Race, seat: int) -> None:
    if race.over:
        raise RaceOver("the race is over")
    if not 0 <= seat < len(race.cars):
        raise IllegalMove(f"there is no car {seat}")
    if not race.cars[seat].running:
        raise OutOfTurn(f"car {seat} is no longer running")


def _why_it_waits(race: Race, seat: int) -> str:
    if seat not in race.due:
        return f"is not due until round {race.cars[seat].round}"
    if race.order.one_at_a_time:
        return f"is out of turn: car {race.due[0]} is to move"
    return "is stuck, so it makes no move"


def _crashed(race: Race, car: Car) -> Car:
    car = replace(car, velocity=STILL, shaken=True)
    if race.rules.crash == "eliminate":
        return replace(car, status=Status.OUT, round=race.round)
    return replace(car, round=race.round + race.rules.penalty + 1)


def _exit(race: Race, seat: int, outcome: Outcome, status: Status = Status.RETIRED) -> Event:
    car = race.cars[seat]
    return Event(race.round, seat, outcome, car, replace(car, status=status, round=race.round))


def _settle(race: Race, fresh: list[Event]) -> Played:
    """Apply events, then whatever follows by rule, until someone has a pick to make."""
    events: list[Event] = []
    while True:
        for event in fresh:
            race = race.with_car(event.seat, event.after)
        events += fresh
        fresh = []
        running = [seat for seat, car in enumerate(race.cars) if car.running]
        if not running:
            race = replace(race, over=True)
            break
        if len(running) == 1 and _has_outlasted(race):
            fresh = [_exit(race, running[0], Outcome.SURVIVED, Status.SURVIVED)]
        elif not race.due and race.round == LAST_ROUND:
            fresh = [_exit(race, seat, Outcome.CALLED_OFF) for seat in running]
        elif not race.due:
            race = replace(race, round=race.round + 1)
        elif all(is_stuck(race, seat) for seat in to_move(race)):
            car = race.cars[seat := race.due[0]]
            fresh = [Event(race.round, seat, Outcome.STUCK, car, _crashed(race, car))]
        else:
            break
    return replace(race, played=race.played + len(events)), events


def _has_outlasted(race: Race) -> bool:
    """Whether the last runner is the survivor, with no turn left in which to match a finisher."""
    could_tie = any(car.status is Status.FINISHED and car.round == race.round for car in race.cars)
    return len(race.cars) > 1 and not (could_tie and race.due)
