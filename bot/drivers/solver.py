"""The exact solver: par, moves to go from any state, and the best line."""

from dataclasses import replace
from math import inf

from bot.drivers.limits import MAX_WORKSPACE, Budget, TooHard
from bot.drivers.line import best_line
from bot.drivers.solution import Solution
from bot.game.rules import Rules
from tracks.track import Track

__all__ = ["Solution", "TooHard", "best_line", "solve"]

_CRAWLS = (1, 2, 3)


def solve(track: Track, rules: Rules, workspace: int = MAX_WORKSPACE) -> Solution:
    """Raises `TooHard`. Only `rules.solo` matters."""
    # Imported late, so that a process that only reads solutions does not pay for NumPy.
    from bot.drivers.search.bitboards import Sheet
    from bot.drivers.search.counting import solve_at

    budget, sheet = Budget(rules, workspace=workspace), Sheet(track)
    solution = solve_at(sheet, rules.speed_cap, budget)
    # Oil or a narrow gap can rule out the slowest crawl.
    for cap in _CRAWLS:
        if solution.par and cap < (rules.speed_cap or inf):
            creep = solve_at(sheet, cap, budget)
            if creep.par:
                return replace(solution, creep=creep)
    return solution
