"""Finding the sheet of paper in a photo, and looking at it squarely."""

from collections.abc import Iterator

import cv2
import numpy as np

from tracks.trace.raster import Pixels, Points, box, mask, outlines, sample

SIDE = 1200  # the long side of a sheet: later steps' sizes in pixels assume it
FOCAL_LENGTH = 0.75  # of a phone's main camera, as a share of the picture's long side
TRIM = 0.012  # of each side, to lose the sheet's own edge


def sheets(picture: Pixels) -> Iterator[Pixels]:
    """The sheet alone if its corners show; then the whole picture, in case that was no sheet."""
    corners = _corners(picture)
    if corners is not None:
        yield _straighten(picture, corners)
    yield _fit(picture, SIDE)


def _fit(picture: Pixels, side: int) -> Pixels:
    zoom = side / max(picture.shape)
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=method)


def _corners(picture: Pixels) -> Points | None:
    """The largest pale four-sided patch with a sharp edge all round, at any brightness."""
    small = _fit(picture, 500)
    pale = cv2.medianBlur(cv2.morphologyEx(small.min(axis=2), cv2.MORPH_CLOSE, box(5)), 5)
    best, best_area = None, 0.2 * pale.size
    for level in range(30, 250, 8):
        patches = outlines(cv2.morphologyEx(mask(pale > level), cv2.MORPH_OPEN, box(5)))
        if not patches:
            break
        hull = cv2.convexHull(max(patches, key=cv2.contourArea))
        area = cv2.contourArea(hull)
        if area > best_area and len(hull) >= 4:
            corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
            if cv2.contourArea(corners) < 1.04 * area and _edged(pale, corners):
                best, best_area = corners * max(picture.shape) / 500, area
    return best


def _edged(pale: Pixels, corners: Points) -> bool:
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        side, length = np.linspace(start, end, 40), np.hypot(*(end - start))
        inward = np.array([start[1] - end[1], end[0] - start[0]]) * 4 / max(length, 1)
        step = sample(pale, side + inward) > 1.06 * sample(pale, side - inward)
        if length < 100 or step.mean() < 0.8:
            return False
    return True


def _straighten(picture: Pixels, corners: Points) -> Pixels:
    corners = np.roll(corners, -corners.sum(axis=1).argmin(), axis=0)
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    # Seen from the lens, the first two columns are the sheet's sides in space.
    rays = (corners - np.array(picture.shape[1::-1]) / 2) / (FOCAL_LENGTH * max(picture.shape))
    sides = np.linalg.norm(cv2.getPerspectiveTransform(unit, rays.astype(np.float32)), axis=0)[:2]
    size = np.rint(sides * SIDE / sides.max()).clip(SIDE // 4)
    target = (unit * (1 + 2 * TRIM) - TRIM) * size
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), target.astype(np.float32))
    return cv2.warpPerspective(
        picture, warp, (int(size[0]), int(size[1])), borderMode=cv2.BORDER_REPLICATE
    )
