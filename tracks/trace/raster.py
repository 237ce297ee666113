"""Small operations on bitmaps. Masks hold 0 and 1; points are (x, y)."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
Points = NDArray[Any]

SIDE = 1200  # the long side of a sheet, which every size in pixels assumes

_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def mask(condition: Pixels) -> Pixels:
    return condition.astype(np.uint8)


def chosen(labels: Pixels, wanted: Pixels) -> Pixels:
    """The pixels whose label is wanted."""
    # In strips, because looking up widens each label to eight bytes.
    return np.vstack([mask(wanted).take(strip) for strip in np.array_split(labels, 16)])


def disc(radius: float) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius) + 1,) * 2)


def box(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def depth(shape: Pixels) -> Pixels:
    """Each pixel's distance from the nearest one outside the shape."""
    return cv2.distanceTransform(shape, cv2.DIST_L2, cv2.DIST_MASK_5)


def blur_along(pixels: Pixels, degrees: float, reach: int) -> Pixels:
    """Average along one direction, which calms grain and keeps lines that run that way."""
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    turned = (x + 1j * y) * np.exp(-1j * np.radians(degrees))
    kernel = (1 - abs(turned.imag)).clip(0) * (abs(turned.real) <= reach)
    return cv2.filter2D(pixels, -1, (kernel / kernel.sum()).astype(np.float32))


def points_of(shape: Pixels) -> Points:
    return np.argwhere(shape)[:, ::-1]


def sample(pixels: Pixels, points: Points) -> Pixels:
    """The values under some points; beyond the edge, the edge's."""
    x, y = np.moveaxis(np.rint(points).astype(int), -1, 0)
    values: Pixels = pixels[y.clip(0, pixels.shape[0] - 1), x.clip(0, pixels.shape[1] - 1)]
    return values


def outlines(shape: Pixels) -> list[Points]:
    contours, _ = cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return [contour[:, 0] for contour in contours]


def without_specks(shape: Pixels, span: float) -> Pixels:
    """Only the pieces that are at least `span` wide or tall."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(shape)
    return chosen(labels, stats[:, 2:4].max(axis=1) >= span) & shape


def neighbours(lines: Pixels) -> Pixels:
    """On thinned lines: 1 at an end, 2 along a line, more at a junction, and 0 elsewhere."""
    count: Pixels = (cv2.boxFilter(lines, -1, (3, 3), normalize=False) - lines) * lines
    return count


def _removable(code: int) -> bool:
    """Whether a pixel with these neighbours can go without changing what is joined to what."""
    on = [code >> bit & 1 for bit in range(8)]
    runs = sum(not on[i] and (on[i + 1] or on[(i + 2) % 8]) for i in (0, 2, 4, 6))
    return runs == 1 and sum(on) > 1


_REMOVABLE = np.array([_removable(code) for code in range(256)])


def thin(shape: Pixels, depths: Pixels) -> Pixels:
    """Peel a shape with a blank border to lines one pixel wide, the shallowest pixels first."""
    lines = shape.copy()
    flat, deep = lines.ravel(), depths.ravel()
    around = np.array([dy * lines.shape[1] + dx for dx, dy in _AROUND])
    front, level = np.flatnonzero(lines > cv2.erode(lines, box(3))), 0.5
    while front.size:
        level += 1
        due, peeled = front[deep[front] < level], []
        for side in around[[0, 4, 2, 6]]:
            facing = due[flat[due] > flat[due + side]]
            codes = np.packbits(flat[facing[:, None] + around], axis=1, bitorder="little")
            peeled.append(facing[_REMOVABLE[codes[:, 0]]])
            flat[peeled[-1]] = 0
        near = np.append(np.concatenate(peeled)[:, None] + around, front[deep[front] >= level])
        near = np.sort(near[flat[near] > 0])
        front = near[np.diff(near, prepend=-1) > 0]
    return lines


def to_border(points: Points, shape: tuple[int, ...]) -> Pixels:
    """How far each point is from a picture's left, top, right and bottom."""
    places = points[..., :2]
    return np.concatenate([places, np.array(shape[1::-1]) - 1 - places], axis=-1)


def middle_of(pixels: Pixels) -> Pixels:
    """The part that is least likely to show the table."""
    height, width = pixels.shape[:2]
    return pixels[height // 10 : -height // 10, width // 10 : -width // 10]


def percentile(pixels: Pixels, rank: float) -> float:
    """Near enough, from one pixel in nine."""
    return float(np.percentile(pixels[::3, ::3], rank))


def dimmed(sheet: Pixels, widest: int, coarseness: int = 1) -> tuple[Pixels, Pixels]:
    """The bare paper, and how much of its light the marks take in each colour, out of 255.

    A closing loses the marks up to `widest` across, and keeps shadows, edges and all.
    """
    soft = paper = cv2.GaussianBlur(sheet, (0, 0), 0.8)
    if coarseness > 1:
        paper = cv2.resize(soft, None, fx=1 / coarseness, fy=1 / coarseness)
    paper = cv2.morphologyEx(paper, cv2.MORPH_CLOSE, box(widest // coarseness | 1))
    if coarseness > 1:
        paper = cv2.resize(paper, soft.shape[1::-1])
    lost = cv2.subtract(paper, soft, dst=soft)
    return paper, cv2.divide(lost, np.maximum(paper, 60), dst=lost, scale=255)


def grey(colours: Pixels) -> Pixels:
    return cv2.transform(colours, np.full((1, 3), 1 / 3))


def without_grain(darkness: Pixels) -> Pixels:
    """Less what bare paper shows nearby, which is more in shadow."""
    grain = cv2.medianBlur(darkness[::4, ::4], 21)
    return cv2.subtract(darkness, cv2.resize(grain, darkness.shape[::-1]))
