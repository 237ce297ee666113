"""The shape of a generated circuit.

A plain loop is changed many times over, by the moves that a designer has: add a corner, dig in an
infield, weave a straight into esses, shift a bend. A change stays if the result is a sound road
and comes nearer to a `Wish`. Every loop runs clockwise, from a level main straight
that joins its first two bends.
"""

import cmath
import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from tracks.editing.curves import Bend, leaving_angles

TRIES = 5000
APART = 7.6  # between the centres of two stretches, which leaves a wall that shows on a phone
MAIN_STRAIGHT = 9  # at least: room for the grid and a run to the first corner
SLIGHTEST, FULL_LEFT, HAIRPIN, SHARPEST = map(math.radians, (35, 70, 160, 215))


@dataclass(frozen=True)
class Wish:
    width: float  # of the centre line
    height: float
    moves: float  # a lap
    main_straight: float
    flat_out: float  # the share of a lap on other straights, less their first few squares
    bends: int
    lefts: float  # bends against the run of the loop; a slight one counts as part of one
    radii: tuple[float, ...]  # to draw each bend's from
    hairpin: int  # 1 for a right-hander, -1 for a left-hander into the infield, 0 for no matter
    sweeper: bool


class Leg(NamedTuple):
    """A bend and the straight after it."""

    bend: Bend
    turn: float  # radians
    heading: float
    straight: float

    def at(self, heading: float) -> complex:
        """Where on the bend's circle a car has this heading."""
        x, y, radius, _ = self.bend
        return complex(x + radius * math.sin(heading), y - radius * math.cos(heading))

    def points(self) -> list[complex]:
        """About two squares apart."""
        arc, steps = math.ceil(self.turn * abs(self.bend.radius) / 2), round(self.straight / 2)
        turn, leave = math.copysign(self.turn, self.bend.radius), self.at(self.heading)
        run = cmath.rect(self.straight, self.heading)
        curved = [self.at(self.heading - turn * (1 - step / arc)) for step in range(arc)]
        return curved + [leave + run * step / steps for step in range(steps)]


def outline(wish: Wish, rng: Random, tries: int = TRIES) -> list[Bend]:
    """The bends of a sound loop, as near to `wish` as a short search gets."""
    radius = min(wish.radii) + 1
    legs = _legs([Bend(0, radius, radius), Bend(wish.main_straight, radius, radius)])
    best, least = legs, _fault(legs, wish)
    fault = least
    for attempt in range(tries):
        bends = rng.choice(CHANGES)(legs, wish, rng)
        try:
            changed = _legs([bend._replace(y=bend.radius) for bend in bends[:2]] + bends[2:])
        except ValueError:
            continue
        if not _drivable(changed):
            continue
        # Early on a worse loop is let through too, or every seed would settle on the same few.
        slack = rng.expovariate(0.5) * (1 - attempt / tries)
        if (now := _fault(changed, wish)) < fault + slack and _keeps_apart(changed):
            legs, fault = changed, now
            if fault < least:
                best, least = legs, fault
    return [leg.bend for leg in best]


def _legs(bends: list[Bend]) -> list[Leg]:
    leaving, legs = leaving_angles(bends), []
    for index, (bend, then) in enumerate(zip(bends, [*bends[1:], bends[0]], strict=True)):
        turn = (math.copysign(1, bend.radius) * (leaving[index] - leaving[index - 1])) % math.tau
        apart = math.hypot(then.x - bend.x, then.y - bend.y)
        straight = math.sqrt(apart**2 - (then.radius - bend.radius) ** 2)
        legs.append(Leg(bend, turn, leaving[index], straight))
    return legs


def _drivable(legs: list[Leg]) -> bool:
    """It goes once round, from a main straight, and every bend is a real one."""
    whole = sum(math.copysign(leg.turn, leg.bend.radius) for leg in legs)
    return (
        math.isclose(whole, math.tau)
        and legs[0].straight >= MAIN_STRAIGHT
        and all(SLIGHTEST <= leg.turn <= SHARPEST and leg.straight >= 1 for leg in legs)
    )


def _keeps_apart(legs: list[Leg]) -> bool:
    points = np.array([point for leg in legs for point in leg.points()])
    along = np.abs(points - np.roll(points, 1)).cumsum()
    between = np.abs(along[:, None] - along)
    separate = np.minimum(between, along[-1] - between) > APART * math.pi / 2
    return bool(np.abs(points[:, None] - points)[separate].min() >= APART)


def _length(legs: list[Leg]) -> float:
    return sum(leg.turn * abs(leg.bend.radius) + leg.straight for leg in legs)


def _moves(legs: list[Leg]) -> float:
    """About what par will be. The weights are a least-squares fit to the solver's answers."""
    return 4.9 + 0.184 * _length(legs) + 0.55 * sum(leg.turn for leg in legs)


def _fault(legs: list[Leg], wish: Wish) -> float:
    """How far a loop is from the wish, and from looking designed."""
    lefts = sum(min(1, leg.turn / FULL_LEFT) for leg in legs if leg.bend.radius < 0)
    hairpin = max((leg.turn for leg in legs if 0 < leg.bend.radius * wish.hairpin <= 5), default=0)
    sweeper = max(leg.turn * (abs(leg.bend.radius) >= 7) for leg in legs)
    flat_out = sum(max(0, leg.straight - 4) for leg in legs[1:]) / _length(legs)
    kinks = sum(leg.turn * abs(leg.bend.radius) < 5 for leg in legs)
    crooked = sum(leg.straight * (0.01 < abs(math.sin(2 * leg.heading)) < 0.45) for leg in legs)
    left, top, right, bottom = _box(legs)
    return (
        abs(_moves(legs) - wish.moves)
        + 3 * abs(lefts - wish.lefts)
        + 2 * abs(wish.hairpin) * max(0, HAIRPIN - hairpin)
        + wish.sweeper * max(0, 2 - sweeper)
        + 0.15 * max(0, wish.main_straight - legs[0].straight)
        + 20 * max(0, wish.flat_out - flat_out)
        + _misfit(right - left, wish.width)
        + _misfit(bottom - top, wish.height)
        + 0.06 * crooked
        + 0.5 * kinks
        + 0.5 * abs(len(legs) - wish.bends)
    )


def _misfit(extent: float, wished: float) -> float:
    return max(extent - wished, 0.3 * (0.9 * wished - extent), 0)


def _box(legs: list[Leg]) -> tuple[float, float, float, float]:
    """The centre line's left, top, right and bottom."""
    extremes = [
        leg.at(heading)
        for leg in legs
        for heading in (0, math.pi / 2, math.pi, -math.pi / 2)
        if leg.bend.radius > 0 and (leg.heading - heading + 1e-9) % math.tau <= leg.turn + 2e-9
    ]
    xs, ys = [point.real for point in extremes], [point.imag for point in extremes]
    return min(xs), min(ys), max(xs), max(ys)


def _add(legs: list[Leg], wish: Wish, rng: Random) -> list[Bend]:
    """A new corner, a dent, or both, which makes an infield."""
    bends, at = [leg.bend for leg in legs], rng.randint(2, len(legs))
    leg, reach = legs[at - 1], min(wish.width, wish.height) / 2
    near = leg.at(leg.heading) + cmath.rect(rng.uniform(0, leg.straight), leg.heading)
    for side in rng.choice([(1,), (-1,), (1, -1), (-1, 1)]):
        x, y = near.real + rng.uniform(-reach, reach), near.imag + rng.uniform(-reach, reach)
        bends.insert(at, Bend(x, y, side * rng.choice(wish.radii)))
    return bends


def _weave(legs: list[Leg], wish: Wish, rng: Random) -> list[Bend]:
    """A chicane or esses along a straight."""
    bends, at = [leg.bend for leg in legs], rng.randrange(1, len(legs))
    leg, radius, count = legs[at], min(wish.radii), rng.randint(1, 4)
    forward = cmath.rect(1, leg.heading)
    swing, side = rng.uniform(1.5, 5), rng.choice((1, -1))
    pitch = math.sqrt((2 * radius + 1) ** 2 - (2 * (radius - swing)) ** 2)
    along = rng.uniform(0, leg.straight) - pitch * (count - 1) / 2
    for step in range(count):
        centre = leg.at(leg.heading) + forward * complex(along, side * (radius - swing))
        bends.insert(at + 1 + step, Bend(centre.real, centre.imag, side * radius))
        along, side = along + pitch, -side
    return bends


def _shift(legs: list[Leg], wish: Wish, rng: Random) -> list[Bend]:
    bends, at, reach = [leg.bend for leg in legs], rng.randrange(len(legs)), rng.choice((2, 6))
    x, y, radius, _ = bends[at]
    if rng.random() < 0.4:
        radius = math.copysign(rng.choice(wish.radii), radius)
    bends[at] = Bend(x + rng.uniform(-reach, reach), y + rng.uniform(-reach, reach), radius)
    return bends


def _drop(legs: list[Leg], wish: Wish, rng: Random) -> list[Bend]:
    bends, at = [leg.bend for leg in legs], rng.randint(2, len(legs))
    return bends[:at] + bends[at + rng.randint(1, 2) :]


def _square(legs: list[Leg], wish: Wish, rng: Random) -> list[Bend]:
    """Set a straight true to the paper's lines."""
    bends, at = [leg.bend for leg in legs], rng.randrange(1, len(legs))
    moved, fixed = rng.sample([at, (at + 1) % len(legs)], 2)
    askew = math.remainder(legs[at].heading, math.pi / 2)
    bends[moved] = _swing(bends[moved], complex(bends[fixed].x, bends[fixed].y), -askew)
    return bends


def _restart(legs: list[Leg], wish: Wish, rng: Random) -> list[Bend]:
    """Make another straight the main one."""
    at = rng.randrange(len(legs))
    heading, start = legs[at].heading, legs[at].at(legs[at].heading)
    swung = [_swing(leg.bend, start, -heading) for leg in legs[at:] + legs[:at]]
    return [bend._replace(y=bend.y - start.imag) for bend in swung]


def _swing(bend: Bend, pivot: complex, angle: float) -> Bend:
    centre = pivot + (complex(bend.x, bend.y) - pivot) * cmath.rect(1, angle)
    return bend._replace(x=centre.real, y=centre.imag)


CHANGES = (*[_add] * 4, *[_weave] * 2, *[_shift] * 6, _drop, _square, _restart)
