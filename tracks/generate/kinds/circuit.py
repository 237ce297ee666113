"""A loop of bends and straights that never crosses or forks. Released seeds depend on all of it."""

from random import Random
from typing import NamedTuple

from tracks.editing.curves import curve
from tracks.generate.choices import Length, Spec, Twist
from tracks.generate.design import Design, lap_along
from tracks.generate.outline import MAIN_STRAIGHT, Wish, outline

APEX_WIDTH = 4.1
TIGHT = 5.5  # the road narrows in bends up to this radius


class Style(NamedTuple):
    """Ranges to draw a `Wish` from."""

    moves: tuple[float, float]
    width: tuple[float, float]
    lefts: tuple[float, float]


STYLES = {
    (Length.SHORT, Twist.GENTLE): Style((19, 21), (23, 28), (0, 0.8)),
    (Length.SHORT, Twist.TWISTY): Style((20, 21.5), (23, 28), (0.5, 1.3)),
    (Length.SHORT, Twist.WILD): Style((20.5, 21.5), (23, 28), (1, 2)),
    (Length.MEDIUM, Twist.GENTLE): Style((25, 30), (33, 43), (0.2, 1)),
    (Length.MEDIUM, Twist.TWISTY): Style((26.5, 30.5), (34, 42), (1, 2.2)),
    (Length.MEDIUM, Twist.WILD): Style((28, 30.5), (33, 39), (2, 3.2)),
    (Length.LONG, Twist.GENTLE): Style((34, 40), (46, 53), (0.8, 1.8)),
    (Length.LONG, Twist.TWISTY): Style((35, 41), (43, 53), (1.8, 2.8)),
    (Length.LONG, Twist.WILD): Style((38, 41), (43, 52), (3, 4.5)),
}
RADII = {
    Twist.GENTLE: (5, 6, 7, 9, 12),
    Twist.TWISTY: (4, 4.5, 5, 6, 8, 10),
    Twist.WILD: (3.9, 4, 4.5, 5, 7),
}


def design(rng: Random, spec: Spec) -> Design:
    wish = _wish(rng, spec.length, spec.twist)
    bends = [
        bend._replace(width=APEX_WIDTH) if abs(bend.radius) <= TIGHT else bend
        for bend in outline(wish, rng)
    ]
    return lap_along(curve(bends), rng, turned=wish.height > wish.width)


def _wish(rng: Random, length: Length, twist: Twist) -> Wish:
    style, size = STYLES[length, twist], rng.random()
    moves, width = (low + (high - low) * size for low, high in (style.moves, style.width))
    lefts = rng.uniform(*style.lefts)
    height = width * rng.uniform(0.54, 0.66)
    if length != Length.SHORT and rng.random() < 0.25:  # the main straight runs down one side
        width, height = height, width
    hairpins = (0, 1, 1, -1, -1) if length == Length.LONG else (0, 1)
    return Wish(
        width=width,
        height=height,
        moves=moves,
        main_straight=max(MAIN_STRAIGHT, width * rng.uniform(0.25, 0.6)),
        flat_out=rng.uniform(0, 0.12) if length == Length.SHORT else 0.2,
        bends=round(rng.uniform(2.6, 4.5) + 1.7 * lefts),
        lefts=lefts,
        radii=RADII[twist],
        hairpin=0 if twist == Twist.GENTLE else rng.choice(hairpins),
        sweeper=rng.random() < 0.6,
    )
