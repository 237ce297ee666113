"""A sprint across a lagoon, round capes and rocks, with a big island to pass on either side."""

import math
from random import Random

import numpy as np

from tracks.generate.choices import Spec
from tracks.generate.design import Design, no_track
from tracks.generate.paper import Paper, Spots

STRAIT = 3.4  # the least room between a rock and any other wall
SMALLEST = 1  # the radius of a rock that shows on a phone


def design(rng: Random, spec: Spec) -> Design:
    """The lagoon's middle is 0."""
    across, down = spec.by_length(21, 23.5) + rng.uniform(-1, 0.5), spec.by_length(13.5, 15)

    def near(x: float, y: float) -> complex:
        return complex(
            across * (x + rng.uniform(-0.05, 0.05)), down * (y + rng.uniform(-0.07, 0.07))
        )

    if rng.random() < 0.5:  # two capes reach in from opposite shores, so that the way is an S
        reach, lean = spec.by_length(0.1, 0.42), rng.uniform(-0.3, 0.1)
        capes = [
            (near(side * (0.41 + lean), side * 1.1), near(side * 0.41, -side * reach))
            for side in (1, -1)
        ]
        ends = [near(side * 0.75, side * rng.uniform(0.25, 0.55)) for side in (-1, 1)]
        island, banks = near(0, 0), [tip for _, tip in capes]
    else:  # one long cape parts the start from the finish, and the island lies in the way back
        tip = near(spec.by_length(0.3, 0.55), -0.3)
        capes = [(near(-1.1, -0.2), tip)]
        ends = [near(rng.uniform(-0.7, -0.5), -0.65), near(-0.75, 0.45)]
        rng.shuffle(ends)
        island = near(0, 0.38)
        banks = [tip, complex(island.real, 1.2 * down)]
    shore = _blob(rng, 0, complex(across, down), squareness=0.62, wobble=0.025)
    paper = Paper(shore, 2)
    paper.fill(shore, paved=True)
    for root, tip in capes:
        along = np.linspace(0, 1, 12)
        bow = 1j * (tip - root) * rng.uniform(-0.08, 0.08) * np.sin(np.pi * along)
        paper.grass(root + (tip - root) * along + bow, 2.2 + 4 * (1 - along) ** 2)
    paper.sprint(ends[0], ends[1])
    size = min(paper.room_at(island) - STRAIT, 4)
    if size < SMALLEST:
        raise no_track()
    paper.fill(_blob(rng, island, size * (1 + 1j)), paved=False)
    rocks = round(spec.by_twist(5, 11))
    for _ in range(100):
        spot = near(rng.uniform(-0.8, 0.8), rng.uniform(-0.75, 0.75))
        if rocks and min(abs(spot - end) for end in ends) > 5.5:
            size = min(paper.room_at(spot) - STRAIT, rng.uniform(1.3, 2.4))
            if size >= SMALLEST:
                paper.fill(_blob(rng, spot, size * (1 + 1j)), paved=False)
                rocks -= 1
    paper.smooth(0.55)
    return paper.design(rng, [[island, bank] for bank in banks])


def _blob(
    rng: Random, middle: complex, half: complex, squareness: float = 1, wobble: float = 0.09
) -> Spots:
    """An uneven oval, which is boxier for a `squareness` under 1."""
    angles = np.linspace(0, math.tau, 120, endpoint=False)
    x, y = (np.sign(wave) * np.abs(wave) ** squareness for wave in (np.cos(angles), np.sin(angles)))
    lobes = (2, 3) if squareness == 1 else (3, 4, 5)
    swell = 1 + wobble * sum(np.sin(n * angles + rng.uniform(0, math.tau)) - 0.4 for n in lobes)
    return np.asarray(middle + swell * (x * half.real + 1j * y * half.imag), np.complex128)
