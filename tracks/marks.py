"""Writing on a track's grid of squares."""

from collections.abc import Iterable, Sequence

import numpy as np

from tracks.geometry import Point, Road
from tracks.track import ARROWS, CHECKPOINTS, ROAD, WALL, Line, Track, build_track

_ARROW = {direction: arrow for arrow, direction in ARROWS.items()}


def starting_area(line: Line) -> list[Point]:
    """The line, the starting grid, and a square of room before and after."""
    dx, dy = line.direction
    return [(x + dx * ahead, y + dy * ahead) for x, y in line.points for ahead in range(-3, 2)]


def bare_rows(road: Road) -> list[str]:
    """A road's grid, with nothing on it."""
    half, step = road.samples // 2, road.samples
    points = np.asarray(road.image())[half::step, half::step]
    return ["".join(row) for row in np.where(points, ROAD, WALL)]


def line_marks(line: Line) -> dict[Point, str]:
    return dict.fromkeys(line.points, _ARROW[line.direction])


def checkpoint_marks(areas: Iterable[Iterable[Point]]) -> dict[Point, str]:
    return {point: CHECKPOINTS[index] for index, area in enumerate(areas) for point in area}


def marked(rows: Sequence[str], marks: dict[Point, str]) -> list[str]:
    grid = [list(row) for row in rows]
    for (x, y), square in marks.items():
        grid[y][x] = square
    return ["".join(row) for row in grid]


def remarked(track: Track, marks: dict[Point, str], without: Iterable[str] = ()) -> Track:
    """A track with some kinds of square rubbed out, and then `marks` put on."""
    gone = set(without)
    rubbed = {
        (x, y): ROAD if (x, y) in track.road else WALL
        for y, row in enumerate(track.rows)
        for x, square in enumerate(row)
        if square in gone
    }
    rows = marked(track.rows, rubbed | marks)
    return build_track(rows, track.road, name=track.name, author=track.author)
