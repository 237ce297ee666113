"""Whether a track is the road that was drawn."""

import cv2
import numpy as np

from bot.drivers.proving import best_race
from tests.tracks.drawings.camera import project
from tracks.trace import TraceError
from tracks.trace.tracer import candidates, readings_of
from tracks.track import TrackError

STRAYING = 0.035  # of the drawing's size: the most between the line read and the line drawn
START_WITHIN = 0.12  # likewise, on a track that fitting may have bent


def verdict(drawing):
    """Correct, refused, or what is wrong with the likeliest reading or the race made of it."""
    try:
        reading = readings_of(drawing.picture)[0]
        track = best_race(candidates(reading, "")).track
    except TraceError:
        return "refused"
    except TrackError:
        return "unfinishable"
    return fault(drawing, reading.route.centre, track) or "correct"


def fault(drawing, read, track):
    shape, road = drawing.shape, np.asarray(track.road.image())
    walls, _ = cv2.findContours(road, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    if bool(track.line) != shape.closed or len(walls) != 1 + shape.closed + shape.eight:
        return "topology"
    # A tilt may be left in or taken out.
    views = [shape.centre] + ([] if drawing.view is None else [project(drawing.view, shape.centre)])
    drawn = min(map(_unit, views), key=lambda view: _straying(view, _unit(read)))
    # Where a hairpin's two sides merge, its tip cannot be seen.
    hairpin = shape.widths.mean() / np.ptp(shape.centre, axis=0).max() / 2
    if _straying(drawn, _unit(read)) > STRAYING + hairpin:
        return "shape"
    if drawing.start is not None:
        left, top, width, height = np.array(cv2.boundingRect(road)) / track.road.samples
        middle = complex(left + width / 2, top + height / 2)
        line = (np.array(track.line.points) @ (1, 1j) - middle) / (max(width, height) - 5)
        if abs(line - drawn[drawing.start]).min() > START_WITHIN:
            return "start"
    return None


def _unit(line):
    """Moved and zoomed to a size of 1, but neither turned nor stretched."""
    low, high = line.min(axis=0), line.max(axis=0)
    return (line - (low + high) / 2) @ (1, 1j) / (high - low).max()


def _straying(one, other):
    apart = abs(one[:, None] - other)
    return max(apart.min(axis=0).max(), apart.min(axis=1).max())
