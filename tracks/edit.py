"""The workshop's controls. Each takes a track and gives a new one, or a TrackError to show."""

from contextlib import suppress

import numpy as np

from tracks.checks import check, secure
from tracks.hazards import add_hill, add_oil, has_hill, has_oil, remove_hill, remove_oil
from tracks.layout import Place, checkpoint_marks, line_marks, line_places, remarked
from tracks.route import route
from tracks.scale import resized
from tracks.survey import Floats, Survey, middle_way
from tracks.track import (
    ARROWS,
    FINISH,
    MAX_SIDE,
    ROAD,
    START,
    Track,
    TrackError,
    line_through,
)

__all__ = [
    "add_hill",
    "add_oil",
    "has_hill",
    "has_oil",
    "move_start",
    "remove_hill",
    "remove_oil",
    "rescale",
    "reverse",
]

_TRIES = 12  # places to try for a line: each one costs a check of the whole track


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
    passed = _checkpoints_along(track, loop)
    for place in _next_places(track, survey, loop)[:_TRIES]:
        first = sum(along < place.along for along in passed)
        areas = track.checkpoints[first:] + track.checkpoints[:first]
        moved = remarked(track, checkpoint_marks(areas) | line_marks(place.line), without=ARROWS)
        with suppress(TrackError):
            # The old line may have been all that made cars drive its loop of a figure of eight.
            secured = secure(moved)
            if (track.checkpoints or secured is moved) and _same_route(track, secured, 1):
                return secured
    raise TrackError("There is no other good place for the start line. Make the track bigger.")


def _checkpoints_along(track: Track, loop: Floats) -> list[int]:
    """The spot of the loop at which each checkpoint is taken."""
    passed = [0]
    for area in track.checkpoints:
        apart = np.abs(loop[passed[-1] :, None] - list(area)).max(axis=2).min(axis=1)
        passed.append(passed[-1] + int((apart <= apart.min() + 0.5).argmax()))
    return passed[1:]


def _next_places(track: Track, survey: Survey, loop: Floats) -> list[Place]:
    """The best place of each stretch, good ones first, in the order that a car comes to them."""
    stride = max(len(loop) // 12, 4)
    free = [
        place
        for place in line_places(survey, loop)
        if all(track.square(point) == ROAD for point in place.line.points)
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
