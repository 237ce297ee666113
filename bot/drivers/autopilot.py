"""Drives for someone who is absent: slows to a crawl, then creeps along the route."""

from dataclasses import replace

from bot.drivers.options import Option
from bot.drivers.outlook import Outlook
from bot.drivers.solution import Solution
from bot.game.race import Pick, Race
from tracks.geometry import STILL

_FIRST = 100_000  # more than any count of moves, so that it outranks one


def autopilot(race: Race, seat: int, solution: Solution) -> Pick:
    """Staying alive comes first, then being slow, and only then getting on."""
    outlook, crawl = Outlook(race, seat, solution), solution.creep or solution
    on_route = crawl.moves_to_go(replace(outlook.car, velocity=STILL)) is not None

    def cost(option: Option) -> float:
        left = crawl.moves_to_go(option.after)
        if left is not None and option.after.velocity in crawl.boards:  # no dash for the line
            return left + option.speed / 100
        if on_route:
            return _FIRST + option.speed + outlook.route_left(option.after) / _FIRST
        return _FIRST + option.to_go + option.speed / 100  # only a run-up gets out of here

    return outlook.best(cost, caution=100 * _FIRST)
