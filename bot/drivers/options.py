"""What a driver has to choose from."""

from math import hypot
from typing import NamedTuple

from bot.drivers.solution import Solution
from bot.game.race import Car, Pick, Race
from bot.game.referee import rulings


class Option(NamedTuple):
    """A safe pick from which the car could still finish."""

    pick: Pick
    after: Car
    to_go: int

    @property
    def speed(self) -> float:
        return hypot(*self.after.velocity)


def options(race: Race, seat: int, solution: Solution) -> list[Option]:
    return [
        Option(ruling.pick, ruling.after, to_go)
        for ruling in rulings(race, seat)
        if ruling.after and (to_go := solution.moves_to_go(ruling.after)) is not None
    ]
