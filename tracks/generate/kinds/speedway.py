"""A fast circuit: straights as long as the sheet allows, which end in tight corners."""

from random import Random

from tracks.editing.curves import Bend, curve
from tracks.generate.choices import Spec
from tracks.generate.design import Design
from tracks.generate.paper import Paper, as_spots

WIDTH = 5.9
TIGHT = 4.2


def design(rng: Random, spec: Spec) -> Design:
    """The main straight runs east along y = 0, into a hairpin."""
    far = rng.uniform(41.5, 43)
    depth = spec.by_length(11, 21) + rng.uniform(-1.5, 3)
    hairpin = Bend(far - TIGHT, TIGHT, TIGHT)
    if depth < 14:  # a wedge
        way_back = [Bend(depth / 2, depth / 2, depth / 2)]
    else:
        radius = rng.uniform(TIGHT, spec.by_twist(7, 4.5))
        corner = Bend(rng.uniform(radius, 0.6 * far), depth - radius, radius)
        way_back = [corner, Bend(TIGHT, TIGHT, TIGHT)]
        if corner.x < 11 and rng.random() < spec.by_twist(0, 1):  # an L, with a kink to brake for
            way_back.insert(0, Bend(corner.x + radius + rng.uniform(9, 13), 17, -8))
    line = as_spots(curve([hairpin, *way_back]).points)
    paper = Paper(line, WIDTH / 2)
    paper.pave([*line, line[0]], WIDTH)
    start = round(rng.choice((way_back[-1].x + rng.uniform(2, 5), far - rng.uniform(11, 18))))
    paper.mark((complex(start, y) for y in range(-2, 3)), rng.choice("<>"))
    return paper.design(rng)
