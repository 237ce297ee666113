"""The same track on a finer or coarser grid."""

import cv2
import numpy as np

from tracks.geometry import Point, Road, plus
from tracks.marks import bare_rows, line_marks, marked
from tracks.polyline import Floats
from tracks.survey import nearest_point
from tracks.track import (
    CHECKPOINTS,
    FINISH,
    HILLS,
    OIL,
    START,
    Line,
    Track,
    TrackError,
    build_track,
    line_through,
)

_AREAS = (*CHECKPOINTS, FINISH, START)


def resized(track: Track, width: int, height: int) -> Track:
    """A track stretched to a new number of squares. Its route may not survive shrinking."""
    road = _stretched(track.road, width, height)
    new_squares = _road_squares(road)
    stretch = np.array([width / track.width, height / track.height])
    marks = {
        square: mark
        for square, spot in new_squares.items()
        if (mark := track.square(nearest_point((spot + 0.5) / stretch - 0.5)))
        in (OIL, *HILLS, *_AREAS)
    }
    # A thin checkpoint could fall between two new squares, so areas are also carried forwards.
    for square, spot in _road_squares(track.road).items():
        if (mark := track.square(square)) in _AREAS:
            moved = nearest_point((spot + 0.5) * stretch - 0.5)
            if moved in new_squares and marks.get(moved) not in _AREAS:
                marks[moved] = mark
    marks = {square: mark for square, mark in marks.items() if mark != START or square in road}
    if track.line:
        marks |= line_marks(_line_on(road, track.line, stretch, marks))
    return build_track(marked(bare_rows(road), marks), road, name=track.name, author=track.author)


def _stretched(road: Road, width: int, height: int) -> Road:
    size, pixels = (width * road.samples, height * road.samples), np.asarray(road.image())
    if road.samples == 1:
        return Road(
            1, size, cv2.resize(pixels, size, interpolation=cv2.INTER_NEAREST_EXACT).tobytes()
        )
    # Without a blur, each press would enlarge the steps between samples into ripples.
    soft = cv2.resize(cv2.GaussianBlur(pixels, (0, 0), 1.2), size, interpolation=cv2.INTER_LINEAR)
    return Road(road.samples, size, cv2.threshold(soft, 127, 255, cv2.THRESH_BINARY)[1].tobytes())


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


def _line_on(road: Road, line: Line, stretch: Floats, marks: dict[Point, str]) -> Line:
    """The line where it was, or a square along if it would now run off down a side road."""
    middle = nearest_point((np.mean(line.points, axis=0) + 0.5) * stretch - 0.5)
    length = float(line.ends[1] - line.ends[0]) * stretch[abs(line.direction[0])]
    nearby = (plus(middle, step) for step in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)))
    lines = [line_through(road, point, line.direction) for point in nearby if point in road]
    if not lines:
        raise TrackError("The road would be too narrow at the start line.", line.points[0])
    return min(
        lines,
        key=lambda new: (
            new.ends[1] - new.ends[0] > length + 2,
            any(point in marks for point in new.points),
        ),
    )
