"""Turning a bare road into a circuit: where its line and checkpoints go."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracks.checks import secure
from tracks.geometry import Road, Vector
from tracks.marks import bare_rows, checkpoint_marks, line_marks, marked, starting_area
from tracks.survey import Floats, Spot, Survey, evenly, headings, nearest_point, runs
from tracks.track import (
    CHECKPOINTS,
    Line,
    Track,
    TrackError,
    build_track,
    line_through,
)

FULL_GRID = 8  # cars
_RUN_UP = 14  # squares of clear road ahead that make a place as good as it gets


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
    if len(centre) < 3 or len(survey.girths()) < 2:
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
    areas, longest = [], 4 * float(np.median(survey.widths(loop)))
    for stretch in _checkpoint_stretches(survey, loop):
        if gate := survey.best_gate(loop[stretch], taken, longest):
            areas.append((int(stretch[len(stretch) // 2]), gate))
            taken |= gate
    areas.sort(key=lambda area: area[0])
    marks = line_marks(place.line) | checkpoint_marks(gate for _, gate in areas)
    return secure(build_track(marked(bare_rows(road), marks), road, name=name))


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


def _checkpoint_stretches(survey: Survey, loop: Floats) -> list[NDArray[np.intp]]:
    """Where to look for each checkpoint: up to three between one junction and the next."""
    junctions = survey.junctions(loop)
    if not junctions.any() or len(survey.girths()) == 2:  # one island leaves no choice of way
        return []
    links = [run for run in runs(~junctions, closed=True) if len(run) > 3]
    if len(links) > len(CHECKPOINTS):
        raise TrackError(
            "The road crosses or touches itself too often for nine checkpoints to mark the way. "
            "Take out a crossing.",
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
