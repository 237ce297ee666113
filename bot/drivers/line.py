"""The best line: of the shortest ways to the finish, the one that a driver would want."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from bot.drivers.solution import Solution
from bot.drivers.steering import onward
from bot.game.race import Car, Race
from bot.game.referee import Ruling, judge, overshoot, pick_for
from tracks.geometry import Point, Vector, dot, minus, plus
from tracks.progress import Progress, advance

_KEPT = 6
_KEPT_NEAR_THE_END, _NEAR_THE_END = 150, 12  # where the overshoot is decided


class _Prefix(NamedTuple):
    """The beginning of a line, as the state that it leads to and the prefix one move before."""

    swerving: int
    position: Point
    velocity: Vector
    progress: Progress
    before: "_Prefix | None" = None


def best_line(race: Race, car: Car, solution: Solution) -> list[Ruling]:
    """A shortest way for a lone car to finish from this state; empty if there is none.

    Equally short lines are compared by overshoot, then by how little they swerve.
    """
    moves = solution.moves_to_go(car)
    if not moves:
        return []
    prefixes = [_Prefix(0, car.position, car.velocity, car.progress)]
    for left in reversed(range(1, moves)):
        kept = _KEPT if left > _NEAR_THE_END else _KEPT_NEAR_THE_END
        prefixes = list(islice(_longer(race, prefixes, solution, left), kept))
    prefix = _best_ending(race, prefixes, solution)
    velocities = []
    while prefix.before:
        velocities.append(prefix.velocity)
        prefix = prefix.before
    line = []
    for velocity in reversed(velocities):
        line.append(ruling := _judge(race, car, velocity))
        assert ruling.after, "the solver and the referee agree"
        car = ruling.after
    return line


def _longer(
    race: Race, prefixes: list[_Prefix], solution: Solution, left: int
) -> Iterator[_Prefix]:
    """The prefixes one move on that have `left` moves to go, smoothest first."""
    for swerving, velocity, prefix in _ways_on(race, prefixes, solution):
        start = prefix.position
        progress, finish = advance(race.track, prefix.progress, start, velocity, race.rules.laps)
        if finish is None and solution.moves_after(start, velocity, progress) == left:
            yield _Prefix(swerving, plus(start, velocity), velocity, progress, prefix)


def _best_ending(race: Race, prefixes: list[_Prefix], solution: Solution) -> _Prefix:
    """One move on, the prefix that finishes with the greatest overshoot, and then the smoothest."""
    most, best = Fraction(-1), prefixes[0]
    for swerving, velocity, prefix in _ways_on(race, prefixes, solution):
        start, landing = prefix.position, plus(prefix.position, velocity)
        progress, finish = advance(race.track, prefix.progress, start, velocity, race.rules.laps)
        if finish is None or (beyond := overshoot(race.track, landing, velocity, finish)) <= most:
            continue
        # The solution lists a sprint's last moves even where a wall comes before the finish.
        if _judge(race, Car(start, prefix.velocity, prefix.progress), velocity).safe:
            most, best = beyond, _Prefix(swerving, landing, velocity, progress, prefix)
    return best


def _ways_on(
    race: Race, prefixes: list[_Prefix], solution: Solution
) -> Iterator[tuple[int, Vector, _Prefix]]:
    """Each move worth making, with the smoothest prefix to it and its swerving; smoothest first."""
    ways = []
    for prefix in prefixes:
        surface, (x, y) = race.track.square(prefix.position), prefix.velocity
        steered = minus(prefix.velocity, prefix.before.velocity) if prefix.before else None
        for velocity in onward(surface, prefix.velocity, race.rules.speed_cap, race.rules.stopping):
            swerve = _swerve((velocity[0] - x, velocity[1] - y), steered)
            ways.append((prefix.swerving + swerve, velocity, prefix))
    tried = set()
    for swerving, velocity, prefix in sorted(ways, key=itemgetter(0)):
        move = prefix.position, velocity, prefix.progress
        if solution.has_move(prefix.position, velocity) and move not in tried:
            tried.add(move)
            yield swerving, velocity, prefix


@cache
def _swerve(steering: Vector, last: Vector | None) -> int:
    """Steering at all costs a little, and sawing at the wheel more."""
    jerk = minus(steering, last or steering)
    return dot(steering, steering) + dot(jerk, jerk)


def _judge(race: Race, car: Car, velocity: Vector) -> Ruling:
    return judge(race.alone(car), 0, pick_for(race.track, car, velocity))
