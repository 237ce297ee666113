"""Where a track's road and areas lie, in squares, worked out once for each track."""

import math
from collections.abc import Collection
from statistics import fmean
from typing import NamedTuple

from renderers.kit.cache import kept
from renderers.kit.shapes import Spot
from tracks.geometry import Point
from tracks.track import Track, arrows_spot

_LARGEST = 64  # pixels to a square, for a tiny track


class Extent(NamedTuple):
    middle: Spot
    across: float
    down: float


@kept(1, lambda _: 1000, key=lambda track: track.digest)
def extent(track: Track) -> Extent:
    """The road's bounds."""
    corners = track.road.image().getbbox() or (0, 0, *track.road.size)
    left, top, right, bottom = (edge / track.road.samples - 0.5 for edge in corners)
    return Extent(((left + right) / 2, (top + bottom) / 2), right - left, bottom - top)


def fitted(track: Track, width: int, height: int) -> float:
    """The pixels to a square at which the whole road fits, with room for a car at its edge."""
    _, across, down = extent(track)
    scale = min((width - 32) / across, (height - 32) / down, _LARGEST)
    return math.floor(scale) if scale >= 12 else scale


def height_needed(track: Track, width: int, most: int) -> int:
    """The height of paper that shows the whole road as large as it can be."""
    return min(math.ceil(fitted(track, width, most) * extent(track).down) + 33, most)


@kept(1, lambda _: 1000, key=lambda track, reach: (track.digest, reach))
def arrows(track: Track, reach: float) -> Spot:
    return arrows_spot(track, reach)


def stripes(area: Collection[Point]) -> list[tuple[int, int, int]]:
    """An area as level stripes: x, y and length."""
    found: list[tuple[int, int, int]] = []
    for x, y in sorted(area, key=lambda point: point[::-1]):
        if found and (found[-1][0] + found[-1][2], found[-1][1]) == (x, y):
            found[-1] = found[-1][0], y, found[-1][2] + 1
        else:
            found.append((x, y, 1))
    return found


@kept(1, lambda found: 1000 + 80 * len(found), key=lambda track, index: (track.digest, index))
def checkpoint_stripes(track: Track, index: int) -> list[tuple[int, int, int]]:
    return stripes(track.checkpoints[index])


@kept(1, lambda _: 2000, key=lambda track: track.digest)
def middles(track: Track) -> list[Point]:
    """The square nearest the middle of each checkpoint, then of a sprint's finish and start."""
    ends = (track.finish, track.starts) if track.finish else ()
    return [
        _middlemost([point for point in area if point in track.road] or area)
        for area in (*track.checkpoints, *ends)
    ]


def _middlemost(points: Collection[Point]) -> Point:
    mean = fmean(x for x, _ in points), fmean(y for _, y in points)
    return min(sorted(points), key=lambda point: math.dist(point, mean))
