"""Stencils of plain shapes, each `size` pixels across. Corners are given from -1 to 1."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from renderers.canvas import Spot, Stencil, kept, stencil

_FINE = 4  # drawn this much larger, then reduced


@kept(4)
def rounded(width: int, height: int, radius: float) -> Stencil:
    image = Image.new("L", (width * _FINE, height * _FINE))
    corners = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(corners, radius * _FINE, 255)
    return stencil(image.reduce(_FINE))


def disc(size: int) -> Stencil:
    return rounded(size, size, size / 2)


@kept(4)
def polygon(size: int, corners: Sequence[Spot], towards: Spot = (1, 0)) -> Stencil:
    """A shape that faces right, turned to face `towards`."""
    image = Image.new("L", (size * _FINE, size * _FINE))
    turn = complex(*towards) / math.hypot(*towards)
    placed = [(complex(*corner) * turn + 1 + 1j) * image.width / 2 for corner in corners]
    ImageDraw.Draw(image).polygon([(at.real - 0.5, at.imag - 0.5) for at in placed], 255)
    return stencil(image.reduce(_FINE))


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
BURST = _star(10, 0.74)
STAR = _star(5, 0.48)
CROSS = _mirrored((0.3, 0), (0.9, 0.6), (0.6, 0.9), (0, 0.3), (-0.6, 0.9), (-0.9, 0.6), (-0.3, 0))
_SWELL = tuple((n / 8, 0.25 * math.sin(n * math.pi / 8)) for n in range(-8, 9))
WAVE = (*((x, y - 0.14) for x, y in _SWELL), *((x, y + 0.14) for x, y in reversed(_SWELL)))
