"""Loose ends of strokes, and bridges over the small gaps between them."""

import cv2
import numpy as np

from tracks.trace.raster import Pixels, Points, box, mask, neighbours, points_of, thin

WIDEST_GAP = 60  # pixels, between ends that point at each other
NEAR_MISS = 14  # pixels, from an end to the side of another stroke
TAIL = 14  # pixels of a stroke that give its end a heading
MOST_ENDS = 1500  # beyond this the marks are texture, not a drawing


def loose_ends(marks: Pixels) -> tuple[Points, Points]:
    """Where strokes end, and the unit vectors in which they were heading."""
    lines = thin(marks, keep_ends=True)
    ends, headings = [], []
    for end in points_of(neighbours(lines) == 1)[:MOST_ENDS]:
        heading = -points_of(_own_stroke(lines, end, TAIL)).mean(axis=0) + TAIL
        # A whisker on a rough line has that line to both sides, and so heads nowhere much.
        if (length := np.hypot(*heading)) > TAIL / 4:
            ends.append(end)
            headings.append(heading / length)
    return np.reshape(ends, (-1, 2)), np.reshape(headings, (-1, 2))


def bridge(marks: Pixels) -> Pixels:
    """Join ends to each other, the best fits first, and then the rest to what they just miss."""
    ends, headings = loose_ends(marks)
    between = ends[None] - ends[:, None]
    apart = np.linalg.norm(between, axis=2).clip(1)
    aim = np.einsum("ijk,ik->ij", between, headings) / apart
    cost = apart * (1 + 1.5 * (2 - aim - aim.T))
    cost[(aim + aim.T < 0.5) | (cost > 1.3 * WIDEST_GAP)] = np.inf
    pairs = np.argwhere(np.triu(np.isfinite(cost), 1))
    bridged, loose = marks.copy(), set(range(len(ends)))
    for one, other in sorted(pairs.tolist(), key=lambda pair: cost[*pair]):
        if {one, other} <= loose:
            loose -= {one, other}
            cv2.line(bridged, ends[one].tolist(), ends[other].tolist(), 1, 3)
    for end in ends[sorted(loose)]:
        others = _window(marks, end, NEAR_MISS) > _own_stroke(marks, end, NEAR_MISS)
        steps = points_of(others) - NEAR_MISS
        if len(steps):
            step = steps[np.hypot(*steps.T).argmin()]
            cv2.line(bridged, end.tolist(), (end + step).tolist(), 1, 3)
    return cv2.morphologyEx(bridged, cv2.MORPH_CLOSE, box(3))


def _window(marks: Pixels, centre: Points, reach: int) -> Pixels:
    return cv2.getRectSubPix(marks, (2 * reach + 1,) * 2, centre.tolist())


def _own_stroke(marks: Pixels, end: Points, reach: int) -> Pixels:
    _, labels = cv2.connectedComponents(_window(marks, end, reach))
    return mask(labels == labels[reach, reach])
