"""Keeping marks apart where a square is smaller than they are."""

import cmath
from collections.abc import Sequence
from itertools import combinations

from renderers.kit.shapes import Spot

_PASSES = 12


def spread(spots: Sequence[Spot], apart: float, pinned: int = 0) -> list[Spot]:
    """Nudge spots until they are about `apart` from each other. The last `pinned` stay put."""
    places = [complex(*spot) for spot in spots]
    free = len(places) - pinned
    for _ in range(_PASSES):
        settled = True
        for one, other in combinations(range(len(places)), 2):
            gap = places[one] - places[other]
            if one < free and abs(gap) < apart - 1:
                # The slight turn lets a queue fan out sideways, not only lengthen.
                away = gap / abs(gap) * cmath.rect(1, 0.15) if gap else cmath.rect(1, one + other)
                push = away * (apart - abs(gap)) / (2 if other < free else 1)
                places[one] += push
                places[other] -= push * (other < free)
                settled = False
        if settled:
            break
    return [(place.real, place.imag) for place in places]


def beside(spots: Sequence[Spot], reach: float, size: tuple[int, int]) -> list[Spot]:
    """For each spot, a place for its label that is clear of the spots and the other labels."""
    taken = [complex(*spot) for spot in spots]
    for spot in taken[:]:
        around = [spot + cmath.rect(reach, -cmath.pi * eighth / 4) for eighth in range(1, 9)]
        seen = [at for at in around if 20 < at.real < size[0] - 20 and 16 < at.imag < size[1] - 16]
        near = [at for at in taken if abs(at - spot) < 3 * reach]
        taken.append(
            max(
                seen or around,
                key=lambda at: sum(min(abs(at - it), 1.5 * reach) ** 0.5 for it in near),
            )
        )
    return [(place.real, place.imag) for place in taken[len(spots) :]]
