"""A circuit with a lane that cuts off its far bend, and that is oiled or uphill all the way."""

from itertools import product
from random import Random

from tracks.generate.choices import Hazards, Spec
from tracks.generate.design import Design
from tracks.generate.paper import Paper, rounded
from tracks.track import OIL

WIDTH, LANE = 5.25, 3.0
UPHILL = "D"
SURFACES = {Hazards.OIL: OIL, Hazards.HILL: UPHILL}


def design(rng: Random, spec: Spec) -> Design:
    """The lap runs clockwise, and the lane runs down x = 0 from the straight along y = 0."""
    surface = SURFACES.get(spec.hazards, rng.choice((OIL, UPHILL)))
    depth = rng.randint(18, 22) + 2 * (surface == UPHILL)  # a hill costs less than oil does
    back, nose = -spec.by_length(15, 29) - rng.uniform(0, 3), rng.uniform(7.5, 9)
    lean = rng.uniform(-1.5, 1.5)
    bend = [complex(nose + lean), complex(nose - lean, depth)]
    line = rounded([*bend, *_way_home(rng, spec, back, depth)], rng.uniform(6, 9), closed=True)
    paper = Paper(line, WIDTH / 2)
    paper.pave([*line, line[0]], WIDTH)
    paper.pave([0, depth * 1j], LANE + 0.1)
    paper.smooth(0.6)
    lane = product(range(-2, 3), range(3, depth - 2))
    paper.mark((complex(x, y) for x, y in lane), surface)
    start = rng.randint(-8, -6)
    paper.mark((complex(start, y) for y in range(-2, 3)), ">")
    middle = depth / 2 * 1j
    return paper.design(rng, [[middle - 3, middle + 3], [middle + 3, middle + nose + 4]])


def _way_home(rng: Random, spec: Spec, back: float, depth: int) -> list[complex]:
    """The corners west of the lane, as far back as x = `back`."""
    spare = 25 - depth  # what the sheet has left
    shapes = [
        [complex(-7, depth), complex(back - 6)],  # a wedge
        [complex(-8, depth), complex(back - 3, depth * rng.uniform(0.5, 0.7)), complex(back + 2)],
        [complex(back + rng.uniform(-2, 6), depth), complex(back)],
    ]
    if back < -23 and rng.random() < spec.by_twist(0.3, 1):
        waist = complex(back * 0.45, depth - rng.uniform(7, 9))
        shapes = [
            [complex(-6, depth), waist, complex(back, depth + spare), complex(back)],
            [complex(-8, depth), complex(back, depth + spare), complex(back + 5)],
            [complex(back * 0.6, depth), complex(back - 4, -spare - 1), complex(back * 0.55)],
        ]
    return rng.choice(shapes)
