"""What the solver makes of a generated track. Each measure is taken only when it is asked for."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from bot.drivers.short_sighted import short_sighted_moves
from bot.drivers.solver import Solution, best_line, solve
from bot.game.play import start
from bot.game.rules import Rules
from tracks.geometry import minus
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
        return solve(self.track, Rules())

    @property
    def par(self) -> int:
        return _par(self.solution)

    @cached_property
    def loss(self) -> int:
        """How many moves over par the short-sighted driver takes."""
        par = self.par
        return short_sighted_moves(self.track, self.solution) - par

    @cached_property
    def ways(self) -> list[Way]:
        """The shorter first, or none where there is no choice."""
        return sorted(_way(track) for track in self.design.ways())

    @property
    def gap(self) -> int:
        """How many moves more the shorter way takes than the longer."""
        return self.ways[0].par - self.ways[1].par if self.ways else 0

    @cached_property
    def speeds(self) -> list[int]:
        """Of each move of the best line."""
        assert self.par and self.solution.start
        race = start(self.track, Rules(), [self.solution.start])
        line = [self.solution.start]
        line += [ruling.landing for ruling in best_line(race, race.cars[0], self.solution)]
        return [max(map(abs, minus(*move))) for move in pairwise(line)]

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
