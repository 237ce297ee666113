"""Opinions on which pixels might be road: lines of ink, filled areas and areas of one colour."""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np

from tracks.trace.raster import (
    Pixels,
    blur_along,
    box,
    chosen,
    depth,
    dimmed,
    disc,
    grey,
    mask,
    middle_of,
    percentile,
    without_grain,
    without_specks,
)

STROKE = 25  # the widest that one can be, in pixels
# The widest fill, and shares of the boldest. Looking for broad fills also finds shadows.
FILLS = (120, (0.35,)), (300, (0.55, 0.25))
FAINTEST = 3  # out of 255
LONGEST_DASH = 70  # pixels
COLOURS = 6


def strokes(sheet: Pixels) -> Iterator[Pixels]:
    """Dark lines: the bold ones, and then fainter ones too, for as long as that shows more."""
    known: Pixels = np.zeros(sheet.shape[:2], np.uint8)
    for ink in _inks(sheet):
        if np.count_nonzero(ink > known) > 0.002 * np.count_nonzero(ink):
            known = cv2.dilate(ink, box(13))
            yield ink


def _inks(sheet: Pixels) -> Iterator[Pixels]:
    darkness = without_grain(grey(dimmed(sheet, STROKE)[1]))
    grain, boldest = _range(darkness, 80, 99.7)
    for share in (0.5, 0.25):
        # Without short marks, or a dashed line down the middle would become a wall.
        yield without_specks(mask(darkness > max(2 * grain, share * boldest)), LONGEST_DASH)
    combed = np.zeros_like(darkness)
    for angle in range(0, 180, 20):
        combed = cv2.max(combed, blur_along(darkness, angle, 5))
    grain, boldest = _range(combed, 80, 99.7)
    for share in (0.3, 0.1):
        yield without_specks(mask(combed > max(2 * grain, share * boldest)), 20)


def fills(sheet: Pixels) -> Iterator[Pixels]:
    """Dark areas, whatever the light on them."""
    for widest, shares in FILLS:
        darkness = grey(dimmed(sheet, widest, coarseness=3)[1])
        darkness -= np.minimum(darkness, np.uint8(percentile(darkness, 30)))
        # The closing turns streaks and scribble into a fill, and the opening drops lone strokes.
        even = cv2.morphologyEx(darkness, cv2.MORPH_CLOSE, disc(4))
        even = cv2.morphologyEx(even, cv2.MORPH_OPEN, disc(4))
        grain, boldest = _range(even, 25, 97)
        for share in shares:
            yield mask(even > max(2 * grain, share * boldest))


def hemmed_in(paper: Pixels, widest: float) -> Pixels:
    """All but the roomy patches of paper: a road, whatever lanes or moves are drawn on it."""
    count, patches = cv2.connectedComponents(paper, connectivity=4)
    roomy = np.zeros(count, bool)
    roomy[patches[depth(paper) > widest / 2].astype(np.intp)] = True
    return chosen(patches, ~roomy)


def _range(darkness: Pixels, paper: float, ink: float) -> tuple[float, float]:
    """The darkness of the paper's grain and of the boldest ink, taken at two percentiles."""
    middle = middle_of(darkness)
    return max(percentile(middle, paper), FAINTEST / 2), percentile(middle, ink)


def colours(sheet: Pixels) -> Iterator[Pixels]:
    """Each main colour, each family of like colours, and all that is not the background."""
    lab = cv2.cvtColor(cv2.medianBlur(sheet, 3), cv2.COLOR_RGB2Lab)
    weights = np.array([0.5, 1, 1], np.float32)  # light and shade count for less than hue
    cv2.setRNGSeed(0)
    some = lab[::12, ::12].reshape(-1, 3) * weights
    stop = cv2.TERM_CRITERIA_MAX_ITER, 10, 0.0
    _, _, palette = cv2.kmeans(some, COLOURS, np.empty(0), stop, 2, cv2.KMEANS_PP_CENTERS)
    labels, nearest = np.zeros(lab.shape[:2], np.uint8), np.full(lab.shape[:2], 255, np.uint8)
    for label, colour in enumerate(palette / weights):
        apart = cv2.transform(cv2.absdiff(lab, np.array([*colour, 0], float)), weights[None] / 2)
        labels[apart < nearest] = label
        nearest = cv2.min(nearest, apart)
    for family in _families(palette):
        wanted = np.isin(np.arange(COLOURS), family)
        area = chosen(labels, wanted)
        # A colour that is all rim is only the blend of two others.
        if cv2.countNonZero(cv2.erode(area, box(3))) > 0.4 * cv2.countNonZero(area):
            yield area
        if cv2.countNonZero(area) > 0.4 * area.size:
            yield 1 - area


def _families(palette: Pixels) -> Iterator[list[int]]:
    """Each colour alone, and then the two most alike together, until two families are left."""
    families = [[colour] for colour in range(len(palette))]
    yield from families
    while len(families) > 2:
        one, other = min(
            combinations(families, 2),
            key=lambda pair: np.linalg.norm(palette[pair[0]].mean(0) - palette[pair[1]].mean(0)),
        )
        families = [family for family in families if family not in (one, other)] + [one + other]
        yield families[-1]
