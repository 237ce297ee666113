"""Places, and the running order on the way to them."""

from fractions import Fraction

from bot.game.race import Car, Race, Status
from tracks.route import squares_to_go


def places(race: Race) -> list[int]:
    """Each seat's place in a race that is over. Cars that are level share: 1, 1, 3."""
    ranks = [_rank(race, car) for car in race.cars]
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def winners(race: Race) -> list[int]:
    """The seats that have won. A win is settled only at the end of its round."""
    best = min(race.cars, key=lambda car: _rank(race, car))
    if not best.classified or not (race.over or best.round < race.round):
        return []
    return [seat for seat, car in enumerate(race.cars) if _rank(race, car) == _rank(race, best)]


def running_order(race: Race) -> list[int]:
    """The seats from first to last, as things stand."""
    return sorted(range(len(race.cars)), key=lambda seat: _rank(race, race.cars[seat]))


def to_go(race: Race, car: Car) -> int:
    """About how many squares of the route a car has left."""
    return squares_to_go(race.track, car.position, car.progress, race.rules.laps)


def _rank(race: Race, car: Car) -> tuple[int, int, Fraction]:
    if car.status is Status.FINISHED:
        return 0, car.round, -car.overshoot
    if car.status is Status.SURVIVED:
        return 1, 0, Fraction(0)
    if car.running or car.status is Status.FLAGGED:
        return 1, to_go(race, car), Fraction(0)
    return 2, -car.round, Fraction(0)
