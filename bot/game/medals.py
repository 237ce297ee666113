"""Medals for a solo run, by the round in which it finishes."""

from enum import StrEnum
from math import ceil


class Medal(StrEnum):
    """Best first."""

    DIAMOND = "diamond"
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"


# Set from the solo runs in `benchmarks.drivers`: each is what one kind of driver usually earns.
_PERCENT_OF_PAR = {
    Medal.DIAMOND: 100,  # the champion
    Medal.GOLD: 110,  # the club driver
    Medal.SILVER: 135,  # a careful beginner
    Medal.BRONZE: 175,  # the rookie
}


def targets(par: int) -> dict[Medal, int]:
    """The last round in which a finish earns each medal, best first."""
    return {medal: ceil(par * percent / 100) for medal, percent in _PERCENT_OF_PAR.items()}


def medal_for(rounds: int, par: int) -> Medal | None:
    return next((medal for medal, target in targets(par).items() if rounds <= target), None)
