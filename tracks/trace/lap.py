"""The way round a band: along its middle, and straight on at every crossing."""

import cv2
import numpy as np

from tracks.trace.raster import (
    Pixels,
    Points,
    depth,
    mask,
    neighbours,
    outlines,
    points_of,
    sample,
    thin,
)


class Fork(Exception):
    """The band has junctions that are not plain crossings."""

    def __init__(self, places: Points) -> None:
        self.places = places


def lap_round(band: Pixels, width: float) -> tuple[Points, Points]:
    """The closed centre line, and the places where it crosses itself."""
    lines = thin(band, keep_ends=False)
    junctions = mask(neighbours(lines) > 2)
    if not junctions.any():
        return max(outlines(lines), key=len), np.empty((0, 2))
    # Thinning makes two forks of a crossing, further apart the shallower it is.
    away = depth(1 - junctions)
    for reach in (0.7, 1.1, 1.6):
        count, hubs, _, middles = cv2.connectedComponentsWithStats(mask(away < reach * width))
        arcs = [_unfold(outline) for outline in outlines(lines & mask(hubs == 0))]
        lap = _join(arcs, cv2.dilate(hubs.astype(np.uint16), np.ones((3, 3))), middles)
        if lap is not None:
            return lap, middles[1:count]
    raise Fork(points_of(junctions))


def _unfold(outline: Points) -> Points:
    """The outline of a thin arc runs there and back: keep one way."""
    turns = (np.roll(outline, 1, axis=0) == np.roll(outline, -1, axis=0)).all(axis=1)
    return np.roll(outline, -turns.argmax(), axis=0)[: len(outline) // 2 + 1]


def _join(arcs: list[Points], hubs: Pixels, middles: Points) -> Points | None:
    """One lap over all the arcs, if four meet at each hub. Arc n has ends 2n and 2n + 1."""
    if not arcs:
        return None
    ends = np.array([arc[end] for arc in arcs for end in (0, -1)])
    hub_of, opposite = sample(hubs, ends), np.zeros(len(ends), int)
    for hub in np.unique(hub_of):
        meeting = np.flatnonzero(hub_of == hub)
        if hub == 0 or len(meeting) != 4:
            return None
        around = meeting[np.argsort(np.arctan2(*(ends[meeting] - middles[hub]).T))]
        opposite[around] = np.roll(around, 2)
    lap, end = [arcs[0]], opposite[1]
    while end != 0:
        lap.append(arcs[end // 2][:: -1 if end % 2 else 1])
        end = opposite[end ^ 1]
    return np.vstack(lap) if len(lap) == len(arcs) else None
