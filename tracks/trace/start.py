"""Finding a start line: the one mark that goes right across the road."""

import cv2
import numpy as np

from tracks.polyline import headings
from tracks.trace.raster import Points, box, grey, sample
from tracks.trace.reading import Reading
from tracks.trace.route import STEP

SLANTS = np.linspace(-0.7, 0.7, 11)  # along the road, for each step across it
FAINTEST = 0.3  # of the contrast that the road's walls have


def drawn_start(reading: Reading) -> Points | None:
    centre, width = reading.route.centre, reading.width
    across = headings(centre, closed=True, span=2)[:, ::-1] * (1, -1)
    over = 2 * reading.route.radii[:, None] * np.linspace(-0.3, 0.3, 12)
    # A tick shows on both sides of a thin road, where a badge or a label is on one.
    beside = reading.route.radii[:, None] + reading.wall + np.arange(2, 11)
    beside = np.hstack([-beside, beside])
    looks = [] if reading.is_line else [over]
    if width < 40:
        looks.append(beside)
    shade = cv2.erode(grey(reading.page.sheet), np.ones((2, 2)))
    contrast = cv2.morphologyEx(shade, cv2.MORPH_GRADIENT, box(11))
    faintest = max(6, FAINTEST * np.median(sample(contrast, np.vstack(reading.walls))))
    for offsets in looks:
        # The road unrolled: a row for each point of the centre line.
        road = sample(shade, centre[:, None] + offsets[..., None] * across[:, None])
        strength = _crosswise(road, offsets)
        if offsets is beside:  # in a sharp corner the road lies beside itself
            strength[_bends(centre, width) > np.radians(40)] = 0
        for crossing in reading.route.crossings:
            strength[np.hypot(*(centre - crossing).T) < max(1.6 * width, 35)] = 0
        best = strength.argmax()
        nearby = np.hypot(*(centre - centre[best]).T) < max(width, 30)
        if strength[best] > max(faintest, 2 * np.percentile(strength * ~nearby, 97)):
            middle: Points = centre[nearby & (strength > 0.7 * strength[best])].mean(axis=0)
            return middle
    return None


def _bends(centre: Points, width: float) -> Points:
    """How far the road turns near each point."""
    ways, reach = headings(centre, closed=True) @ (1, 1j), round((width + 15) / STEP)
    turns: Points = abs(np.angle(np.roll(ways, reach) * np.roll(ways, -reach).conj()))
    return turns


def _crosswise(road: Points, offsets: Points) -> Points:
    """How strongly each row is marked all the way across, at any slant."""
    odd = cv2.dilate(abs(road - _usual(road)).astype(np.float32), np.ones((3, 1)))
    rows, columns = np.indices(odd.shape)
    slanted = [
        odd[(rows + np.rint(s * offsets / STEP).astype(int)) % len(odd), columns] for s in SLANTS
    ]
    strength: Points = np.sort(slanted, axis=2)[..., 1].max(axis=0)
    return strength


def _usual(road: Points) -> Points:
    """The road's own shade at each row, which drifts with the light."""
    shade = np.pad(np.median(road, axis=1), 12, mode="wrap")
    usual: Points = np.median(np.lib.stride_tricks.sliding_window_view(shade, 25), axis=1)
    return usual[:, None]
