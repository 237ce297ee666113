"""A sheet to draw a track on. A spot is a complex number: x + yj squares, with y downwards."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import product
from random import Random

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tracks.editing.curves import Bend, curve, widen
from tracks.generate.design import Design, no_track
from tracks.geometry import Road
from tracks.marks import bare_rows, marked
from tracks.polyline import Floats
from tracks.track import FINISH, START, build_track
from tracks.track import SMOOTH_SAMPLES as SAMPLES

Spots = Sequence[complex] | NDArray[np.complex128]
Bitmap = NDArray[np.uint8]

WIDEST, TALLEST = 52, 34  # squares: the whole route of a larger sheet cannot be read on a phone
_MARGIN = 2  # squares of grass round the road while it is drawn, of which one is kept
_MIRROR_X, _MIRROR_Y = str.maketrans("<>LR", "><RL"), str.maketrans("^vUD", "v^DU")


def rounded(corners: Sequence[complex], radius: float, *, closed: bool = False) -> Spots:
    """The line through some corners, each rounded to `radius` or as near as its sides allow."""
    bends = []
    for index, at in enumerate(corners):
        if not closed and index in (0, len(corners) - 1):
            bends.append(Bend(at.real, at.imag, 0))
            continue
        before, after = at - corners[index - 1], corners[(index + 1) % len(corners)] - at
        turn = cmath.phase(after / before)
        if abs(turn) > 0.01:
            lead = min(radius * math.tan(abs(turn) / 2), 0.49 * abs(before), 0.49 * abs(after))
            signed = lead / math.tan(turn / 2)
            centre = at + before / abs(before) * complex(-lead, signed)
            bends.append(Bend(centre.real, centre.imag, signed))
    return as_spots(curve(bends, closed=closed).points)


def as_spots(points: Floats) -> NDArray[np.complex128]:
    return np.asarray(points[:, 0] + 1j * points[:, 1], np.complex128)


def fits(spots: Spots, reach: float) -> bool:
    """Whether a road that reaches so far beyond its spots leaves the sheet within the limits."""
    across, down = np.ptp(_points(spots), axis=0) + 2 * reach + 3
    return bool(across <= WIDEST and down <= TALLEST)


class Paper:
    """All grass until it is paved."""

    def __init__(self, spots: Spots, reach: float) -> None:
        """With room for a road that reaches so far beyond some spots."""
        points = _points(spots)
        self._corner = np.floor(points.min(axis=0) - reach - _MARGIN)
        across, down = np.ceil(points.max(axis=0) + reach + _MARGIN - self._corner) + 1
        self._size = int(across), int(down)
        self._road: Bitmap = np.zeros((int(down) * SAMPLES, int(across) * SAMPLES), np.uint8)
        self._marks: dict[complex, str] = {}

    def pave(self, line: Spots, width: ArrayLike) -> None:
        self._road |= self._stroke(line, width)

    def grass(self, line: Spots, width: ArrayLike) -> None:
        self._road &= ~self._stroke(line, width)

    def fill(self, outline: Spots, *, paved: bool) -> None:
        samples = (_points(outline) - self._corner) * SAMPLES + SAMPLES // 2
        cv2.fillPoly(self._road, [samples.round().astype(np.int32)], (255 * paved,))

    def smooth(self, blur: float) -> None:
        """Round off every corner of the walls, over about so many squares."""
        blurred = cv2.GaussianBlur(self._road, (0, 0), blur * SAMPLES)
        self._road = (blurred > 127).astype(np.uint8) * np.uint8(255)

    def room_at(self, spot: complex) -> float:
        """How far a spot is from the nearest wall, to a third of a square."""
        x, y = (_points([spot])[0] - self._corner) * SAMPLES + SAMPLES // 2
        down, across = np.nonzero(self._road[::5, ::5] == 0)
        return float(np.hypot(5 * across - x, 5 * down - y).min()) / SAMPLES

    def mark(self, squares: Iterable[complex], square: str) -> None:
        """Only those that turn out to have road in them are marked."""
        self._marks |= dict.fromkeys(squares, square)

    def sprint(self, start: complex, finish: complex, pad: float = 3.6) -> None:
        """Nine start points and a chequered square, each in a round place of radius `pad`."""
        for spot, square, reach in (start, START, 1), (finish, FINISH, 2):
            middle, span = complex(round(spot.real), round(spot.imag)), range(-reach, reach + 1)
            self.pave([middle], 2 * pad)
            self.mark((middle + complex(x, y) for x, y in product(span, span)), square)

    def design(self, rng: Random, barriers: Iterable[Spots] = ()) -> Design:
        """The track, trimmed and mirrored at random. Each barrier closes one of two ways."""
        across, down = self._size
        has_road = self._road.reshape(down, SAMPLES, across, SAMPLES).max(axis=(1, 3))
        ys, xs = np.nonzero(has_road)
        left, top, right, bottom = xs.min() - 1, ys.min() - 1, xs.max() + 2, ys.max() + 2
        if right - left > WIDEST or bottom - top > TALLEST:
            raise no_track()
        by_x, by_y = rng.choice((1, -1)), rng.choice((1, -1))

        def as_road(bitmap: Bitmap) -> Road:
            kept = bitmap[top * SAMPLES : bottom * SAMPLES, left * SAMPLES : right * SAMPLES]
            return Road(SAMPLES, (kept.shape[1], kept.shape[0]), kept[::by_y, ::by_x].tobytes())

        marks = {}
        for spot, square in self._marks.items():
            x, y = int(spot.real - self._corner[0]), int(spot.imag - self._corner[1])
            if has_road[y, x]:
                x, square = (
                    (x - left, square) if by_x > 0 else (right - 1 - x, square.translate(_MIRROR_X))
                )
                y, square = (
                    (y - top, square) if by_y > 0 else (bottom - 1 - y, square.translate(_MIRROR_Y))
                )
                marks[int(x), int(y)] = square
        road = as_road(self._road)
        ways = tuple(as_road(self._road & ~self._stroke(barrier, 1)) for barrier in barriers)
        return Design(build_track(marked(bare_rows(road), marks), road), ways)

    def _stroke(self, line: Spots, width: ArrayLike) -> Bitmap:
        road = widen(_points(line) - self._corner, width, self._size, closed=False)
        return np.frombuffer(road.pixels, np.uint8).reshape(self._road.shape)


def _points(spots: Spots) -> Floats:
    return np.column_stack([np.real(spots), np.imag(spots)])
