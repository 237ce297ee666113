"""Small operations on bitmaps and closed curves. Masks hold 0 and 1; points are (x, y)."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
Points = NDArray[Any]

_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def mask(condition: Pixels) -> Pixels:
    return condition.astype(np.uint8)


def chosen(labels: Pixels, wanted: Pixels) -> Pixels:
    """The pixels whose label is wanted."""
    return mask(wanted).take(labels)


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


def _removable(code: int, keep_ends: bool) -> bool:
    """Whether a pixel with these neighbours can go without changing what is joined to what."""
    on = [code >> bit & 1 for bit in range(8)]
    runs = sum(not on[i] and (on[i + 1] or on[(i + 2) % 8]) for i in (0, 2, 4, 6))
    return runs == 1 and sum(on) > keep_ends


_REMOVABLE = np.array([[_removable(code, keep) for code in range(256)] for keep in (False, True)])


def thin(shape: Pixels, *, keep_ends: bool) -> Pixels:
    """Peel a shape to lines one pixel wide. Without `keep_ends`, only loops are left of it."""
    padded = np.pad(shape, 1)
    flat, removable = padded.ravel(), _REMOVABLE[int(keep_ends)]
    around = np.array([dy * padded.shape[1] + dx for dx, dy in _AROUND])
    front = np.flatnonzero(padded > cv2.erode(padded, box(3)))
    while front.size:
        peeled = []
        for side in around[[0, 4, 2, 6]]:
            facing = front[flat[front] > flat[front + side]]
            codes = np.packbits(flat[facing[:, None] + around], axis=1, bitorder="little")
            peeled.append(facing[removable[codes[:, 0]]])
            flat[peeled[-1]] = 0
        near = (np.concatenate(peeled)[:, None] + around).ravel()
        near = np.sort(near[flat[near] > 0])
        front = near[np.diff(near, prepend=-1) > 0]
    return padded[1:-1, 1:-1].copy()


def smooth_loop(loop: Points, blur: float, step: float) -> Points:
    """A closed curve with a point about every `step`, and no wobble finer than `blur`."""
    closed = np.vstack([loop, loop[:1]]).astype(float)
    along = np.r_[0, np.hypot(*np.diff(closed, axis=0).T).cumsum()]
    at = np.linspace(0, along[-1], max(8, round(along[-1] / step)), endpoint=False)
    even = np.interp(at, along, closed[:, 0] + 1j * closed[:, 1])
    passed = np.exp(-0.5 * (2 * np.pi * blur * np.fft.fftfreq(len(at), step)) ** 2)
    smooth = np.fft.ifft(np.fft.fft(even) * passed)
    return np.column_stack([smooth.real, smooth.imag])
