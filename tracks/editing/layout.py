"""Turning a bare road into a circuit or a sprint: where its start, finish and checkpoints go."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tracks.checks.shortcuts import secure
from tracks.checks.survey import Survey, nearest_point, runs
from tracks.geometry import Point, Road, Vector
from tracks.marks import bare_rows, checkpoint_marks, line_marks, marked, starting_area
from tracks.polyline import Floats, Spot, evenly, headings
from tracks.track import (
    CHECKPOINTS,
    FINISH,
    START,
    Line,
    Track,
    TrackError,
    build_track,
    line_through,
)
from words import say

FULL_GRID = 8  # cars
_FINISH_DEPTH = 3.5  # squares
_RUN_UP = 14  # squares of clear road ahead that make a place as good as it gets


class Place(NamedTuple):
    """Somewhere that a line could go."""

    along: int  # the index of its spot on the loop
    line: Line
    cars: int
    merit: float  # 1 for square across a long straight, with a full grid


def lay_out(road: Road, centre: ArrayLike, start: Spot | None = None, *, name: str = "") -> Track:
    """A circuit that follows a closed centre line, given in driving order, from near `start`."""
    survey = Survey(road)
    if np.shape(centre)[0] < 3 or len(survey.girths()) < 2:
        raise TrackError(say("The road does not make a loop. Join its ends round an infield."))
    loop = evenly(centre, closed=True)
    places = line_places(survey, loop)
    if not places:
        raise TrackError(
            say(
                "There is nowhere to put the start line. Give the road a straight, clear of any "
                "crossing, that runs across or down the sheet."
            )
        )
    if start is None:
        place = max(places, key=lambda place: place.merit)
    else:
        place = min(places, key=lambda place: _cost_from(start, place))

    loop = np.roll(loop, -place.along, axis=0)
    checkpoints = _checkpoints(survey, loop, set(starting_area(place.line)), closed=True)
    marks = line_marks(place.line) | checkpoints
    return secure(build_track(marked(bare_rows(road), marks), road, name=name))


def lay_out_sprint(road: Road, centre: ArrayLike, *, name: str = "") -> Track:
    """A sprint along an open centre line, from its first spot to its last."""
    survey, way = Survey(road), evenly(centre, closed=False)
    width = float(np.median(survey.widths(way)))
    grid = {point: depth for point, depth in _end(survey, way, width).items() if point in road}
    end = _end(survey, way[::-1], width)
    if not grid or not end:
        raise TrackError(
            say("The road is too narrow at its ends for a start and a finish. Widen it.")
        )
    front = sorted(grid.values())[:FULL_GRID][-1] + 0.3  # whole rows, until everyone has a place
    starts = {point for point, depth in grid.items() if depth <= front}
    finish = {point for point, depth in end.items() if depth <= min(end.values()) + _FINISH_DEPTH}
    if starts & finish:
        raise TrackError(say("The road is too short for a sprint. Make it longer."))
    marks = dict.fromkeys(starts, START) | dict.fromkeys(finish, FINISH)
    marks |= _checkpoints(survey, way, starts | finish, closed=False)
    return build_track(marked(bare_rows(road), marks), road, name=name)


def _end(survey: Survey, way: Floats, width: float) -> dict[Point, float]:
    """The squares of road round a way's first spot, and how far along the way each lies."""
    forward = headings(way, closed=False)[0]
    inside = way[min(2, len(way) - 1)]
    (x, y), reach = nearest_point(way[0]), math.ceil(width)
    depths = {}
    for square in product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1)):
        offset = square - inside
        apart = max(math.hypot(*offset), 1e-9)
        # Another stretch may pass close by, behind a wall.
        if survey.has_road(square) and survey.sight(inside, offset / apart, apart + 1) > apart - 1:
            depths[square] = float(offset @ forward)
    return depths


def _checkpoints(
    survey: Survey, way: Floats, taken: set[Point], *, closed: bool
) -> dict[Point, str]:
    """Marks that hold cars to a way where it crosses itself, clear of `taken` squares."""
    areas, longest = [], 4 * float(np.median(survey.widths(way)))
    for stretch in _checkpoint_stretches(survey, way, closed):
        if gate := survey.best_gate(way[stretch], taken, longest):
            areas.append((int(stretch[len(stretch) // 2]), gate))
            taken = taken | gate
    areas.sort(key=lambda area: area[0])
    return checkpoint_marks(gate for _, gate in areas)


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
        if line in places or not _crossed_once(line, loop):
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
    return _across_the_whole_road(survey, list(places.values()), bool(junctions.any()))


def _crossed_once(line: Line, loop: Floats) -> bool:
    axis = abs(line.direction[0])
    past = (loop - line.points[0]) @ line.direction >= 0
    across = loop[past != np.roll(past, 1), axis]
    return int(((across >= line.ends[0] - 0.5) & (across <= line.ends[1] + 0.5)).sum()) == 1


def _walls_joined(survey: Survey, line: Line) -> frozenset[int]:
    axis = abs(line.direction[0])
    ends = np.array([line.points[0]] * 2, dtype=np.float64)
    ends[:, axis] = np.array(line.ends, dtype=np.float64) + np.array([-0.5, 0.5]) / survey.samples
    return frozenset(survey.wall_at(ends).tolist())


def _across_the_whole_road(survey: Survey, places: list[Place], lobes: bool) -> list[Place]:
    """Leave out lines that cut off a bay, end at a bollard or cross one lane of a fork."""
    girths = survey.girths()
    joined = [_walls_joined(survey, place.line) for place in places]
    lesser = [min(girths[wall] for wall in walls) * (len(walls) - 1) for walls in joined]
    # The infield is the biggest island, but each lobe of a figure of eight has its own.
    least = max(lesser, default=0) / (3 if lobes else 1)
    return [place for place, girth in zip(places, lesser, strict=True) if girth >= least > 0]


def _checkpoint_stretches(survey: Survey, loop: Floats, closed: bool) -> list[NDArray[np.intp]]:
    """Where to look for each checkpoint: up to three between one junction and the next."""
    junctions = survey.junctions(loop, closed=closed)
    islands = len(survey.girths()) - 1
    if not junctions.any() or islands == (1 if closed else 0):  # there is no choice of way
        return []
    links = [run for run in runs(~junctions, closed=closed) if len(run) > 3]
    if not closed:  # every car drives the first and the last
        links = [link for link in links if link[0] > 0 and link[-1] < len(loop) - 1]
    if len(links) > len(CHECKPOINTS):
        raise TrackError(
            say(
                "The road crosses or touches itself too often for nine checkpoints to mark the "
                "way. Take out a crossing."
            ),
            nearest_point(loop[junctions][0]),
        )
    # One checkpoint holds a link that runs straight. The more it curls back, the more it needs.
    curls = [len(link) - math.dist(loop[link[0]], loop[link[-1]]) for link in links]
    wants = sorted(
        (-curl / count, index)
        for index, curl in enumerate(curls)
        for count in (2, 3)
        if curl / count > 3
    )
    extras = [index for _, index in wants[: len(CHECKPOINTS) - len(links)]]
    stretches = [
        stretch
        for index, link in enumerate(links)
        for stretch in np.array_split(link, 1 + extras.count(index))
    ]
    return [stretch for stretch in stretches if 0 not in stretch]  # the line serves for its own
