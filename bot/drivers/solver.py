"""The exact solver: par, moves to go from any state, and the best line."""

from dataclasses import replace
from itertools import accumulate
from math import inf

from bot.drivers.bitboards import Moves, Sheet
from bot.drivers.graph import Graph
from bot.drivers.limits import Budget, TooHard
from bot.drivers.line import best_line
from bot.drivers.search import Search
from bot.drivers.solution import PackedBoard, Solution
from bot.game.race import Car
from bot.game.rules import Rules
from tracks.track import Track

__all__ = ["Solution", "TooHard", "best_line", "solve"]

_CRAWLS = (1, 2, 3)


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
    boards = {v: PackedBoard.of(next(firsts), board) for v, board in moves.boards.items()}
    solution = Solution(sheet.stride, boards, {})
    budget.spend(room=solution.nbytes)
    search = Search(Graph(moves, budget), budget)
    solution = replace(solution, stages=search.run(rules.laps if track.line else 1))
    pars = {p: n for p in track.front_row if (n := solution.moves_to_go(Car(p))) is not None}
    start = min(pars, key=pars.__getitem__, default=None)
    return replace(solution, par=min(pars.values(), default=None), start=start)
