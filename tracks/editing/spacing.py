"""Making room for a road along a centre line, by pushing apart the stretches that crowd it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracks.editing.curves import widen
from tracks.editing.layout import lay_out, lay_out_sprint
from tracks.geometry import Road
from tracks.polyline import (
    Floats,
    Spot,
    bearings,
    crossings,
    distances,
    eased,
    evenly,
    extent,
    length,
    spots_at,
)
from tracks.track import MAX_SIDE, Track, TrackError
from words import say

WIDTH = 4.8  # of the road, in squares
WALL = 1.7  # between two stretches: enough to show on a phone
_MARGIN = 0.6  # of wall, at least, before the first grid point
_ROUNDS, _PUSHES = 16, 8


class Shape(NamedTuple):
    """A centre line with room for its road."""

    line: Floats  # spots about a square apart
    shares: Floats  # how far along the line as given each of them was, from 0 to 1
    drawn: Floats  # and where that is
    closed: bool
    width: float

    @property
    def moves(self) -> float:
        """About what par will be. The weights are fitted to the solver's answers."""
        turning = float(np.abs(np.diff(bearings(self.line, closed=self.closed))).sum())
        return 4.9 + 0.184 * len(self.line) + 0.42 * turning

    @property
    def distortion(self) -> float:
        """How far the spots have strayed, as a share of the size. Growing is not straying."""
        now, then = (spots - spots.mean(axis=0) for spots in (self.line, self.drawn))
        strayed = now - then * (now * then).sum() / (then * then).sum()
        return float(np.sqrt((strayed**2).sum(axis=1).mean())) / extent(self.line)

    def road(self) -> tuple[Road, Floats]:
        """The road, and where the line lies on its sheet."""
        line = self.line - np.floor(self.line.min(axis=0) - self.width / 2 - _MARGIN)
        if line.max() + self.width / 2 + 1.5 > MAX_SIDE:
            raise TrackError(
                say("The track would not fit on {side}x{side} squares.", side=MAX_SIDE)
            )
        fine = eased(evenly(line, 0.25, closed=self.closed), 3, closed=self.closed)
        return widen(fine, self.width, closed=self.closed), line

    def track(self, start: Spot | None = None, name: str = "") -> Track:
        """A circuit with its line near `start`, a spot of the line as given, or a sprint."""
        road, line = self.road()
        at = 0 if start is None else int(np.hypot(*(self.drawn - start).T).argmin())
        if self.closed:
            return lay_out(road, line, None if start is None else tuple(line[at]), name=name)
        return lay_out_sprint(road, line if 2 * at < len(line) else line[::-1], name=name)


def shaped(centre: Floats, squares: float, *, closed: bool, width: float = WIDTH) -> Shape | None:
    """A line scaled to a length, and then given room for a road. None if it ties itself up."""
    scale, apart = squares / length(centre, closed=closed), width + WALL
    line = home = evenly(centre * scale, closed=closed)
    wanted = len(crossings(line, closed=closed))
    shares = np.linspace(0, 1, len(line), endpoint=not closed)
    for done in np.linspace(0, 1, _ROUNDS):
        # Room is made by degrees, so that stretches which nearly touch part the right way.
        room = apart * min(0.25 + 1.5 * done, 1)
        pushed = _pushed(line, home, room, 0.06 * (1 - done) ** 2, closed)
        line, shares = _respaced(pushed, shares, closed)
        home = spots_at(centre, shares, closed=closed) * scale
        if len(line) > 2 * squares:
            return None
    one, other, needed = _neighbours(line, apart, closed)
    if (needed - np.hypot(*(line[one] - line[other]).T)).max(initial=0) > WALL / 2:
        return None
    found = crossings(line, closed=closed)
    if len(found) != wanted or not _crossings_are_clear(found, len(line), apart, closed):
        return None
    return Shape(line, shares, home / scale, closed, width)


def _respaced(line: Floats, shares: Floats, closed: bool) -> tuple[Floats, Floats]:
    """A line with its spots a square apart again, and the share that each of them stands for."""
    along, even = distances(line, closed=closed), evenly(line, closed=closed)
    stops = np.linspace(0, along[-1], len(even), endpoint=not closed)
    return even, np.interp(stops, along, np.append(shares, 1) if closed else shares)


def _crossings_are_clear(
    found: list[tuple[int, int]], spots: int, apart: float, closed: bool
) -> bool:
    """Whether each loop goes round an island, and a checkpoint fits between any two crossings."""
    visits = sorted(visit for pair in found for visit in pair)
    loops = [second - first for first, second in found]
    if closed and found:
        stops, loops = [*visits, visits[0] + spots], [min(loop, spots - loop) for loop in loops]
    else:
        stops = [-spots // 20, *visits, spots + spots // 20]  # an end needs less than a checkpoint
    links = np.diff(stops)
    return all(loop >= 4 * apart for loop in loops) and bool(links.min() >= 3 * apart)


def _pushed(line: Floats, home: Floats, apart: float, pull: float, closed: bool) -> Floats:
    """The line with crowded spots pushed apart, and all of them pulled a little towards home."""
    one, other, needed = _neighbours(line, apart, closed)
    for _ in range(_PUSHES):
        gaps = line[one] - line[other]
        sizes = np.maximum(np.hypot(*gaps.T), 1e-6)
        short = np.maximum(needed - sizes, 0)
        # Each spot takes the mean of its pushes, weighted towards the hardest.
        weights = np.bincount(one, short, len(line)) + 0.3
        pushes = [np.bincount(one, gap * short**2 / sizes, len(line)) / weights for gap in gaps.T]
        moves = 0.6 * np.column_stack(pushes) + pull * (home - line)
        line = line + eased(moves, 1.5, closed=closed)
    # Easing the whole line would iron out its chicanes, so most of this eases only its straying.
    line = home + eased(line - home, 1, closed=closed)
    return np.asarray(0.8 * line + 0.2 * eased(line, 1, closed=closed))


def _neighbours(
    line: Floats, apart: float, closed: bool
) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """Every pair of spots that may crowd each other, both ways round, and the room they need."""
    along, spots = distances(line, closed=closed), line[:, 0] + 1j * line[:, 1]
    one, other = np.nonzero(np.abs(spots[:, None] - spots) < apart + 2)

    def by_road(first: NDArray[np.intp] | int, second: NDArray[np.intp]) -> Floats:
        far = np.abs(along[first] - along[second])
        return np.asarray(np.minimum(far, along[-1] - far) if closed else far)

    # Spots on one bend need only the room that they would have on the tightest hairpin.
    needed = apart * np.sin(np.minimum(by_road(one, other) / apart, math.pi / 2))
    # Near a crossing they need what they would have if it were nearly square.
    for visits in crossings(line, closed=closed):
        for first, second in (visits, visits[::-1]):
            square = np.hypot(by_road(first, one), by_road(second, other))
            needed = np.minimum(needed, 0.85 * (square - 1))
    return one, other, needed
