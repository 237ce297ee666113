"""The workshop's controls. Each takes a track and gives a new one, or a TrackError to show."""

from contextlib import suppress

import numpy as np

from tracks.checks import check, secure
from tracks.geometry import Point
from tracks.hazards import add_hill, add_oil, remove_hill, remove_oil
from tracks.layout import Place, line_places
from tracks.marks import checkpoint_marks, line_marks, remarked, starting_area
from tracks.polyline import Floats
from tracks.route import route
from tracks.scale import resized
from tracks.survey import Survey, middle_way
from tracks.track import (
    ARROWS,
    CHECKPOINTS,
    FINISH,
    HILLS,
    MAX_SIDE,
    OIL,
    START,
    Track,
    TrackError,
    line_through,
)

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
        raise TrackError("A sprint starts at its S squares, so it has no start line to move.")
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
            change = abs(len(middle_way(secured, survey)) - len(loop))
            if (track.checkpoints or secured is moved) and change <= 0.04 * len(loop) + 2:
                return secured
    raise TrackError("There is no other good place for the start line. Make the track bigger.")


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
    """The same shape, `factor` times as many squares across."""
    width, height = round(track.width * factor), round(track.height * factor)
    if max(width, height) > MAX_SIDE:
        raise TrackError(
            f"That would be {width}x{height} squares, and the limit is {MAX_SIDE}x{MAX_SIDE}."
        )
    if min(width, height) > 0:
        with suppress(TrackError):
            scaled = resized(track, width, height)
            if len(scaled.checkpoints) == len(track.checkpoints) and _same_route(
                track, scaled, factor
            ):
                check(scaled)
                return scaled
    raise TrackError(
        "At that size the road would close up or a wall would open a shortcut. Keep this size."
    )


def _same_route(track: Track, edited: Track, factor: float) -> bool:
    """An edit that opens or shuts a way shows in the length of the route."""
    before, after = route(track), route(edited)
    if before is None or after is None:
        return False
    return abs(len(after) - len(before) * factor) <= 0.1 * len(after) + 4
