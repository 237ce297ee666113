"""The exact solver: par, moves to go from any state, and the best line."""

from dataclasses import replace
from itertools import accumulate
from math import inf
from typing import NamedTuple

from bot.drivers.bitboards import Moves, Sheet
from bot.drivers.graph import Graph
from bot.drivers.limits import Budget, TooHard
from bot.drivers.search import Search
from bot.drivers.solution import Solution
from bot.game.race import Car, Race
from bot.game.referee import Ruling, rulings
from bot.game.rules import Rules
from tracks.geometry import dot, minus
from tracks.track import Track

__all__ = ["Solution", "TooHard", "best_line", "solve"]

_CRAWLS = (1, 2, 3)
_LINES_KEPT = 12
_LINES_KEPT_NEAR_THE_END, _NEAR_THE_END = 150, 12  # where the overshoot is decided


def solve(track: Track, rules: Rules) -> Solution:
    """Raises `TooHard`. Only `rules.solo` matters."""
    budget, sheet = Budget(rules), Sheet(track)
    solution = _solve(sheet, rules.speed_cap, budget)
    # Oil or a narrow gap can rule out the slowest crawl.
    for cap in _CRAWLS:
        if solution.par and cap < (rules.speed_cap or inf):
            creep = _solve(sheet, cap, budget)
            if creep.par:
                return replace(solution, creep=creep)
    return solution


def _solve(sheet: Sheet, cap: int | None, budget: Budget) -> Solution:
    track, rules = sheet.track, budget.rules
    moves = Moves(sheet, cap, rules.stopping)
    firsts = accumulate((board.bit_count() for board in moves.boards.values()), initial=0)
    boards = {v: (next(firsts), board) for v, board in moves.boards.items()}
    solution = Solution(sheet.stride, boards, {})
    budget.spend(room=solution.nbytes)
    search = Search(Graph(moves, budget), budget)
    solution = replace(solution, stages=search.run(rules.laps if track.line else 1))
    pars = {p: n for p in track.front_row if (n := solution.moves_to_go(Car(p))) is not None}
    start = min(pars, key=pars.__getitem__, default=None)
    return replace(solution, par=min(pars.values(), default=None), start=start)


class _Line(NamedTuple):
    swerving: int
    car: Car
    rulings: tuple[Ruling, ...]


def best_line(race: Race, car: Car, solution: Solution) -> list[Ruling]:
    """A shortest way for a lone car to finish from this state; empty if there is none.

    Equally short lines are compared by overshoot, then by how little they swerve.
    """
    lines = [_Line(0, car, ())]
    for left in reversed(range(solution.moves_to_go(car) or 0)):
        longer: dict[Car, _Line] = {}
        for line in lines:
            for ruling in rulings(race.alone(line.car), 0):
                if (after := ruling.after) and solution.moves_to_go(after) == left:
                    swerving = line.swerving + _swerve(line, ruling)
                    if after not in longer or swerving < longer[after].swerving:
                        longer[after] = _Line(swerving, after, (*line.rulings, ruling))
        lines = sorted(longer.values(), key=lambda line: (-line.car.overshoot, line.swerving))
        del lines[_LINES_KEPT if left > _NEAR_THE_END else _LINES_KEPT_NEAR_THE_END :]
    return list(lines[0].rulings)


def _swerve(line: _Line, ruling: Ruling) -> int:
    """Steering at all costs a little, and sawing at the wheel more."""
    adjust = ruling.pick.adjust
    jerk = minus(adjust, line.rulings[-1].pick.adjust if line.rulings else adjust)
    return dot(adjust, adjust) + dot(jerk, jerk)
