"""Telling ink from paper, whatever the light."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from tracks.trace.raster import Pixels, blur_along, box, disc, mask, without_specks
from tracks.trace.ruling import without_ruling

STROKE, FILL, BROAD_FILL = 25, 220, 500  # the widest that each can be, in pixels
FAINTEST = 3  # out of 255


@dataclass(frozen=True)
class Ink:
    """One opinion on what is drawn."""

    marks: Pixels
    darkness: Pixels  # how much of the paper's light each pixel takes away, out of 255
    level: float  # the darkness from which a pixel counts as marked
    filled: bool  # whether it looks for filled areas, as against strokes


def inks(sheet: Pixels, *, thorough: bool) -> Iterator[Ink]:
    """Opinions on the dark marks. Each costs time, so unless `thorough` only the likeliest come."""
    count = None if thorough else 1
    yield from islice(_fills(sheet, FILL), count)
    yield from islice(_strokes(sheet), count)
    yield from islice(_fills(sheet, BROAD_FILL), 1)


def _fills(sheet: Pixels, widest: int) -> Iterator[Ink]:
    """Dark areas, at a few levels, the likeliest first."""
    darkness = _darkness(sheet, widest, coarseness=3)
    darkness = cv2.subtract(darkness, np.full_like(darkness, np.percentile(darkness[::4], 30)))
    # The closing turns scribbled shading into a fill, and the opening drops lone strokes.
    even = cv2.morphologyEx(darkness, cv2.MORPH_CLOSE, disc(4))
    even = cv2.morphologyEx(even, cv2.MORPH_OPEN, disc(4))
    for ink in _levels(even, (0.45, 0.25, 0.7), filled=True):
        yield replace(ink, darkness=darkness)  # in which a start line still shows


def _strokes(sheet: Pixels) -> Iterator[Ink]:
    """Dark lines, at a few levels, the likeliest first."""
    darkness = _darkness(sheet, STROKE, coarseness=1)
    grain = cv2.medianBlur(darkness[::4, ::4], 21)  # which is coarser in shadow
    darkness = without_ruling(cv2.subtract(darkness, cv2.resize(grain, darkness.shape[::-1])))
    yield from _levels(darkness, (0.3, 0.55), filled=False)
    combed = np.maximum.reduce([blur_along(darkness, angle, 5) for angle in range(0, 180, 20)])
    yield from _levels(combed, (0.25, 0.1), filled=False)


def _darkness(sheet: Pixels, widest: int, coarseness: int) -> Pixels:
    """Compare with the paper nearby. A closing keeps shadows, edges and all, and loses marks."""
    soft = cv2.GaussianBlur(sheet, (0, 0), 0.9)
    coarse = cv2.resize(soft, None, fx=1 / coarseness, fy=1 / coarseness)
    paper = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, box(widest // coarseness | 1))
    paper = cv2.resize(paper, soft.shape[1::-1])
    lost = cv2.divide(cv2.subtract(paper, soft), np.maximum(paper, 60), scale=255)
    return cv2.transform(lost, np.full((1, 3), 1 / 3))


def _levels(darkness: Pixels, shares: tuple[float, ...], *, filled: bool) -> Iterator[Ink]:
    height, width = darkness.shape
    middle = darkness[height // 8 : -height // 8, width // 8 : -width // 8]  # least likely table
    grain, boldest = np.percentile(middle, (25 if filled else 80, 97 if filled else 99.7))
    floor = max(FAINTEST, 2 * grain)
    for level in dict.fromkeys(max(floor, share * boldest) for share in shares):
        marks = without_specks(mask(darkness > level), 8)
        yield Ink(cv2.morphologyEx(marks, cv2.MORPH_CLOSE, disc(2)), darkness, level, filled)
