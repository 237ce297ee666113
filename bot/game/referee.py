"""The one judge of a pick. Buttons, pictures, plans and computer drivers all ask here."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from bot.game.race import Car, Pick, Race, Status
from tracks.geometry import STILL, Point, Vector, dot, meets, minus, plus
from tracks.progress import advance
from tracks.track import HILLS, OIL, Track

ADJUSTMENTS: tuple[Vector, ...] = tuple((x, y) for y in (-1, 0, 1) for x in (-1, 0, 1))


class Verdict(StrEnum):
    SAFE = "safe"
    CRASH = "crash"
    REFUSED = "refused"


class Reason(StrEnum):
    OIL = "oil"
    NO_ROLL = "no_roll"
    SPEED_CAP = "speed_cap"
    STOPPING = "stopping"
    WALL = "wall"
    CAR = "car"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Ruling:
    pick: Pick
    landing: Point
    verdict: Verdict
    reason: Reason | None = None
    moment: Fraction | None = None  # how far along its path it crashes or finishes
    other: int | None = None  # the seat in the way
    after: Car | None = None  # the car after a safe pick

    @property
    def safe(self) -> bool:
        return self.verdict is Verdict.SAFE


def on_oil(track: Track, car: Car) -> bool:
    return car.velocity != STILL and track.square(car.position) == OIL


def base(track: Track, car: Car) -> Vector:
    """The velocity that an adjustment is added to."""
    uphill = HILLS.get(track.square(car.position))
    if uphill is None or dot(car.velocity, uphill) <= 0:
        return car.velocity
    x, y = car.velocity
    return x - (x > 0) + (x < 0), y - (y > 0) + (y < 0)


def roll_step(track: Track, car: Car) -> Vector | None:
    """The downhill step that a roll adds, where one is offered."""
    uphill = HILLS.get(track.square(car.position))
    return minus(STILL, uphill) if uphill and dot(car.velocity, uphill) < 0 else None


def picks(track: Track, car: Car) -> list[Pick]:
    """One pick for each landing point: the nine in reading order, then any three rolls."""
    step = roll_step(track, car)
    rolls = [Pick(adjust, True) for adjust in ADJUSTMENTS if step and dot(adjust, step) == 1]
    return [*map(Pick, ADJUSTMENTS), *rolls]


def pick_for(track: Track, car: Car, velocity: Vector) -> Pick:
    """The pick that gives a car a velocity within its reach."""
    adjust, step = minus(velocity, base(track, car)), roll_step(track, car)
    if step and adjust not in ADJUSTMENTS:
        return Pick(minus(adjust, step), roll=True)
    return Pick(adjust)


def rulings(race: Race, seat: int) -> list[Ruling]:
    return list(_rulings(race, seat))


def _situation(race: Race, seat: int) -> Hashable:
    """All that a ruling depends on. A board's picture, pad, advice and alt text ask the same."""
    return hashkey(race.track.digest, race.rules, race.cars, race.round, seat)


@cached(LRUCache(256), _situation, Lock())
def _rulings(race: Race, seat: int) -> tuple[Ruling, ...]:
    return tuple(judge(race, seat, pick) for pick in picks(race.track, race.cars[seat]))


def is_stuck(race: Race, seat: int) -> bool:
    car = race.cars[seat]
    slowest_first = sorted(picks(race.track, car), key=lambda pick: dot(pick.adjust, car.velocity))
    return not any(judge(race, seat, pick).safe for pick in slowest_first)


def lone_situation(race: Race, car: Car) -> Hashable:
    """All that a ruling depends on for a car with the track to itself."""
    rules = race.rules
    limits = rules.speed_cap, rules.stopping, rules.laps
    return race.track.digest, limits, car.position, car.velocity, car.progress, car.running


@cached(LRUCache(8192), lone_situation, Lock())
def is_doomed(race: Race, car: Car) -> bool:
    """Whether a car would be stuck even with the track to itself. A board asks a dozen times."""
    return car.running and is_stuck(race.alone(car), 0)


def to_move(race: Race) -> list[int]:
    """The seats that may move now. In open order a stuck car waits: its way may yet clear."""
    if race.order.one_at_a_time:
        return race.due[:1]
    return [seat for seat in race.due if not is_stuck(race, seat)]


def opens_next_round(race: Race, seat: int) -> bool:
    """Whether a car closes this round and, after a safe move, opens the next ahead of a rival."""
    following = race.due_in(race.round + 1)
    is_ahead_of_a_rival = len(following) > 1 and following[0] == seat
    return race.order.one_at_a_time and race.due[-1:] == [seat] and is_ahead_of_a_rival


def judge(race: Race, seat: int, pick: Pick) -> Ruling:
    """What a pick would do if the car made it now, due or not."""
    track, rules, car = race.track, race.rules, race.cars[seat]
    step = roll_step(track, car) if pick.roll else None
    velocity = plus(plus(base(track, car), step or STILL), pick.adjust)
    landing = plus(car.position, velocity)
    refused = partial(Ruling, pick, landing, Verdict.REFUSED)

    if pick.roll and step is None:
        return refused(Reason.NO_ROLL)
    if on_oil(track, car) and velocity != car.velocity:
        return refused(Reason.OIL)
    if rules.speed_cap and max(map(abs, velocity)) > rules.speed_cap:
        return refused(Reason.SPEED_CAP)
    if velocity == STILL and car.velocity != STILL and not rules.stopping:
        return refused(Reason.STOPPING)

    progress, finish = advance(track, car.progress, car.position, velocity, rules.laps)
    # A sprint's path ends where it touches the finish; a circuit's runs on past the line.
    end = finish if finish is not None and track.line is None else 1
    obstacle = _first_obstacle(race, seat, velocity)
    if obstacle and obstacle[0] <= end:
        moment, other = obstacle
        reason = Reason.WALL if other is None else Reason.CAR
        return Ruling(pick, landing, Verdict.CRASH, reason, moment, other)
    if rules.contact == "block" and end == 1:
        for other, rival in enumerate(race.cars):
            if other != seat and rival.running and rival.position == landing:
                return refused(Reason.BLOCKED, other=other)

    after = Car(landing, velocity, progress, round=race.round + 1, moves=car.moves + 1)
    if finish is not None:
        beyond = overshoot(track, landing, velocity, finish)
        after = replace(after, status=Status.FINISHED, round=race.round, overshoot=beyond)
    return Ruling(pick, landing, Verdict.SAFE, moment=finish, after=after)


def overshoot(track: Track, landing: Point, velocity: Vector, finish: Fraction) -> Fraction:
    """How far a move goes on after the moment of finishing, squared."""
    if track.line:
        return Fraction(track.line.past(landing) ** 2)
    return (1 - finish) ** 2 * dot(velocity, velocity)


def _first_obstacle(race: Race, seat: int, velocity: Vector) -> tuple[Fraction, int | None] | None:
    """When a path first meets a wall (None) or a dot (its seat)."""
    start = race.cars[seat].position
    wall = race.track.road.wall_met(start, velocity)
    if race.rules.contact not in ("both", "mover"):
        return None if wall is None else (wall, None)
    met: list[tuple[Fraction | None, int | None]] = [(wall, None)]
    met += [
        (meets(start, velocity, rival.position), other)
        for other, rival in enumerate(race.cars)
        if other != seat and rival.status in (Status.RUNNING, Status.OUT)
    ]
    found = [(moment, other) for moment, other in met if moment is not None]
    return min(found, key=lambda obstacle: obstacle[0], default=None)
