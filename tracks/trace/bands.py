"""From marks to bands: the shapes, each with an infield, that could be the road."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from tracks.trace.raster import Pixels, box, chosen, disc, mask, outlines

SMALLEST_DRAWING = 0.015  # of the picture
SMALLEST_INFIELD = 0.012  # of the drawing: less is a letter, a chequer or a streak of paper


class Drawing(NamedTuple):
    area: Pixels  # all that its outermost line encloses
    patches: Pixels  # the whole picture, numbered by patch of paper


def drawings(marks: Pixels) -> list[Drawing]:
    """Sizeable areas that one patch of paper surrounds: so a table or a frame can be left out."""
    # Each mark goes to the nearest patch, so strokes that enclose nothing vanish.
    _, patches = cv2.distanceTransformWithLabels(np.pad(marks[1:-1, 1:-1], 1), cv2.DIST_L2, 3)
    holes = []
    for patch in np.argsort(-np.bincount(patches[::3, ::3].ravel().astype(np.intp)))[:4]:
        contours, tree = cv2.findContours(
            mask(patches == patch), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE
        )
        holes += [contour for index, contour in enumerate(contours) if tree[0, index, 3] >= 0]
    holes = [hole for hole in holes if cv2.contourArea(hole) > SMALLEST_DRAWING * patches.size]
    holes.sort(key=cv2.contourArea, reverse=True)
    if len(holes) > 1 and _is_frame(holes[0], holes[1], patches.size):
        del holes[0]
    return [Drawing(cv2.erode(_filled(hole, patches), box(3)), patches) for hole in holes[:2]]


def _is_frame(outer: Pixels, inner: Pixels, picture_area: int) -> bool:
    """A box at the picture's edge is no wall, unless the next line in is a box as well."""
    boxed = np.prod(cv2.minAreaRect(inner)[1])
    return bool(
        cv2.contourArea(outer) > 0.85 * picture_area and cv2.contourArea(inner) < 0.95 * boxed
    )


def outlined(found: list[Drawing]) -> Iterator[Pixels]:
    """The road between two outlines: all but the patches of paper that do not border outside."""
    for area, patches in found:
        rim = np.bincount(patches[area > cv2.erode(area, box(5))], minlength=patches.max() + 1)
        infields = _infields(area, chosen(patches, rim < 25) & area)
        # Where the walls are drawn through a crossing, the smallest are crossroads.
        for count in range(len(infields), 0, -1)[:3]:
            yield _less(area, infields[:count])


def solid(marks: Pixels, found: list[Drawing]) -> Iterator[Pixels]:
    """The marks themselves as the road: a filled band, or a single line."""
    for area, _ in found:
        _, pieces = cv2.connectedComponents(marks)
        rim = pieces[area > cv2.erode(area, box(3))].astype(np.intp)
        piece = mask(pieces == np.bincount(rim[rim > 0], minlength=1).argmax())
        whole = _filled(max(outlines(piece), key=cv2.contourArea), piece)
        if infields := _infields(whole, whole - piece):
            yield _less(whole, infields)


def _filled(outline: Pixels, like: Pixels) -> Pixels:
    return cv2.fillPoly(np.zeros(like.shape, np.uint8), [outline], 1)


def _infields(whole: Pixels, inner: Pixels) -> list[Pixels]:
    """The outlines of the sizeable pieces of `inner`, largest first."""
    # Shrunk first, to part patches that meet at a corner, as they do at a crossroads.
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cores := cv2.erode(inner, disc(4)))
    sizeable = chosen(labels, stats[:, cv2.CC_STAT_AREA] > SMALLEST_INFIELD * whole.sum()) & cores
    found, _ = cv2.findContours(sizeable, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return sorted(found, key=cv2.contourArea, reverse=True)


def _less(whole: Pixels, infields: list[Pixels]) -> Pixels:
    band: Pixels = whole & cv2.erode(cv2.fillPoly(np.ones_like(whole), infields, 0), disc(4))
    return band
