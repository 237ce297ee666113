"""Weighing a driver's options against the traffic."""

from collections.abc import Callable
from dataclasses import replace
from math import hypot, inf
from operator import itemgetter

from bot.drivers.options import Option, options
from bot.drivers.solution import Solution
from bot.drivers.traffic import Traffic
from bot.game.race import Car, Pick, Race, Status
from bot.game.referee import Verdict, rulings
from tracks.geometry import STILL, minus

_PATIENCE = 12  # times par, in moves, before a driver gives up on a road that wrecks have closed


class Outlook:
    """One car's view of the race when it has a pick to make."""

    def __init__(self, race: Race, seat: int, solution: Solution) -> None:
        self.race, self.seat, self.solution, self.car = race, seat, solution, race.cars[seat]
        self.traffic = Traffic(race, seat, solution)
        found = options(race, seat, solution)
        # Two cars that each stood waiting for the other's point would wait for ever.
        self.options = [o for o in found if (self.car.velocity, o.after.velocity) != (STILL, STILL)]
        self.options = self.options or found

    def best(self, cost: Callable[[Option], float], caution: float, foresight: int = 0) -> Pick:
        """The cheapest option, where being trapped on the next move costs `caution`.

        The risk of a narrow line through traffic counts too, for `foresight` moves ahead.
        """
        if not self.options or self._walled_in():
            return self._last_resort()
        least, chosen = inf, self.options[0]
        for price, option in sorted(((cost(o), o) for o in self.options), key=itemgetter(0)):
            if price >= least:
                break
            price += caution * self.traffic.squeeze(option, foresight)
            if price < least:
                price += caution * self.traffic.danger(option.after)
            if price < least:
                least, chosen = price, option
        return chosen.pick

    def route_left(self, car: Car) -> int:
        """About how many squares of the route are left from where a car is."""
        crawl, at_rest = self.solution.creep or self.solution, replace(car, velocity=STILL)
        left = crawl.moves_to_go(at_rest)
        return self.race.track.width * self.race.track.height if left is None else left

    def _walled_in(self) -> bool:
        """Wrecks never move, and the solution knows nothing of them."""
        race = self.race
        return (
            race.rules.contact in ("both", "mover")
            and any(car.status is Status.OUT for car in race.cars)
            and self.car.moves > _PATIENCE * (self.solution.par or 0)
        )

    def _last_resort(self) -> Pick:
        """With no way to the finish: brake, and once that is done with, crash rather than idle."""
        done = self.car.velocity == STILL or self._walled_in()
        first = Verdict.CRASH if done else Verdict.SAFE
        return min(
            rulings(self.race, self.seat),
            key=lambda ruling: (
                ruling.verdict is Verdict.REFUSED,
                ruling.verdict is not first,
                ruling.other is not None,
                ruling.landing == self.car.position and done,
                hypot(*minus(ruling.landing, self.car.position)),
            ),
        ).pick
