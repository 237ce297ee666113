"""The workshop's controls. Each takes a track and gives a new one, or a TrackError to show."""

from collections.abc import Iterable
from contextlib import suppress

import cv2
import numpy as np

from tracks.checks.shortcuts import check, secure
from tracks.checks.survey import Survey, middle_way
from tracks.editing.hazards import add_hill, add_oil, remove_hill, remove_oil
from tracks.editing.layout import Place, line_places
from tracks.editing.scale import TooBig, refitted, stretched
from tracks.geometry import Point, Road
from tracks.marks import checkpoint_marks, line_marks, remarked, starting_area
from tracks.polyline import Floats
from tracks.route import route
from tracks.track import (
    ARROWS,
    CHECKPOINTS,
    FINISH,
    HILLS,
    OIL,
    START,
    Track,
    TrackError,
    line_through,
)
from words import say

__all__ = [
    "add_hill",
    "add_oil",
    "move_start",
    "remove_hill",
    "remove_oil",
    "rescale",
    "reverse",
]

_CLOSE = 7  # squares
_TRIES = 6  # places to try for a line: each one costs a check of the whole track


def reverse(track: Track) -> Track:
    """The same road, driven the other way. Hills stay as they lie, so a climb becomes a descent."""
    marks = checkpoint_marks(track.checkpoints[::-1])
    if track.line:
        dx, dy = track.line.direction
        marks |= line_marks(line_through(track.road, track.line.points[0], (-dx, -dy)))
    else:
        marks |= dict.fromkeys(track.starts, FINISH)
        marks |= {point: START for point in track.finish if point in track.road}
    return remarked(track, marks, without=(*ARROWS, FINISH))


def move_start(track: Track) -> Track:
    """The line at the next good place along the route."""
    if track.line is None:
        raise TrackError(say("A sprint starts at its S squares, so it has no start line to move."))
    survey = Survey(track.road)
    loop = middle_way(track, survey)
    waymarks = _waymarks(track, survey, loop)
    for place in _next_places(track, survey, loop)[:_TRIES]:
        # The new line does the job of any checkpoint that it stands on.
        grid = starting_area(place.line)
        ahead = sorted(waymarks, key=lambda waymark: waymark[0] < place.along)
        marks = checkpoint_marks(area for _, area in ahead if area.isdisjoint(grid))
        moved = remarked(track, marks | line_marks(place.line), without=(*ARROWS, *CHECKPOINTS))
        with suppress(TrackError):
            secured = secure(moved)
            if _hazards(secured) != _hazards(track):  # a new checkpoint has covered some
                continue
            change = abs(len(middle_way(secured, survey)) - len(loop))
            if (track.checkpoints or secured is moved) and change <= 0.04 * len(loop) + 2:
                return secured
    raise TrackError(say("There is no other good place for the start line. Make the track bigger."))


def _hazards(track: Track) -> int:
    return sum(row.count(square) for row in track.rows for square in (OIL, *HILLS))


def _waymarks(track: Track, survey: Survey, loop: Floats) -> list[tuple[int, frozenset[Point]]]:
    """The checkpoints that a lap needs once its line has gone, and the spot where each is taken."""
    waymarks, along = [], 0
    for area in track.checkpoints:
        apart = np.abs(loop[along:, None] - list(area)).max(axis=2).min(axis=1)
        along += int((apart <= apart.min() + 0.5).argmax())
        waymarks.append((along, area))
    # On a figure of eight the line is a waymark too, unless a checkpoint stands close to it.
    if 0 < len(waymarks) < len(CHECKPOINTS) and survey.junctions(loop).any():
        nearest = min(waymarks[0][0], len(loop) - along)
        taken = set[Point]().union(*track.checkpoints)
        if nearest > _CLOSE and (gate := survey.best_gate(loop[:1], taken)):
            waymarks.insert(0, (0, gate))
    return waymarks


def _next_places(track: Track, survey: Survey, loop: Floats) -> list[Place]:
    """The best place of each stretch, good ones first, in the order that a car comes to them."""
    stride = max(len(loop) // 12, 4)
    free = [
        place
        for place in line_places(survey, loop)
        if not any(track.square(point) in (OIL, *HILLS) for point in place.line.points)
    ]
    peaks: list[Place] = []
    for place in sorted(free, key=lambda place: -place.merit):
        # The old line is at both ends of the loop.
        others = (0, len(loop), *(peak.along for peak in peaks))
        if place.merit and all(abs(place.along - along) >= stride for along in others):
            peaks.append(place)
    return sorted(peaks, key=lambda place: (place.merit < 0.6 * peaks[0].merit, place.along))


def rescale(track: Track, factor: float) -> Track:
    """The same shape, about `factor` times as long, on a road as wide as before."""
    # Typed squares have no middle line to redraw the road from.
    for resize in (stretched, refitted) if track.smooth else (stretched,):
        try:
            resized = resize(track, factor)
            if _same_race(track, resized, factor):
                check(resized)
                break
        except TooBig:
            raise
        except TrackError:
            continue
    else:
        raise TrackError(
            say(
                "At that size the road would close up, or its walls would wear too thin. "
                "Keep this size."
            )
        )
    return _with_hazards_of(track, resized)


def _same_race(track: Track, resized: Track, factor: float) -> bool:
    """An edit that opens or shuts a way shows in the islands, or in the length of the route."""
    before, after = route(track), route(resized)
    if before is None or after is None or len(resized.checkpoints) != len(track.checkpoints):
        return False
    share_of_change = (len(after) / len(before) - 1) / (factor - 1)
    return (
        0.2 < share_of_change < 2
        and len(Survey(resized.road).girths()) == len(Survey(track.road).girths())
        and _pieces_of_wall(resized.road) <= _pieces_of_wall(track.road)
        and _thin_wall(resized.road) <= _thin_wall(track.road) + 2
    )


def _pieces_of_wall(road: Road) -> int:
    """Walls that meet only at a corner count as two, for they look as if a car could pass."""
    wall = np.pad(~np.asarray(road.image()), 1, constant_values=255)
    return cv2.connectedComponents(wall, connectivity=4)[0] - 1


def _thin_wall(road: Road) -> float:
    """How many squares' worth of wall is less than a square thick, and so hard to see."""
    wall = np.pad(~np.asarray(road.image()), road.samples, constant_values=255)
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (road.samples, road.samples))
    return np.count_nonzero(cv2.morphologyEx(wall, cv2.MORPH_TOPHAT, brush)) / road.samples**2


def _with_hazards_of(track: Track, edited: Track) -> Track:
    """The edited track, unless it has lost a puddle or a hill."""
    if _patches(edited, OIL) < _patches(track, OIL):
        raise TrackError(say("That would wipe out some of the oil. Remove the oil first."))
    if _patches(edited, HILLS) < _patches(track, HILLS):
        raise TrackError(say("That would flatten a hill. Remove the hills first."))
    return edited


def _patches(track: Track, kinds: Iterable[str]) -> int:
    squares = np.isin([list(row) for row in track.rows], list(kinds))
    return cv2.connectedComponents(squares.view(np.uint8))[0] - 1
