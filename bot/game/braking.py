"""Where a car ends up if it brakes as hard as it can from now on."""

from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache, cached

from bot.game.race import Car, Pick, Race
from bot.game.referee import base, is_doomed, judge, lone_situation, on_oil
from tracks.geometry import STILL, Point


@dataclass(frozen=True, slots=True)
class Braking:
    points: tuple[Point, ...]  # each landing point; after a crashing move, the one it aimed for
    crashes: bool


@cached(LRUCache(8192), lone_situation, Lock())
def braking(race: Race, car: Car) -> Braking:
    """Brake down to one square a move, from which a car stops or, if it may not, turns aside.

    Other cars are left out, as they will have moved on.
    """
    points: list[Point] = []
    while car.running:
        x, y = base(race.track, car)
        if on_oil(race.track, car):
            adjust = STILL
        elif max(abs(x), abs(y)) > 1:
            adjust = (x < 0) - (x > 0), (y < 0) - (y > 0)
        else:
            return Braking(tuple(points), is_doomed(race, car))
        ruling = judge(race.alone(car), 0, Pick(adjust))
        points.append(ruling.landing)
        if ruling.after is None:
            return Braking(tuple(points), True)
        car = ruling.after
    return Braking(tuple(points), False)
