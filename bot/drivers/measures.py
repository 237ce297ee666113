"""What the solver makes of a generated track. Each measure is taken only when it is asked for."""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from bot.drivers.short_sighted import short_sighted_moves
from bot.drivers.solver import Solution, best_line, solve
from bot.game.play import start
from bot.game.race import Car
from bot.game.rules import Rules
from tracks.geometry import Point, minus
from tracks.progress import at_start
from tracks.route import squares_to_go
from tracks.track import Track, TrackError
from words import say

if TYPE_CHECKING:
    from tracks.generate.design import Design


class Way(NamedTuple):
    squares: int
    par: int


class Measured:
    """Any measure raises `TrackError` if the track, or a way of it, cannot be finished."""

    def __init__(self, design: "Design") -> None:
        self.design, self.track = design, design.track

    @cached_property
    def solution(self) -> Solution:
        """Its start is the one nearest the middle of the grid from which par can be driven."""
        solution, row = solve(self.track, Rules()), self.track.front_row
        par = _par(solution)
        best = (point for point in row if solution.moves_to_go(Car(point)) == par)
        return replace(solution, start=min(best, key=lambda it: sum(dist(it, to) for to in row)))

    @property
    def par(self) -> int:
        return _par(self.solution)

    @cached_property
    def loss(self) -> int:
        """How many moves over par the short-sighted driver takes."""
        return short_sighted_moves(self.track, self.solution) - self.par

    @cached_property
    def ways(self) -> list[Way]:
        """The shorter first, or none where there is no choice."""
        return sorted(_way(track) for track in self.design.ways())

    @property
    def gap(self) -> int:
        """How many moves more the shorter way takes than the longer."""
        return self.ways[0].par - self.ways[1].par if self.ways else 0

    @cached_property
    def line(self) -> tuple[Point, ...]:
        """The best line: the start point, then each landing point."""
        assert self.solution.start
        race = start(self.track, Rules(), [self.solution.start])
        rulings = best_line(race, race.cars[0], self.solution)
        return self.solution.start, *(ruling.landing for ruling in rulings)

    @property
    def speeds(self) -> list[int]:
        return [max(map(abs, minus(*move))) for move in pairwise(self.line)]

    @property
    def brakes_from(self) -> int:
        """The top speed, leaving out a run at the finish, which takes no nerve."""
        return max((now for now, then in pairwise(self.speeds) if then < now), default=0)


def _par(solution: Solution) -> int:
    if solution.par is None:
        raise TrackError(say("No track came of that. Try another seed."))
    return solution.par


def _way(track: Track) -> Way:
    squares = min(squares_to_go(track, it, at_start(track, it), 1) for it in track.front_row)
    return Way(squares, _par(solve(track, Rules())))
