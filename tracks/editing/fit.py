"""Fitting a centre line to a race.

People draw roads thin, so a faithful copy is far too long to race. Here the line is shrunk, and
stretches that then crowd each other are pushed apart until a road fits between them. The shorter
the line, the more that bends it out of shape, so lengths are tried from the shortest up.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tracks.checks.survey import runs
from tracks.editing.curves import widen
from tracks.editing.layout import lay_out, lay_out_sprint
from tracks.geometry import Road
from tracks.polyline import (
    Floats,
    Spot,
    crossings,
    distances,
    eased,
    evenly,
    headings,
    length,
    resample,
    spots_at,
)
from tracks.track import MAX_SIDE, Track, TrackError

WIDTH = 4.8  # of the road, in squares
WALL = 1.7  # between two stretches: enough to show on a phone
_MARGIN = 0.6  # of wall, at least, before the first grid point
_LENGTHS = [70 * 1.14**step for step in range(20)]  # up to what the longest race allows
_FEWEST_MOVES, _MOST_MOVES = 23, 49  # by `Shape.moves`
_DOUBT = 5  # moves by which that may be out
_PHONE = 62  # squares across, beyond which a truer shape is not worth the smaller picture
_CANDIDATES = 3
_DETAIL, _CURL = 1000, 25  # spots in a line as given, and in a loop too small to be meant
_MOST_CROSSINGS = 4
_LOOP = 42  # squares round the smallest loop that is sure to hold an island
_TRUE_TO_LIFE, _RECOGNISABLE = 0.01, 0.15  # by `Shape.distortion`
_REAL_BEND = math.radians(50)
_WOBBLE = 1 / 45  # of a drawing's size: anything finer is no bend
_STRAIGHT = 0.02  # radians turned in that distance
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
        turning = float(np.abs(np.diff(_bearings(self.line, self.closed))).sum())
        return 4.9 + 0.184 * len(self.line) + 0.42 * turning

    @property
    def distortion(self) -> float:
        """How far the spots have strayed, as a share of the size. Growing is not straying."""
        now, then = (spots - spots.mean(axis=0) for spots in (self.line, self.drawn))
        strayed = now - then * (now * then).sum() / (then * then).sum()
        return float(np.sqrt((strayed**2).sum(axis=1).mean())) / _size(self.line)

    def road(self) -> tuple[Road, Floats]:
        """The road, and where the line lies on its sheet."""
        line = self.line - np.floor(self.line.min(axis=0) - self.width / 2 - _MARGIN)
        if line.max() + self.width / 2 + 1.5 > MAX_SIDE:
            raise TrackError(f"The track would not fit on {MAX_SIDE}x{MAX_SIDE} squares.")
        fine = eased(evenly(line, 0.25, closed=self.closed), 3, closed=self.closed)
        return widen(fine, self.width, closed=self.closed), line

    def track(self, start: Spot | None = None, name: str = "") -> Track:
        """A circuit with its line near `start`, a spot of the line as given, or a sprint."""
        road, line = self.road()
        at = 0 if start is None else int(np.hypot(*(self.drawn - start).T).argmin())
        if self.closed:
            return lay_out(road, line, None if start is None else tuple(line[at]), name=name)
        return lay_out_sprint(road, line if 2 * at < len(line) else line[::-1], name=name)


def fit(
    centre: ArrayLike, *, closed: bool, start: Spot | None = None, name: str = ""
) -> Iterator[Track]:
    """A few tracks along a line of (x, y) spots in any unit, in driving order: the best first.

    A circuit's line goes near `start`, and a sprint begins at the end nearer to it. Iterating
    gives at least one track or raises `TrackError`.
    """
    refusals, made = [], 0
    for shape in _best_first(np.asarray(centre, dtype=np.float64), closed):
        try:
            yield shape.track(start, name)
            made += 1
            if shape.moves > _MOST_MOVES + _DOUBT:  # the rest are longer still
                break
        except TrackError as refusal:
            refusals.append(refusal)
        if _CANDIDATES in (made, len(refusals)):
            break
    if not made and refusals:
        raise TrackError(str(refusals[0]))  # its square is on a sheet that nobody has seen
    if not made:
        raise TrackError(
            "The road is too tangled to make a race of. Leave more room between its stretches, "
            "or take out some bends and crossings."
        )


def _best_first(centre: Floats, closed: bool) -> Iterator[Shape]:
    """The shortest shape that is true to life, or failing that the truest that is not too long."""
    shapes = _shapes(centre, closed)
    shorter: list[Shape] = []
    for shape in shapes:
        if shape.moves > _MOST_MOVES or _size(shape.line) > _PHONE:
            yield from reversed(shorter)
            yield shape
            break
        if shape.moves >= _FEWEST_MOVES and shape.distortion <= _TRUE_TO_LIFE:
            yield shape
            if shape.moves > (_FEWEST_MOVES + _MOST_MOVES) / 2:  # if it fails, it is too long
                yield from reversed(shorter)
            break
        shorter.append(shape)
    else:
        yield from reversed(shorter)
    yield from shapes


def _shapes(centre: Floats, closed: bool) -> Iterator[Shape]:
    """Every length at which a line keeps its character, from the shortest up."""
    centre = _without_curls(centre, closed)
    found = crossings(centre, closed=closed)
    for squares in _LENGTHS:
        line = _with_open_loops(
            centre, found, _LOOP * length(centre, closed=closed) / squares, closed
        )
        shape = shaped(line, squares, closed=closed)
        if shape and _keeps(shape, _real_bends(line, closed)):
            yield shape


def _with_open_loops(
    centre: Floats, found: list[tuple[int, int]], least: float, closed: bool
) -> Floats:
    """A line with each small loop grown from its crossing, so that the rest need not grow too."""
    line, visits = centre.copy(), [visit for pair in found for visit in pair]
    for first, second in found:
        loop = np.arange(first + 1, second + 1)
        if closed and 2 * len(loop) > len(line):
            loop = np.arange(second + 1, first + 1 + len(line)) % len(line)
        growth = least / length(line[loop], closed=True)
        if growth > 1 and not np.isin(visits, loop[:-1]).any():
            root = line[loop[[0, -1]]].mean(axis=0)
            line[loop] = root + (line[loop] - root) * growth
    # A loop that has grown across another stretch would add crossings.
    return line if not found or len(crossings(line, closed=closed)) == len(found) else centre


def _without_curls(centre: Floats, closed: bool) -> Floats:
    """A line less the tiny loops that a pen makes at a sharp corner."""
    if len(centre) < 2 or not length(centre, closed=closed):
        raise TrackError("There is no road to make a race of.")
    line = resample(centre, _DETAIL, closed=closed)
    keep, real = np.ones(_DETAIL, dtype=np.bool_), 0
    for first, second in crossings(line, closed=closed):
        if second - first < _CURL:
            keep[first + 1 : second + 1] = False
        elif closed and second - first > _DETAIL - _CURL:
            keep[: first + 1] = keep[second + 1 :] = False
        else:
            real += 1
    if real > _MOST_CROSSINGS:
        raise TrackError(
            f"The road crosses itself {real} times, and checkpoints can mark the way through "
            f"{_MOST_CROSSINGS} crossings at most. Take some out."
        )
    return line[keep]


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


def _real_bends(centre: Floats, closed: bool) -> list[tuple[float, float, float]]:
    """Where each bend begins and ends, as shares of the way, and how far it turns right."""
    line = resample(centre, _DETAIL, closed=closed)
    blur = _WOBBLE * _size(line) * _DETAIL / length(line, closed=closed)
    bearings = _bearings(eased(line, blur, closed=closed), closed)
    steering = np.diff(bearings) * blur
    sides = np.sign(steering) * (np.abs(steering) > _STRAIGHT)
    curved = [run for side in (1, -1) for run in runs(sides == side, closed=False)]
    curved.sort(key=min)
    # A bend takes half of the straight on either side, into which fitting may spread it.
    ends = [0, *((run[-1] + then[0]) // 2 for run, then in pairwise(curved)), _DETAIL - 1]
    bends = ((a / _DETAIL, b / _DETAIL, bearings[b] - bearings[a]) for a, b in pairwise(ends))
    return [bend for bend in bends if abs(bend[2]) >= _REAL_BEND]


def _keeps(shape: Shape, bends: list[tuple[float, float, float]]) -> bool:
    """Whether a shape still looks like its drawing, and turns most of the way at every bend."""
    bearings = _bearings(shape.line, shape.closed)
    for begins, ends, turn in bends:
        first, last = np.searchsorted(shape.shares, (begins, ends))
        steering = bearings[max(first - 3, 0) : last + 3] * np.sign(turn)
        if (steering - np.minimum.accumulate(steering)).max() < 0.55 * abs(turn):
            return False
    return shape.distortion <= _RECOGNISABLE


def _bearings(line: Floats, closed: bool) -> Floats:
    """The direction of travel at each spot, in radians that count on past a full turn."""
    x, y = headings(line, closed=closed, span=2).T
    return np.asarray(np.unwrap(np.arctan2(y, x)))


def _size(line: Floats) -> float:
    return float(np.ptp(line, axis=0).max())
