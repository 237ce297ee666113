"""The best line: of the shortest ways to the finish, the one that a driver would want."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from bot.drivers.bitboards import onward
from bot.drivers.solution import Solution
from bot.game.race import Car, Race
from bot.game.referee import Ruling, judge, overshoot, pick_for
from tracks.geometry import Point, Vector, dot, minus, plus
from tracks.progress import Progress, advance

_KEPT = 6
_KEPT_NEAR_THE_END, _NEAR_THE_END = 150, 12  # where the overshoot is decided


class _Trail(NamedTuple):
    """The beginning of a line, as the state that it leads to and the trail one move before."""

    swerving: int
    position: Point
    velocity: Vector
    progress: Progress
    before: "_Trail | None" = None


def best_line(race: Race, car: Car, solution: Solution) -> list[Ruling]:
    """A shortest way for a lone car to finish from this state; empty if there is none.

    Equally short lines are compared by overshoot, then by how little they swerve.
    """
    moves = solution.moves_to_go(car)
    if not moves:
        return []
    trails = [_Trail(0, car.position, car.velocity, car.progress)]
    for left in reversed(range(1, moves)):
        kept = _KEPT if left > _NEAR_THE_END else _KEPT_NEAR_THE_END
        trails = list(islice(_longer(race, trails, solution, left), kept))
    trail = _best_ending(race, trails, solution)
    velocities = []
    while trail.before:
        velocities.append(trail.velocity)
        trail = trail.before
    line = []
    for velocity in reversed(velocities):
        line.append(ruling := _judge(race, car, velocity))
        assert ruling.after, "the solver and the referee agree"
        car = ruling.after
    return line


def _longer(race: Race, trails: list[_Trail], solution: Solution, left: int) -> Iterator[_Trail]:
    """The trails one move on that have `left` moves to go, smoothest first."""
    for swerving, velocity, trail in _ways_on(race, trails, solution):
        start = trail.position
        progress, finish = advance(race.track, trail.progress, start, velocity, race.rules.laps)
        if finish is None and solution.moves_after(start, velocity, progress) == left:
            yield _Trail(swerving, plus(start, velocity), velocity, progress, trail)


def _best_ending(race: Race, trails: list[_Trail], solution: Solution) -> _Trail:
    """One move on, the trail that finishes with the greatest overshoot, and then the smoothest."""
    most, best = Fraction(-1), trails[0]
    for swerving, velocity, trail in _ways_on(race, trails, solution):
        start, landing = trail.position, plus(trail.position, velocity)
        progress, finish = advance(race.track, trail.progress, start, velocity, race.rules.laps)
        if finish is None or (beyond := overshoot(race.track, landing, velocity, finish)) <= most:
            continue
        # The solution lists a sprint's last moves even where a wall comes before the finish.
        if _judge(race, Car(start, trail.velocity, trail.progress), velocity).safe:
            most, best = beyond, _Trail(swerving, landing, velocity, progress, trail)
    return best


def _ways_on(
    race: Race, trails: list[_Trail], solution: Solution
) -> Iterator[tuple[int, Vector, _Trail]]:
    """Each move worth making, with the smoothest trail to it and its swerving; smoothest first."""
    ways = []
    for trail in trails:
        surface, (x, y) = race.track.square(trail.position), trail.velocity
        steered = minus(trail.velocity, trail.before.velocity) if trail.before else None
        for velocity in onward(surface, trail.velocity, race.rules.speed_cap, race.rules.stopping):
            swerve = _swerve((velocity[0] - x, velocity[1] - y), steered)
            ways.append((trail.swerving + swerve, velocity, trail))
    tried = set()
    for swerving, velocity, trail in sorted(ways, key=itemgetter(0)):
        move = trail.position, velocity, trail.progress
        if solution.has_move(trail.position, velocity) and move not in tried:
            tried.add(move)
            yield swerving, velocity, trail


@cache
def _swerve(steering: Vector, last: Vector | None) -> int:
    """Steering at all costs a little, and sawing at the wheel more."""
    jerk = minus(steering, last or steering)
    return dot(steering, steering) + dot(jerk, jerk)


def _judge(race: Race, car: Car, velocity: Vector) -> Ruling:
    return judge(race.alone(car), 0, pick_for(race.track, car, velocity))
