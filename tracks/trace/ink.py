"""Telling ink from paper, whatever the light."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from tracks.trace.raster import Pixels, box, disc, mask, without_specks
from tracks.trace.ruling import without_ruling

STROKE, FILL = 25, 221  # the widest that each can be, in pixels
FAINTEST = 6  # out of 255


@dataclass(frozen=True)
class Ink:
    """One opinion on what is drawn."""

    marks: Pixels
    darkness: Pixels  # how much of the paper's light each pixel takes away, out of 255
    level: float  # the darkness from which a pixel counts as marked
    filled: bool  # whether it looks for filled areas, as against strokes


def inks(sheet: Pixels) -> Iterator[Ink]:
    """Dark strokes and then dark fills, at a few levels each, the likeliest first."""
    soft = cv2.GaussianBlur(sheet, (0, 0), 0.9)
    strokes = without_ruling(_darkness(soft, STROKE))
    yield from _levels(strokes, (0.3, 0.12, 0.55), filled=False)
    # The closing turns scribbled shading into a fill.
    fills = cv2.morphologyEx(_darkness(soft, FILL), cv2.MORPH_CLOSE, disc(3))
    fills = cv2.morphologyEx(fills, cv2.MORPH_OPEN, disc(3))
    yield from _levels(fills, (0.5, 0.3, 0.7), filled=True)


def _darkness(sheet: Pixels, widest: int) -> Pixels:
    """Compare with the paper nearby. A closing keeps shadows, edges and all, and loses marks."""
    paper = cv2.morphologyEx(sheet, cv2.MORPH_CLOSE, box(widest))
    lost = cv2.divide(cv2.subtract(paper, sheet), np.maximum(paper, 60), scale=255)
    darkness = cv2.transform(lost, np.full((1, 3), 1 / 3))
    return darkness - np.minimum(darkness, np.uint8(np.median(darkness[::4, ::4])))


def _levels(darkness: Pixels, shares: tuple[float, ...], *, filled: bool) -> Iterator[Ink]:
    height, width = darkness.shape
    middle = darkness[height // 8 : -height // 8, width // 8 : -width // 8]  # least likely table
    grain, boldest = np.percentile(middle, (40 if filled else 80, 97 if filled else 99.7))
    floor = max(FAINTEST, 2 * grain)
    for level in dict.fromkeys(max(floor, share * boldest) for share in shares):
        marks = without_specks(mask(darkness > level), 8)
        yield Ink(cv2.morphologyEx(marks, cv2.MORPH_CLOSE, disc(2)), darkness, level, filled)
