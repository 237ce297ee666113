"""From marks to bands: the shapes, each with an infield, that could be the road."""

from collections.abc import Iterator

import cv2
import numpy as np

from tracks.trace.raster import Pixels, box, chosen, disc, mask, outlines

SMALLEST_DRAWING = 0.015  # of the picture
SMALLEST_INFIELD = 0.012  # of the drawing, and
SMALLEST_LOBE = 0.09  # of the largest infield: less is a letter, a chequer or a crossroads


def outlined(marks: Pixels) -> Iterator[Pixels]:
    """The road between two outlines: all but the patches of paper that do not border outside."""
    patches = _patches(marks)
    for drawing in _drawings(patches):
        rim = patches[drawing > cv2.erode(drawing, box(5))]
        inner = chosen(patches, np.bincount(rim, minlength=patches.max() + 1) < 25) & drawing
        yield from _less_infields(drawing, inner)


def solid(marks: Pixels) -> Iterator[Pixels]:
    """The marks themselves as the road: a filled band, or a single line."""
    for drawing in _drawings(_patches(marks)):
        _, pieces = cv2.connectedComponents(marks)
        rim = pieces[drawing > cv2.erode(drawing, box(3))]
        piece = mask(pieces == np.bincount(rim[rim > 0], minlength=1).argmax())
        whole = _filled(max(outlines(piece), key=cv2.contourArea), piece)
        yield from _less_infields(whole, whole - piece)


def _patches(marks: Pixels) -> Pixels:
    """Number the patches of paper, and give each mark to the nearest, so loose strokes vanish."""
    framed = np.pad(marks[1:-1, 1:-1], 1)
    return cv2.distanceTransformWithLabels(framed, cv2.DIST_L2, 3)[1]


def _drawings(patches: Pixels) -> Iterator[Pixels]:
    """Sizeable areas that one patch surrounds, largest first: so a table or a frame can go."""
    areas = np.bincount(patches.ravel())
    holes = []
    for patch in np.argsort(-areas)[:4]:
        contours, tree = cv2.findContours(
            mask(patches == patch), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE
        )
        holes += [contour for index, contour in enumerate(contours) if tree[0, index, 3] >= 0]
    holes.sort(key=cv2.contourArea, reverse=True)
    for hole in holes[:2]:
        if cv2.contourArea(hole) > SMALLEST_DRAWING * patches.size:
            yield cv2.erode(_filled(hole, patches), box(3))


def _filled(outline: Pixels, like: Pixels) -> Pixels:
    return cv2.fillPoly(np.zeros(like.shape, np.uint8), [outline], 1)


def _less_infields(whole: Pixels, inner: Pixels) -> Iterator[Pixels]:
    _, labels = cv2.connectedComponents(inner, connectivity=4)
    areas = np.bincount(labels[cv2.erode(inner, disc(4)) > 0], minlength=labels.max() + 1)
    least = max(SMALLEST_INFIELD * whole.sum(), SMALLEST_LOBE * areas.max())
    infields = chosen(labels, areas > least)
    if infields.any():
        contours, _ = cv2.findContours(infields, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        yield cv2.fillPoly(whole.copy(), contours, 0)
