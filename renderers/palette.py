"""Every colour in a picture. With the blends between them they fit one 256-colour palette."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

Pixels = NDArray[np.uint8]

# Apart in lightness as well as hue, so that they stay distinct to colour-blind players.
CAR_COLOURS = (
    *("#d93a26", "#0a5ccb", "#f5c400", "#00a67e"),
    *("#62207a", "#f08a24", "#6ec1f5", "#33302e"),
)
CAR_EMOJI = ("🔴", "🔵", "🟡", "🟢", "🟣", "🟠", "🟦", "⚫")

INK, SLATE, GREY, MIST, WHITE = "#1f2740", "#333e5e", "#7b8499", "#bcc5d9", "#ffffff"
PAPER, PAPER_RULE = "#fffdf6", "#d3dfee"
GRASS, GRASS_RULE = "#cfe2c3", "#bad2b5"
OIL, OIL_SHEEN = "#8d86a8", "#c4bddb"
HILL, HILL_RULE, HILL_INK = "#f6dcae", "#e6c896", "#a8702a"
GATE, GATE_RULE = "#deedfa", "#c2d8ef"
NEXT, NEXT_RULE = "#fff08c", "#e8d675"
DANGER, WARNING = "#c2121f", "#ffa79c"
GOLD, SILVER, BRONZE = "#f5c400", "#d4d9e4", "#dc9a62"

LEVELS = 8  # steps of opacity along an edge
CLEAR = 255  # the palette entry that a GIF leaves transparent

_LIGHT_CARS = frozenset(CAR_COLOURS[seat] for seat in (2, 5, 6))
_GROUNDS = (GRASS, OIL, HILL, GATE, NEXT)
_BLENDS = (
    (INK, WHITE, 14),
    (SLATE, WHITE, 5),
    (DANGER, WHITE, 6),
    (DANGER, GRASS, 3),
    (HILL_INK, HILL, 4),
    (OIL, OIL_SHEEN, 2),
    (BRONZE, INK, 3),
    (GRASS, PAPER, 1),
    *((INK, ground, 5) for ground in _GROUNDS),
    *((car, PAPER, 6) for car in CAR_COLOURS),
    *((car, GRASS, 4) for car in CAR_COLOURS),
    *((car, INK, 4) for car in CAR_COLOURS),
    *((car, ground, 2) for car in CAR_COLOURS for ground in (HILL, OIL)),
)
_SOLIDS = (
    *(INK, SLATE, GREY, MIST, WHITE, PAPER, PAPER_RULE, GRASS_RULE, OIL_SHEEN, HILL_INK),
    *(HILL_RULE, GATE_RULE, NEXT_RULE, DANGER, WARNING, SILVER, BRONZE, *_GROUNDS, *CAR_COLOURS),
)
INDEX = {colour: index for index, colour in enumerate(_SOLIDS)}
_RGB = np.vstack(
    [
        [ImageColor.getrgb(colour) for colour in _SOLIDS],
        *(
            np.linspace(ImageColor.getrgb(one), ImageColor.getrgb(other), steps + 2)[1:-1]
            for one, other, steps in _BLENDS
        ),
    ]
).round()
PALETTE = _RGB.astype(np.uint8).tobytes().ljust(768, b"\0")


def lettering(colour: str) -> str:
    """The colour that reads best on a car's."""
    return INK if colour in _LIGHT_CARS else WHITE


@cache
def blends(colour: str) -> Pixels:
    """At `256 * opacity + entry`: the entry nearest to `colour` laid over that one."""
    table = np.zeros((LEVELS + 1, 256), np.uint8)
    table[0], table[LEVELS] = np.arange(256), INDEX[colour]
    channels = _RGB.T.astype(np.float32)
    for level in range(1, LEVELS):
        mixed = channels + (channels[:, [INDEX[colour]]] - channels) * (level / LEVELS)
        errors = sum((want[:, None] - has) ** 2 for want, has in zip(mixed, channels, strict=True))
        table[level, : len(_RGB)] = np.argmin(errors, axis=1)
    return table.ravel()
