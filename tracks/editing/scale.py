"""The same track made longer or shorter, on a road as wide as before."""

import math
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tracks.checks.survey import Survey, middle_way, nearest_point
from tracks.editing.spacing import shaped
from tracks.geometry import Point, Road, plus
from tracks.marks import bare_rows, line_marks, marked
from tracks.polyline import Floats, eased, headings, length
from tracks.track import (
    CHECKPOINTS,
    FINISH,
    HILLS,
    MAX_SIDE,
    OIL,
    SMOOTH_SAMPLES,
    START,
    Line,
    Track,
    TrackError,
    build_track,
    line_through,
)
from words import say

_AREAS = (*CHECKPOINTS, FINISH, START)
_WIDEST = 10  # squares: anything wider is open ground, which grows and shrinks with the rest
_ROOMY = 4  # squares: a narrower road is let grow with the track
_PAD = 3  # squares round the sheet, for the road to widen into
_STEPS = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))

Bitmap = NDArray[np.uint8]


class Resized(NamedTuple):
    """A new road, and how to get from spots on the old one to spots on it, and back."""

    road: Road
    forward: Callable[[Floats], Floats]
    back: Callable[[Floats], Floats]


def stretched(track: Track, factor: float) -> Track:
    """Every wall kept as drawn. Shrinking takes from the grass, and so may wear a wall through."""
    old = track.road
    samples = SMOOTH_SAMPLES if track.smooth else 5
    size = track.width * samples, track.height * samples
    fine = cv2.resize(np.asarray(old.image()), size, interpolation=cv2.INTER_NEAREST_EXACT)
    margin = np.array(cv2.boundingRect(fine)[:2]) / samples
    fine = _widened(np.pad(fine, _PAD * samples), 1 / factor, samples, square=not track.smooth)
    left, top, across, down = cv2.boundingRect(fine)
    span = np.array([across, down]) / samples
    new_span = np.maximum(np.floor(span * factor * old.samples + 0.5), 1) / old.samples
    margin = np.minimum(margin, 2)
    width, height = np.ceil(new_span + 2 * margin).astype(int).tolist()
    if max(width, height) > MAX_SIDE:
        raise TooBig(
            say(
                "That would be {size} squares, and the limit is {side}x{side}.",
                size=f"{width}x{height}",
                side=MAX_SIDE,
            )
        )
    if not span.all():
        raise TrackError(say("There would be no road left."))

    # Without a blur, each press would enlarge the steps between samples into ripples.
    soft = cv2.GaussianBlur(fine, (0, 0), 1.2) if track.smooth else fine
    (x, y), (columns, rows) = np.round(np.array([margin, new_span]) * old.samples).astype(int)
    cut = soft[top : top + down, left : left + across]
    sheet = np.zeros((height * old.samples, width * old.samples), np.uint8)
    sheet[y : y + rows, x : x + columns] = 255 * (
        cv2.resize(cut, (columns, rows), interpolation=cv2.INTER_AREA) > 127
    )
    road = Road(old.samples, sheet.shape[::-1], sheet.tobytes())
    corner, new_corner = np.array([left, top]) / samples - _PAD - 0.5, margin - 0.5
    return _furnished(
        track,
        Resized(
            road,
            lambda spots: (spots - corner) * new_span / span + new_corner,
            lambda spots: (spots - new_corner) * span / new_span + corner,
        ),
    )


class TooBig(TrackError):
    """The track would outgrow the largest sheet."""


def _widened(road: Bitmap, factor: float, samples: int, *, square: bool) -> Bitmap:
    """Each stretch `factor` times as wide, about its own middle, unless that would pinch it."""
    metric = (cv2.DIST_C, 3) if square else (cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    depth = cv2.distanceTransform(road, *metric)
    usual = min(2 * float(depth[road > 0].mean()), _WIDEST * samples / 2)
    # Half of the road's width is the greatest depth near by. A bay or a crossing counts for less.
    reach = 2 * math.ceil(1.2 * usual) + 1
    half = np.minimum(depth, 1.2 * usual)
    # In place and row by row, since on the largest sheet each such array takes 36 MB.
    cv2.dilate(half, np.ones((reach, reach), np.uint8), dst=half)
    cv2.blur(half, (samples, samples), dst=half)
    widened = np.zeros_like(road)
    if factor < 1:
        for y, row in enumerate(half):
            shift = row - np.maximum(row, _ROOMY * samples / 2) * factor + 0.5
            widened[y, depth[y] > np.maximum(shift, 0)] = 255
    else:
        from_road = cv2.distanceTransform(~road, *metric, dst=depth)
        for y, row in enumerate(half):
            widened[y, from_road[y] < row * (factor - 1) + 0.5] = 255
    return widened


def refitted(track: Track, factor: float) -> Track:
    """A new road of even width along the old one's middle, with its stretches pushed apart."""
    survey, closed = Survey(track.road), track.line is not None
    way = middle_way(track, survey)
    width = float(np.median(survey.narrowest(way, _WIDEST)))
    forward = headings(way, closed=closed)
    left = forward[:, ::-1] * (1, -1)
    lean = (survey.sight(way, left, width) - survey.sight(way, -left, width)) / 2
    way = way + left * eased(lean.clip(-1, 1)[:, None], 1.5, closed=closed)
    if not closed:  # the way stops short of the road's ends
        outwards = forward[[0, -1]] * [[-1], [1]]
        spare = np.maximum(survey.sight(way[[0, -1]], outwards, 2 * width) - width / 2, 0)
        first, last = way[[0, -1]] + outwards * spare[:, None]
        way = np.vstack([first, way, last])
    shape = shaped(way, factor * length(way, closed=closed), closed=closed, width=width)
    if shape is None:
        raise TrackError(say("There would be no room for the road."))
    road, line = shape.road()
    return _furnished(
        track,
        Resized(
            road,
            lambda spots: _alongside(spots, shape.drawn, line),
            lambda spots: _alongside(spots, line, shape.drawn),
        ),
    )


def _alongside(spots: Floats, line: Floats, moved: Floats) -> Floats:
    """Spots carried along with the nearest part of a line that has moved."""
    nearest = [int(((line - spot) ** 2).sum(axis=1).argmin()) for spot in spots]
    return np.asarray(spots + (moved - line)[nearest])


def _furnished(track: Track, new: Resized) -> Track:
    """A track's line, areas and surfaces, moved on to a new road."""
    road, old_squares = new.road, _road_squares(track.road)
    squares = _road_squares(road)
    # The road now reaches a little further or less far, so its edge takes after what is beside it.
    verge = {
        plus(square, step): track.square(square) for step in _STEPS[::-1] for square in old_squares
    }
    sources = new.back(np.array(list(squares.values())).reshape(-1, 2))
    marks = {
        square: mark
        for square, spot in zip(squares, sources, strict=True)
        if (mark := verge.get(nearest_point(spot), "")) in (OIL, *HILLS, *_AREAS)
    }
    # A thin area could fall between two new squares, so areas are also carried forwards.
    areas = [square for square, mark in verge.items() if mark in _AREAS]
    targets = new.forward(np.array(areas, dtype=np.float64).reshape(-1, 2))
    for square, spot in zip(areas, targets, strict=True):
        steps = _STEPS if square in old_squares else _STEPS[:1]
        near = (plus(nearest_point(spot), step) for step in steps)
        moved = next((point for point in near if point in squares), None)
        if moved and marks.get(moved) not in _AREAS:
            marks[moved] = verge[square]
    marks = {square: mark for square, mark in marks.items() if mark != START or square in road}
    old_oil = sum(track.square(square) == OIL for square in old_squares)
    marks |= _more_oil(round(old_oil * len(squares) / len(old_squares)), squares, marks)
    if track.line:
        middle = new.forward(np.mean(track.line.points, axis=0, keepdims=True))[0]
        marks |= line_marks(_line_on(road, track.line, nearest_point(middle), marks))
    elif starts := [square for square, mark in marks.items() if mark == START]:
        marks |= dict.fromkeys(_more_starts(road, starts, len(track.starts), marks), START)
    return build_track(marked(bare_rows(road), marks), road, name=track.name, author=track.author)


def _more_oil(wanted: int, squares: Collection[Point], marks: dict[Point, str]) -> dict[Point, str]:
    """Moving the walls trims the puddles beside them, so they spread to keep their share of road.

    They spread first where they are most hemmed in by oil, which keeps them round.
    """
    oil = [square for square, mark in marks.items() if mark == OIL]
    beside = Counter(plus(square, step) for square in oil for step in _STEPS[1:5])
    free = [
        square for square, _ in beside.most_common() if square in squares and square not in marks
    ]
    return dict.fromkeys(free[: max(wanted - len(oil), 0)], OIL)


def _more_starts(
    road: Road, starts: list[Point], cars: int, marks: dict[Point, str]
) -> list[Point]:
    """Free points beside a sprint's start, so that it seats as many cars as it did."""
    beside = {
        plus(start, step)
        for start in starts
        for step in _STEPS[1:5]
        if road.wall_met(start, step) is None
    }
    middle = np.mean(starts, axis=0)
    free = sorted(beside - marks.keys(), key=lambda point: (math.dist(point, middle), point))
    return free[: max(cars - len(starts), 0)]


def _road_squares(road: Road) -> dict[Point, Floats]:
    """Every square that holds some road, and the middle of that road."""
    size = road.samples
    blocks = (np.asarray(road.image()) > 0).reshape(road.size[1] // size, size, -1, size)
    by_column, by_row = blocks.sum(axis=1, dtype=np.uint8), blocks.sum(axis=3, dtype=np.uint8)
    ys, xs = np.nonzero(by_column.any(axis=2))
    offsets = (np.arange(size) - size // 2) / size
    lean = np.column_stack([by_column[ys, xs] @ offsets, by_row[ys, :, xs] @ offsets])
    middles = np.column_stack([xs, ys]) + lean / by_column[ys, xs].sum(axis=1)[:, None]
    return dict(zip(zip(xs.tolist(), ys.tolist(), strict=True), middles, strict=True))


def _line_on(road: Road, line: Line, middle: Point, marks: dict[Point, str]) -> Line:
    """The line where it was, or a square along if it would now run off down a side road."""
    nearby = (plus(middle, step) for step in _STEPS[:5])
    lines = [line_through(road, point, line.direction) for point in nearby if point in road]
    if not lines:
        raise TrackError(say("The road would be too narrow at the start line."), line.points[0])
    return min(
        lines,
        key=lambda new: (
            new.ends[1] - new.ends[0] > line.ends[1] - line.ends[0] + 2,
            any(point in marks for point in new.points),
        ),
    )
