"""Whether a circuit has to be driven all the way round.

An island has two sides, and a lap takes one. If they are of a kind, that is a fork. It is a
shortcut when the lap only brushes the island: when half of its shore lies far out of the way of
the shortest lap. That one test finds a line that ends at a pebble (the infield is brushed), a
figure of eight with no checkpoints (the far loop is), and a gap that cuts off a hairpin.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from tracks.checks.detours import FAR, Detours
from tracks.checks.survey import Survey, middle_way, nearest_point
from tracks.marks import checkpoint_marks, remarked, starting_area
from tracks.polyline import Floats, headings
from tracks.track import CHECKPOINTS, ROAD, WALL, Track, TrackError
from words import say

# What the near side of an island must save to be a shortcut: either will do.
_OF_LAP = 0.45
_OF_GIRTH = 0.6  # the far side is then four times as long
_BOLLARD = 1 / 8  # of a lap: an island with less girth is no part of the circuit's shape
_AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


class _Shortcut(NamedTuple):
    shore: Floats  # the part that a lap leaves out, in order round the island
    stage: int  # how many checkpoints come before it

    def error(self) -> TrackError:
        return TrackError(
            say(
                "A lap can take a shortcut and leave out this part of the road. Close the gap, "
                "move the start line, or put checkpoints (1, 2, 3) across the road here."
            ),
            nearest_point(self.shore[len(self.shore) // 2]),
        )


def check(track: Track) -> None:
    """Raise TrackError if a circuit can be lapped without going round it."""
    if shortcut := _shortcut(track):
        raise shortcut.error()


def secure(track: Track) -> Track:
    """The track, with checkpoints on every stretch that a lap could leave out."""
    while shortcut := _shortcut(track):
        options = list(_gated(track, shortcut))
        if not options:
            raise shortcut.error()
        track = min(options, key=_effort)
    return track


def _shortcut(track: Track) -> _Shortcut | None:
    """The longest stretch that a lap can leave out."""
    if track.line is None:
        return None
    detours, samples = Detours(track, track.line), track.road.samples
    lap, start = detours.lap, track.line.points[0]
    if lap >= FAR:
        raise TrackError(
            say(
                "No lap is possible: the road must lead from the start line, past every "
                "checkpoint, and round to the line again."
            ),
            start,
        )
    pieces = np.pad(detours.pieces, 1)
    road = detours.reached[pieces]
    width = min(float(track.line.ends[1] - track.line.ends[0]), lap / 6)

    found = []
    for outline in _islands(~road):
        girth = round(2 * float((np.ptp(outline, axis=0) + 1).sum()) / samples) + 4
        if girth < lap * _BOLLARD:
            continue
        beside = (outline[:, None] + _AROUND).reshape(-1, 2)
        beside = beside[road[beside[:, 1], beside[:, 0]]]
        shore = pieces[beside[:, 1], beside[:, 0]]
        # Half of the girth, not of the shore, which dead-end inlets can make any length.
        nearest, halfway = np.sort(detours.extra[np.unique(shore)])[: girth // 2][[0, -1]]
        # Crossing the road to the island and back is not what makes its far side longer.
        saving = 2 * (halfway - min(nearest, 2 * width))
        if saving > max(min(lap * _OF_LAP, girth * _OF_GIRTH), 3 * width):
            extra = detours.extra[shore]
            order = np.roll(np.arange(len(shore)), -int(extra.argmin()))
            missed = order[extra[order] >= (nearest + halfway) / 2]
            stage = int(detours.stage[shore[missed[len(missed) // 2]]])
            found.append(_Shortcut((beside[missed] - 0.5) / samples - 0.5, stage))
    if not found and lap * samples < max(cv2.boundingRect(road.view(np.uint8))[2:]):
        raise TrackError(
            say(
                "A lap need only circle the small island at the start line. Make the infield "
                "bigger, so that the road has to go round it."
            ),
            start,
        )
    return max(found, key=lambda shortcut: len(shortcut.shore), default=None)


def _islands(walls: np.ndarray) -> list[np.ndarray]:
    """The outline of every wall but the one that holds the sheet's corner, as (x, y) samples."""
    outlines, family = cv2.findContours(walls.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    return [
        outline[:, 0]
        for outline, (*_, parent) in zip(outlines, family[0], strict=True)
        if parent < 0 and outline.min() > 0
    ]


def _gated(track: Track, shortcut: _Shortcut) -> Iterator[Track]:
    """The track with checkpoints along a missed shore, numbered each way."""
    assert track.line
    survey, areas = Survey(track.road), track.checkpoints
    count = min(3, len(CHECKPOINTS) - len(areas), len(shortcut.shore))
    taken = set(track.line.points).union(*areas)
    spare = set(starting_area(track.line)) | {
        (x, y)
        for y, row in enumerate(track.rows)
        for x, square in enumerate(row)
        if square not in (ROAD, WALL)
    }
    gates = []
    for stretch in np.array_split(shortcut.shore, count) if count else ():
        # Only where there is no other room does a checkpoint cover oil, a hill or the grid.
        if gate := survey.best_gate(stretch, taken | spare) or survey.best_gate(stretch, taken):
            gates.append(gate)
            taken |= gate
    for order in (gates, gates[::-1]) if gates else ():
        marks = checkpoint_marks([*areas[: shortcut.stage], *order, *areas[shortcut.stage :]])
        yield remarked(track, marks)


def _effort(track: Track) -> float:
    """A lap's length and steering. The way that was meant goes straight over a crossing."""
    survey = Survey(track.road)
    way = middle_way(track, survey)
    forward = headings(way, closed=True)
    steering = np.hypot(*(forward - np.roll(forward, 1, axis=0)).T).sum()
    return float(len(way) + steering * np.median(survey.widths(way)))
