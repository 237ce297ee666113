"""The centre line of a short sprint: a few bends, strung together at random."""

import cmath
import math
from random import Random

import numpy as np

from tracks.editing.curves import Bend, Curve, curve
from tracks.generate.outline import APART
from tracks.polyline import evenly

LENGTH = (52, 72)  # squares
BOX = (44, 30)  # the most that the line may span
RADII = (4, 4.5, 5, 6, 8)
TURNS = (60, 90, 90, 120, 135, 180)  # degrees


def sprint(rng: Random) -> Curve:
    """A road that turns both ways and keeps clear of itself."""
    while True:
        line = curve(_bends(rng), closed=False)
        spots = evenly(line.points, closed=False)
        long, short = sorted(np.ptp(spots, axis=0), reverse=True)
        along = np.abs(np.arange(len(spots))[:, None] - np.arange(len(spots)))
        apart = np.linalg.norm(spots[:, None] - spots, axis=2)
        if (
            LENGTH[0] <= len(spots) <= LENGTH[1]
            and long <= BOX[0]
            and short <= BOX[1]
            and apart[along > APART * math.pi / 2].min() >= APART
        ):
            return line


def _bends(rng: Random) -> list[Bend]:
    """From a level start, so that the grid is square to the road."""
    sides = rng.choice([(1, -1), (1, -1), (1, -1, 1), (1, 1, -1), (1, -1, -1), (1, -1, -1, 1)])
    bends, at, forward = [Bend(0, 0, 0)], complex(rng.uniform(7, 16)), 1 + 0j
    for side in sides:
        radius = side * rng.choice(RADII)
        centre = at + 1j * forward * radius
        bends.append(Bend(centre.real, centre.imag, radius))
        forward *= cmath.rect(1, side * math.radians(rng.choice(TURNS)))
        at = centre - 1j * forward * radius + forward * rng.uniform(1, 12)
    at += 5 * forward  # room for the finish
    return [*bends, Bend(at.real, at.imag, 0)]
