"""Every colour in a picture. With the blends between them they fit one 256-colour palette."""

import math
from dataclasses import dataclass
from functools import cache

from PIL import ImageColor

# Apart in lightness as well as hue, so that they stay distinct to colour-blind players.
CAR_COLOURS = (
    *("#d93a26", "#0a5ccb", "#f5c400", "#00a67e"),
    *("#62207a", "#f08a24", "#6ec1f5", "#33302e"),
)
GHOST_COLOURS = (
    *("#f0b0a4", "#a3c0e8", "#f7e08a", "#99dac6"),
    *("#c3a8cb", "#f8cb9c", "#b9e0f6", "#b1afaa"),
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
DIAMOND, GOLD, SILVER, BRONZE = "#8ff0e6", "#f5c400", "#d4d9e4", "#dc9a62"
PLACE_COLOURS = {1: GOLD, 2: SILVER, 3: BRONZE}

CLEAR = 255  # the palette entry that a GIF leaves transparent

_LEVELS = 8  # steps of opacity along an edge
_LIGHT_CARS = frozenset(CAR_COLOURS[n] for n in (2, 5, 6))
_BLENDS = (
    (INK, WHITE, 14),
    (SLATE, WHITE, 5),
    (DANGER, WHITE, 6),
    (DANGER, INK, 3),
    (HILL_INK, HILL, 4),
    (OIL, OIL_SHEEN, 2),
    *((INK, light, 5) for light in (GRASS, NEXT, WARNING, BRONZE, DIAMOND)),
    *((car, PAPER, 6) for car in CAR_COLOURS),
    *((car, INK, 4) for car in CAR_COLOURS),
    *((ghost, PAPER, 2) for ghost in GHOST_COLOURS),
)
_SOLIDS = (
    *(INK, SLATE, GREY, MIST, WHITE, PAPER, PAPER_RULE, GRASS, GRASS_RULE, OIL, OIL_SHEEN),
    *(HILL, HILL_RULE, HILL_INK, GATE, GATE_RULE, NEXT, NEXT_RULE, DANGER, WARNING),
    *(DIAMOND, SILVER, BRONZE, *CAR_COLOURS, *GHOST_COLOURS),
)


@dataclass(frozen=True, slots=True)
class Livery:
    """What a car is known by: the number on it, and its colour."""

    number: int
    paint: int  # an index into CAR_COLOURS

    @classmethod
    def numbered(cls, number: int) -> "Livery":
        """Cars 1 to 8 have a colour each, and then the colours come round again."""
        return cls(number, (number - 1) % len(CAR_COLOURS))

    @property
    def colour(self) -> str:
        return CAR_COLOURS[self.paint]

    @property
    def ghost_colour(self) -> str:
        return GHOST_COLOURS[self.paint]

    @property
    def emoji(self) -> str:
        return CAR_EMOJI[self.paint]


BY_SEAT = tuple(Livery.numbered(seat + 1) for seat in range(len(CAR_COLOURS)))


def _mixed(one: str, other: str, part: float) -> tuple[int, ...]:
    """The colour that is `part` of the way from one to the other."""
    channels = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return tuple(round(start + (end - start) * part) for start, end in channels)


INDEX = {colour: index for index, colour in enumerate(_SOLIDS)}
_RGB = (
    *map(ImageColor.getrgb, _SOLIDS),
    *(
        _mixed(one, other, (step + 1) / (steps + 1))
        for one, other, steps in _BLENDS
        for step in range(steps)
    ),
)
PALETTE = b"".join(map(bytes, _RGB)).ljust(768, b"\0")


def lettering(colour: str) -> str:
    """The colour that reads best on a car's."""
    return INK if colour in _LIGHT_CARS else WHITE


@cache
def ramp(colour: str, backdrop: str) -> bytes:
    """For each opacity from 0 to 255, the entry nearest to `colour` laid over `backdrop`."""
    entries = [_nearest(_mixed(backdrop, colour, n / _LEVELS)) for n in range(_LEVELS + 1)]
    return bytes(entries[round(opacity * _LEVELS / 255)] for opacity in range(256))


def _nearest(wanted: tuple[int, ...]) -> int:
    return min(range(len(_RGB)), key=lambda entry: math.dist(_RGB[entry], wanted))


def swapping(colours: dict[str, str]) -> bytes:
    """A look-up table that turns some colours into others."""
    return bytes.maketrans(
        bytes(INDEX[old] for old in colours), bytes(INDEX[new] for new in colours.values())
    )
