"""A sprint down a wide slope and back, round posts that stand out from each side in turn."""

import cmath
from random import Random

from tracks.generate.choices import Spec
from tracks.generate.design import Design
from tracks.generate.paper import Paper

WIDTH = 11.0
BEND = WIDTH / 2 + 0.9  # the radius of the turn at the far end
RUN = 5  # squares between an end and the nearest post


def design(rng: Random, spec: Spec) -> Design:
    """The turn is round 0, and the two legs run west from it."""
    posts = round(spec.by_length(4.2, 6.2) + rng.uniform(-0.7, 0.7))
    first = (posts + rng.randrange(2)) // 2
    pitch = rng.uniform(7, 7.4) if posts > 6 else rng.uniform(8, 11)
    splay = rng.choice((0, rng.uniform(0.04, 0.1)))
    paper = Paper([-42 - 12j, 7 + 12j], WIDTH / 2)
    paper.pave([cmath.rect(BEND, step / 10) for step in range(-16, 17)], WIDTH)
    ends, fences = [], [[-2 + 0j, complex(rng.uniform(3.5, 5.5))]]
    for side, count in (-1, first), (1, posts - first):
        west, outward = -cmath.rect(1, -side * splay), side * 1j * cmath.rect(1, -side * splay)
        lean, nearest, turn = rng.uniform(-1.5, 1.5), rng.uniform(1.5, 3), rng.choice((1, -1))
        ends.append(outward * BEND + west * (nearest + pitch * (count - 1) + RUN))
        paper.pave([outward * BEND, ends[-1]], WIDTH)
        for post in range(count):
            middle = outward * BEND + west * (nearest + pitch * post)
            wall = outward * turn * (-1) ** post
            beyond = spec.by_twist(0.2, 0.8) + rng.uniform(-0.3, 0.3)
            fences.append([middle + wall * (WIDTH / 2 + 0.3) + west * lean, middle - wall * beyond])
    for fence in fences:
        paper.grass(fence, 1.3)
        paper.grass(fence[1:], 2.3)
    paper.sprint(ends[0], ends[1])
    paper.smooth(0.4)
    return paper.design(rng)
