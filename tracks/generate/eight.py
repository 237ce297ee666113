"""The centre line of a short figure of eight: a loop to the right, then one to the left."""

import cmath
from random import Random

from tracks.editing.curves import ROAD_WIDTH, Bend, Curve, curve

ISLAND = 1.5  # the least radius of the grass inside a loop


def eight(rng: Random) -> Curve:
    """One loop is round. The other is round too, or has a straight between two bends."""
    tightest = ROAD_WIDTH / 2 + ISLAND
    small, large = tightest + rng.uniform(0, 0.8), tightest + rng.uniform(0, 3)
    # The crossing is at (0, 0), and is about square when a centre is 1.4 radii from it.
    reach = rng.uniform(1.25, 1.6)
    centres = [(-reach * small + 0j, -small), (reach * large + 0j, large)]
    if rng.random() < 0.6:
        spread = rng.uniform(1, 3.5)
        far = reach * tightest + spread
        upper, lower = (complex(far + rng.uniform(-1, 2), side * spread) for side in (-1, 1))
        centres[1:] = [(upper, tightest), (lower, tightest)]
    tilt = cmath.rect(1, rng.choice((0, rng.uniform(-0.5, 0.5))))
    return curve([Bend((at * tilt).real, (at * tilt).imag, radius) for at, radius in centres])
