"""Smooth roads. A centre line runs round its bends as a belt runs round pulleys.

That gives true straights and even curves from very few numbers: a hairpin is one bend.
Everything here is in squares, with grid points on whole numbers.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tracks.geometry import Road
from tracks.polyline import Floats, eased, length, resample
from tracks.track import SMOOTH_SAMPLES

STEP = 0.25  # between the points of a centre line
ROAD_WIDTH = 5.25
EASING = 1.0  # over about this far, a straight eases into a bend
TAPER = 2.5  # and over this far the road narrows


class Bend(NamedTuple):
    """A circle for the centre line to go round. An open line's ends are bends of radius 0."""

    x: float
    y: float
    radius: float  # positive turns right, negative left
    width: float | None = None  # of the road at the apex, where it differs from the straights


class Curve(NamedTuple):
    """A centre line as points about `STEP` apart, and the road's width at each."""

    points: Floats
    widths: Floats


def leaving_angles(bends: Sequence[Bend], *, closed: bool = True) -> list[float]:
    """The direction of the straight that leaves each bend, clockwise from east."""
    found = []
    for bend, then in pairwise([*bends, bends[0]] if closed else bends):
        dx, dy, grow = then.x - bend.x, then.y - bend.y, then.radius - bend.radius
        if abs(grow) >= math.hypot(dx, dy):
            raise ValueError(
                f"The bends at ({bend.x:g}, {bend.y:g}) and ({then.x:g}, {then.y:g}) leave no "
                "room for a straight between them: move them apart or make one smaller."
            )
        found.append(math.atan2(dy, dx) - math.asin(grow / math.hypot(dx, dy)))
    return found


def curve(bends: Sequence[Bend], width: float = ROAD_WIDTH, *, closed: bool = True) -> Curve:
    """The centre line round `bends`, in their order, of a road `width` wide on its straights."""
    leaving = leaving_angles(bends, closed=closed)
    around = [leaving[-1], *leaving] if closed else [leaving[0], *leaving, leaving[-1]]
    arcs = []
    for bend, (enter, leave) in zip(bends, pairwise(around), strict=True):
        side = math.copysign(1, bend.radius)
        turn = side * ((side * (leave - enter)) % math.tau)
        share = np.linspace(0, 1, 25)
        heading = enter + turn * share
        pinch = ((bend.width or width) - width) * np.sin(np.pi * share)
        x, y = bend.x + bend.radius * np.sin(heading), bend.y - bend.radius * np.cos(heading)
        arcs.append(np.column_stack([x, y, width + pinch]))
    line = _finely(np.vstack(arcs), closed)
    points = eased(line[:, :2], EASING / STEP, closed=closed)
    return Curve(points, eased(line[:, 2:], TAPER / STEP, closed=closed)[:, 0])


def widen(
    centre: ArrayLike,
    width: ArrayLike = ROAD_WIDTH,
    size: tuple[int, int] | None = None,
    *,
    closed: bool = True,
) -> Road:
    """The road along a line of (x, y) points, with one width or one for each point.

    The sheet is `size` squares, or else ends a square or two beyond the road.
    """
    points = np.asarray(centre, dtype=float)
    radii = np.broadcast_to(np.asarray(width, dtype=float) / 2, len(points))
    columns, rows = size or np.ceil((points + radii[:, None]).max(axis=0) + 1.5).astype(int)
    road = np.zeros((rows * SMOOTH_SAMPLES, columns * SMOOTH_SAMPLES), dtype=bool)
    discs = _finely(np.column_stack([points, radii]), closed) * SMOOTH_SAMPLES
    discs[:, :2] += SMOOTH_SAMPLES // 2
    # Sixteenths are exact in binary, so a last-digit difference in a sine moves no wall.
    for x, y, radius in (np.round(discs * 16) / 16).tolist():
        left, top = max(0, int(x - radius)), max(0, int(y - radius))
        window = road[top : max(0, int(y + radius) + 1), left : max(0, int(x + radius) + 1)]
        across, down = np.arange(window.shape[1]) + left - x, np.arange(window.shape[0]) + top - y
        window |= across**2 < radius**2 - down[:, None] ** 2
    return Road(SMOOTH_SAMPLES, (road.shape[1], road.shape[0]), (road * np.uint8(255)).tobytes())


def _finely(rows: Floats, closed: bool) -> Floats:
    """Released seeds and the library's files depend on this very number of spots."""
    return resample(rows, round(length(rows, closed=closed) / STEP) + 1, closed=closed)
