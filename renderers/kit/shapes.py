"""Plain shapes, with sizes in pixels.

Each is a value, by which its sprite is looked up. The common ones are tuples, which is quickest;
so no two kinds of those may have fields of the same types.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from PIL import Image, ImageDraw

Spot = tuple[float, float]

_FINE = 4  # shapes are drawn this much larger, then reduced


class Shape(Protocol):
    def coverage(self) -> Image.Image:
        """How much of each pixel it covers, from 0 to 255."""


@dataclass(frozen=True, slots=True)
class Rectangle:
    width: int
    height: int

    def coverage(self) -> Image.Image:
        return Image.new("L", (self.width, self.height), 255)


class Rounded(NamedTuple):
    width: int
    height: int
    radius: float

    def coverage(self) -> Image.Image:
        image = Image.new("L", (self.width * _FINE, self.height * _FINE))
        corners = (0, 0, image.width - 1, image.height - 1)
        ImageDraw.Draw(image).rounded_rectangle(corners, self.radius * _FINE, 255)
        return image.reduce(_FINE)


def disc(size: int) -> Rounded:
    return Rounded(size, size, size / 2)


class Polygon(NamedTuple):
    """A shape that faces right, with corners from -1 to 1, turned to face `towards`."""

    size: int
    corners: tuple[Spot, ...]
    towards: Spot = (1, 0)

    def coverage(self) -> Image.Image:
        image = Image.new("L", (self.size * _FINE, self.size * _FINE))
        turn = complex(*self.towards) / math.hypot(*self.towards)
        placed = [(complex(*corner) * turn + 1 + 1j) * image.width / 2 for corner in self.corners]
        ImageDraw.Draw(image).polygon([(at.real - 0.5, at.imag - 0.5) for at in placed], 255)
        return image.reduce(_FINE)


@dataclass(frozen=True, slots=True)
class Chequers:
    """Every other square of a rectangle."""

    width: int
    height: int
    side: int

    def coverage(self) -> Image.Image:
        across, down = self.width // self.side + 1, self.height // self.side + 1
        squares = bytes((x + y) % 2 * 255 for y in range(down) for x in range(across))
        size = across * self.side, down * self.side
        board = Image.frombytes("L", (across, down), squares).resize(size, Image.Resampling.NEAREST)
        return board.crop((0, 0, self.width, self.height))


def _mirrored(*half: Spot) -> tuple[Spot, ...]:
    return (*half, *((x, -y) for x, y in reversed(half)))


def _star(points: int, inner: float) -> tuple[Spot, ...]:
    radii = enumerate((1, inner) * points)
    return tuple(
        (r * math.sin(n * math.pi / points), -r * math.cos(n * math.pi / points)) for n, r in radii
    )


ARROW = _mirrored((1, 0), (0.05, 0.78), (0.05, 0.23), (-0.9, 0.23))
POINTER = _mirrored((1, 0), (0.45, 0.45))
CHEVRON = _mirrored((0.6, 0), (-0.15, 0.85), (-0.5, 0.6), (0.05, 0))
DIAMOND = _star(2, 1)
TRIANGLE = ((-0.1, -1), (0.1, -1), (1, 0.5), (0.9, 0.66), (-0.9, 0.66), (-1, 0.5))
BURST = _star(10, 0.74)
STAR = _star(5, 0.48)
_CUP_SIDE = (
    *((0.55, -0.92), (0.55, -0.76)),
    *(
        (0.55, -0.6),
        (0.82, -0.6),
        (0.79, -0.38),
        (0.66, -0.18),
        (0.48, -0.09),
        (0.55, -0.4),
    ),  # hole
    *((0.55, -0.76), (0.99, -0.76), (0.95, -0.33), (0.76, -0.04), (0.4, 0.1), (0.12, 0.32)),
    *((0.12, 0.6), (0.46, 0.7), (0.46, 0.94)),
)
CUP = (*_CUP_SIDE, *((-x, y) for x, y in reversed(_CUP_SIDE)))
CROSS = _mirrored((0.3, 0), (0.9, 0.6), (0.6, 0.9), (0, 0.3), (-0.6, 0.9), (-0.9, 0.6), (-0.3, 0))
_SWELL = tuple((n / 8, 0.25 * math.sin(n * math.pi / 8)) for n in range(-8, 9))
WAVE = (*((x, y - 0.14) for x, y in _SWELL), *((x, y + 0.14) for x, y in reversed(_SWELL)))
