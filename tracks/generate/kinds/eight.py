"""A figure of eight: a loop to the right, then one to the left."""

import cmath
from random import Random

from tracks.editing.curves import ROAD_WIDTH, Bend, curve
from tracks.generate.choices import Spec
from tracks.generate.design import Design, lap_along

TIGHTEST = ROAD_WIDTH / 2 + 1.5  # which leaves some grass inside a loop


def design(rng: Random, spec: Spec) -> Design:
    tilt = cmath.rect(1, rng.choice((0, rng.uniform(-0.4, 0.4))))
    size, share = spec.by_length(1, 9), rng.uniform(0.1, 0.5)
    bends = [
        Bend((side * tilt * at).real, (side * tilt * at).imag, side * radius)
        for side, growth in ((-1, size * share), (1, size * (1 - share)))
        for at, radius in _loop(rng, spec, growth)[::side]
    ]
    return lap_along(curve(bends), rng)


def _loop(rng: Random, spec: Spec, growth: float) -> list[tuple[complex, float]]:
    """The circles of a loop east of a crossing at 0: one round one, or two tight corners."""
    # The crossing is about square when a centre is 1.4 radii from it.
    reach = rng.uniform(1.3, 1.7)
    if growth < 1.5 or rng.random() > spec.by_twist(0.3, 1):
        radius = TIGHTEST + min(growth * 0.6, 4)
        return [(complex(reach * radius + growth / 3), radius)]
    spread = min(growth * rng.uniform(0.6, 0.9), 6)
    far = reach * TIGHTEST + growth
    return [(complex(far + rng.uniform(-1, 2), side * spread), TIGHTEST) for side in (-1, 1)]
