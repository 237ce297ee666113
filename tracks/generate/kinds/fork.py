"""A sprint whose road divides: a wide sweep round an island, or a narrow wriggle beside it."""

import cmath
from itertools import chain, pairwise
from random import Random

import numpy as np

from tracks.generate.choices import Spec
from tracks.generate.design import Design, no_track
from tracks.generate.paper import Paper, Spots, fits, rounded

WIDE, NARROW = 5.0, 3.7
TRIES = 400
APART = 8.5  # between the centres of two stretches, which leaves a wall that shows on a phone


def design(rng: Random, spec: Spec) -> Design:
    before, sweep, wriggle, after = _corners(rng, spec)
    wide = rounded([*before, *sweep, *after], 8)
    # The wriggle leaves from the middle of the wide road, wherever rounding has put that.
    split, join = (min(wide, key=lambda spot: abs(spot - at)) for at in (before[-1], after[0]))
    narrow = rounded([split, *wriggle, join], 3.5)
    paper = Paper([*wide, *narrow], 4)
    paper.pave(wide, WIDE)
    paper.pave(narrow, NARROW)
    paper.sprint(before[0], after[-1])
    paper.smooth(0.7)
    top = min(wide, key=lambda spot: abs(spot - sum(sweep) / 2))
    across = 1j * (join - split) / abs(join - split)
    middles = top, narrow[len(narrow) // 2]
    return paper.design(rng, [[at - 4 * across, at + 4 * across] for at in middles])


def _corners(rng: Random, spec: Spec) -> list[list[complex]]:
    """Of the road before the fork, of each way, and of the road after it."""
    tails = spec.by_length(36, 58) + rng.uniform(-3, 3)
    for attempt in range(TRIES):
        span = rng.uniform(22, 30)
        rise, swing = rng.uniform(10, 13.5), spec.by_twist(5, 6.5) + rng.uniform(-0.5, 1)
        sweep = [complex(span * at, -rise * rng.uniform(0.8, 1.1)) for at in (0.25, 0.75)]
        dips = rng.choice([(1, 0, 1), (1, 0, 1), (0, 1, 0), (1, -0.3), (-0.3, 1)])
        wriggle = [
            complex(span * (1 + index) / (1 + len(dips)) + rng.uniform(-1, 1), swing * dip - 0.5)
            for index, dip in enumerate(dips)
        ]
        # Shorter tails are easier to find room for.
        length, share = tails * (1 - attempt / TRIES / 2), rng.uniform(0.35, 0.65)
        before = _tail(rng, 0, -sweep[0], length * share)[::-1]
        after = _tail(rng, span, span - sweep[-1], length * (1 - share))
        if not (
            _apart(before[:-1], [*sweep, *after], [*wriggle, after[0]])
            and _apart(after[1:], [*before, *sweep], [before[-1], *wriggle])
        ):
            continue
        for _ in range(6):
            turn = cmath.rect(1, rng.uniform(-1.6, 1.6))
            parts = [[turn * at for at in part] for part in (before, sweep, wriggle, after)]
            # Rounding draws the corners in, but the ends have round places about them.
            pads = [
                end + 2.3 * 1j**side for end in (parts[0][0], parts[3][-1]) for side in range(4)
            ]
            if fits([*chain(*parts), *pads], 1.5):
                return parts
    raise no_track()


def _tail(rng: Random, at: complex, towards: complex, length: float) -> list[complex]:
    """A road of a bend or two, which sets off roughly towards somewhere."""
    corners, heading = [at], cmath.phase(towards) + rng.uniform(-0.7, 0.7)
    legs, side = max(round(length / 11), 1), rng.choice((1, -1))
    for _ in range(legs):
        corners.append(corners[-1] + cmath.rect(length / legs, heading))
        heading += side * rng.uniform(0.9, 1.7)
    return corners


def _apart(tail: Spots, *others: Spots) -> bool:
    def along(corners: Spots) -> list[complex]:
        steps = [a + (b - a) * step / 4 for a, b in pairwise(corners) for step in range(4)]
        return [*steps, corners[-1]]

    return all(np.abs(np.subtract.outer(along(tail), along(it))).min() >= APART for it in others)
