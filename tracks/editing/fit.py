"""Fitting a centre line to a race.

People draw roads thin, so a faithful copy is far too long to race. Here the line is shrunk, and
stretches that then crowd each other are pushed apart until a road fits between them. The shorter
the line, the more that bends it out of shape, so lengths are tried from the shortest up.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from tracks.checks.survey import runs
from tracks.editing.spacing import Shape, shaped
from tracks.polyline import (
    Floats,
    Spot,
    bearings,
    crossings,
    eased,
    extent,
    length,
    resample,
)
from tracks.track import Track, TrackError
from words import say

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
        raise TrackError(refusals[0].message)  # its square is on a sheet that nobody has seen
    if not made:
        raise TrackError(
            say(
                "The road is too tangled to make a race of. Leave more room between its stretches, "
                "or take out some bends and crossings."
            )
        )


def _best_first(centre: Floats, closed: bool) -> Iterator[Shape]:
    """The shortest shape that is true to life, or failing that the truest that is not too long."""
    shapes = _shapes(centre, closed)
    shorter: list[Shape] = []
    for shape in shapes:
        if shape.moves > _MOST_MOVES or extent(shape.line) > _PHONE:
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
        square = length(centre, closed=closed) / squares
        line = _with_open_loops(centre, found, _LOOP * square, closed)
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
        raise TrackError(say("There is no road to make a race of."))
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
            say(
                "The road crosses itself {n} time, and the limit is {most}. Take some crossings "
                "out.",
                "The road crosses itself {n} times, and the limit is {most}. Take some crossings "
                "out.",
                n=real,
                most=_MOST_CROSSINGS,
            )
        )
    return line[keep]


def _real_bends(centre: Floats, closed: bool) -> list[tuple[float, float, float]]:
    """Where each bend begins and ends, as shares of the way, and how far it turns right."""
    line = resample(centre, _DETAIL, closed=closed)
    blur = _WOBBLE * extent(line) * _DETAIL / length(line, closed=closed)
    angles = bearings(eased(line, blur, closed=closed), closed=closed)
    steering = np.diff(angles) * blur
    sides = np.sign(steering) * (np.abs(steering) > _STRAIGHT)
    curved = [run for side in (1, -1) for run in runs(sides == side, closed=False)]
    curved.sort(key=min)
    # A bend takes half of the straight on either side, into which fitting may spread it.
    ends = [0, *((run[-1] + then[0]) // 2 for run, then in pairwise(curved)), _DETAIL - 1]
    bends = ((a / _DETAIL, b / _DETAIL, angles[b] - angles[a]) for a, b in pairwise(ends))
    return [bend for bend in bends if abs(bend[2]) >= _REAL_BEND]


def _keeps(shape: Shape, bends: list[tuple[float, float, float]]) -> bool:
    """Whether a shape looks like its drawing, and turns at least half as far at every bend."""
    angles = bearings(shape.line, closed=shape.closed)
    for begins, ends, turn in bends:
        first, last = np.searchsorted(shape.shares, (begins, ends))
        steering = angles[max(first - 3, 0) : last + 3] * np.sign(turn)
        if (steering - np.minimum.accumulate(steering)).max() < abs(turn) / 2:
            return False
    return shape.distortion <= _RECOGNISABLE
