"""Splitting a large field into heats, and comparing drivers who were in different ones."""

from collections.abc import Sequence
from itertools import islice
from math import ceil

from bot.game.race import Race, Status
from bot.game.rules import MAX_CARS
from bot.grand_prix.model.fixtures import Fixture

MAX_FIELD = 64
LARGEST_HEAT = 6  # of a field that is split
WORST_PARS = 2  # no race counts as more moves than this many times its par


def sizes(field: int) -> list[int]:
    """Of the heats for so many drivers, the largest first."""
    heats = 1 if field <= MAX_CARS else ceil(field / LARGEST_HEAT)
    return [(field + heats - 1 - heat) // heats for heat in range(heats)]


def spread(best_first: Sequence[int]) -> list[list[int]]:
    """Heats of even strength, dealt out and back: A, B, C, C, B, A."""
    heats: list[list[int]] = [[] for _ in sizes(len(best_first))]
    out_and_back = [*heats, *reversed(heats)]
    for rank, driver in enumerate(best_first):
        out_and_back[rank % len(out_and_back)].append(driver)
    return heats


def grouped(best_first: Sequence[int]) -> list[list[int]]:
    """Heats in which the leaders meet the leaders."""
    drivers = iter(best_first)
    return [list(islice(drivers, size)) for size in sizes(len(best_first))]


def moves_taken(race: Race) -> list[int | None]:
    """By seat, with those lost to crashes. None for a car that did not finish."""
    return [car.round if car.status is Status.FINISHED else None for car in race.cars]


def total_moves(fixtures: Sequence[Fixture], driver: int) -> int:
    """A race that they did not finish counts as the worst that any can, so stopping never pays."""
    total = 0
    for fixture in (fixture for fixture in fixtures if fixture.result):
        worst, heat = WORST_PARS * fixture.par, fixture.heat_of(driver)
        moves = heat.moves[heat.seats.index(driver)] if heat and heat.result else None
        total += min(moves or worst, worst)
    return total
