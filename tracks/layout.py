"""Turning a bare road into a circuit: where its line and checkpoints go."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tracks.geometry import Point, Road, Vector
from tracks.survey import Floats, Spot, Survey, evenly, headings, nearest_point, runs
from tracks.track import (
    ARROWS,
    CHECKPOINTS,
    ROAD,
    WALL,
    Line,
    Track,
    TrackError,
    build_track,
    line_through,
)

FULL_GRID = 8  # cars
_RUN_UP = 14  # squares of clear road ahead that make a place as good as it gets
_ARROW = {direction: arrow for arrow, direction in ARROWS.items()}


class Place(NamedTuple):
    """Somewhere that a line could go."""

    along: int  # the index of its spot on the loop
    line: Line
    cars: int
    merit: float  # 1 for square across a long straight, with a full grid


def lay_out(
    road: Road, centre: Sequence[Spot], start: Spot | None = None, *, name: str = ""
) -> Track:
    """A circuit that follows a closed centre line, given in driving order, from near `start`."""
    survey = Survey(road)
    if len(centre) < 3 or survey.walls.max() < 2:
        raise TrackError("The road does not make a loop. Join its ends round an infield.")
    loop = evenly(centre, closed=True)
    places = line_places(survey, loop)
    if not places:
        raise TrackError(
            "There is nowhere to put the start line. Give the road a straight, clear of any "
            "crossing, that runs across or down the sheet."
        )
    if start is None:
        place = max(places, key=lambda place: place.merit)
    else:
        place = min(places, key=lambda place: _cost_from(start, place))

    loop = np.roll(loop, -place.along, axis=0)
    taken = set(starting_area(place.line))
    areas = []
    for stretch in _checkpoint_stretches(survey, loop):
        if gate := best_gate(survey, loop[stretch], taken):
            areas.append((int(stretch[len(stretch) // 2]), gate))
            taken |= gate
    areas.sort(key=lambda area: area[0])
    marks = line_marks(place.line) | checkpoint_marks(gate for _, gate in areas)
    return build_track(marked(bare_rows(road), marks), road, name=name)


def _cost_from(start: Spot, place: Place) -> float:
    """A drawn start moves a few squares for a fuller grid or a squarer line, but no further."""
    distance = min(math.dist(start, point) for point in place.line.points)
    return distance + max(FULL_GRID - place.cars, 0) + 3 * (1 - place.merit)


def line_places(survey: Survey, loop: Floats) -> list[Place]:
    """Every place on a loop where a line cuts the road cleanly and is crossed once a lap."""
    forward, trend = headings(loop, closed=True), headings(loop, closed=True, span=7)
    junctions = survey.junctions(loop)
    usual_width = float(np.median(survey.widths(loop)))
    places: dict[Line, Place] = {}
    for along, spot in enumerate(loop):
        axis = int(np.abs(forward[along]).argmax())
        sign = 1 if forward[along, axis] > 0 else -1
        direction: Vector = (0, sign) if axis else (sign, 0)
        point = nearest_point(spot)
        if junctions[along] or point not in survey.road:
            continue
        line = line_through(survey.road, point, direction)
        if line in places or not _crossed_once(line, loop) or not _parts_walls(survey, line):
            continue
        points, ahead = np.array(line.points, dtype=np.float64), np.array(direction, np.float64)
        behind = survey.sight(points, -ahead, 5)
        cars = int(np.minimum(np.ceil(behind), 3).sum())
        merit = (
            min(cars / FULL_GRID, 1) ** 2
            * float(survey.sight(points, ahead, _RUN_UP).mean() / _RUN_UP) ** 0.5
            * float(behind.mean() / 5)
            * max(float(trend[along] @ ahead), 0) ** 2
            * min(1.3 * usual_width / float(line.ends[1] - line.ends[0]), 1)
        )
        places[line] = Place(along, line, cars, merit)
    return list(places.values())


def _crossed_once(line: Line, loop: Floats) -> bool:
    axis = abs(line.direction[0])
    past = (loop - line.points[0]) @ line.direction >= 0
    across = loop[past != np.roll(past, 1), axis]
    return int(((across >= line.ends[0] - 0.5) & (across <= line.ends[1] + 0.5)).sum()) == 1


def _parts_walls(survey: Survey, line: Line) -> bool:
    """A line with the same wall at both ends only cuts off a bay."""
    axis = abs(line.direction[0])
    ends = np.array([line.points[0]] * 2, dtype=np.float64)
    ends[:, axis] = np.array(line.ends, dtype=np.float64) + np.array([-0.5, 0.5]) / survey.samples
    one, other = survey.wall_at(ends)
    return bool(one != other)


def _checkpoint_stretches(survey: Survey, loop: Floats) -> list[np.ndarray]:
    """Where to look for each checkpoint: up to three between one junction and the next."""
    junctions = survey.junctions(loop)
    if not junctions.any():
        return []
    links = sorted((run for run in runs(~junctions, closed=True) if len(run) > 3), key=len)
    if len(links) > len(CHECKPOINTS):
        raise TrackError(
            "The road crosses or touches itself too often for nine checkpoints to mark the way. "
            "Take out a crossing.",
            nearest_point(loop[junctions][0]),
        )
    stretches, left = [], len(CHECKPOINTS)
    for done, link in enumerate(links):
        count = min(3, left // (len(links) - done), len(link) // 3)
        left -= count
        stretches += np.array_split(link, count)
    return stretches


def best_gate(survey: Survey, spots: Floats, taken: set[Point]) -> frozenset[Point] | None:
    """A short wall-to-wall checkpoint near the middle of some spots, clear of `taken` squares."""
    step = max(len(spots) // 12, 1)
    offers = [
        (len(gate.squares) + 6 * abs(at / len(spots) - 0.5), gate.squares)
        for at in range(0, len(spots), step)
        if (gate := survey.gate(spots[at])) and taken.isdisjoint(gate.squares)
    ]
    return min(offers, key=lambda offer: offer[0])[1] if offers else None


def starting_area(line: Line) -> list[Point]:
    """The line, the starting grid, and a square of room at either end."""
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
