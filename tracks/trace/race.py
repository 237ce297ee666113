"""From a reading to tracks: its own walls if they make a good race, and else a fitted road."""

from collections.abc import Iterator
from contextlib import suppress

import cv2
import numpy as np

from tracks.editing.curves import widen
from tracks.editing.fit import fit
from tracks.editing.layout import lay_out, lay_out_sprint
from tracks.polyline import eased, evenly, length
from tracks.trace.raster import Points, outlines
from tracks.trace.reading import Reading
from tracks.trace.start import drawn_start
from tracks.track import Track, TrackError

USUAL, NARROWEST, WIDEST = 5.0, 3.2, 10.0  # the road's width, in squares
SHORTEST, LONGEST = 80, 210  # squares of road, for a par of about 20 and about 50
LARGEST = 66  # squares across: more is hard to see on a phone
WALL = 0.6  # the fewest squares between two stretches
MARGIN = 1.5  # squares round the road


def tracks_of(reading: Reading, name: str) -> Iterator[Track]:
    route = reading.route
    line = np.column_stack([route.centre, 2 * route.radii + reading.wall / 2])
    if _is_backwards(route.centre, route.closed):
        line = line[::-1]
    spot = drawn_start(reading) if route.closed else None
    made = False
    with suppress(TrackError):  # a fitted road may have room for what these walls have not
        if track := _as_drawn(reading, line, spot, name):
            made = True
            yield track
    start = None if spot is None else (spot[0], spot[1])
    try:
        yield from fit(line[:, :2], closed=route.closed, start=start, name=name)
    except TrackError:
        if not made:
            raise


def _is_backwards(centre: Points, closed: bool) -> bool:
    """A circuit runs clockwise, and a sprint from the left or the bottom."""
    if closed:
        return cv2.contourArea(centre.astype(np.float32), oriented=True) < 0
    return bool((centre[0] - centre[-1]) @ (1, -0.5) > 0)


def _as_drawn(reading: Reading, line: Points, start: Points | None, name: str) -> Track | None:
    """The road with the walls that it was given, unless that is too long, thin or crowded."""
    closed = reading.route.closed
    narrows, usual = np.percentile(line[:, 2], (2, 50))
    pixels = length(line, closed=closed)
    # The pixels to a square: a road five wide, unless the sheet or the lap asks for another size.
    square = min(usual / USUAL, narrows / (NARROWEST + 0.3), pixels / SHORTEST)
    square = max(square, pixels / LONGEST, (reading.extent + usual) / LARGEST)
    if narrows / square < NARROWEST or not USUAL - 0.5 < usual / square < WIDEST:
        return None
    origin = (line[:, :2] - line[:, 2:] / 2).min(axis=0) - MARGIN * square
    line = evenly((line - (*origin, 0)) / square, 0.25, closed=closed)
    line = eased(line, 4, closed=closed)
    centre, widths = line[:, :2], line[:, 2]
    swollen = np.asarray(widen(centre, widths + WALL, closed=closed).image())
    if len(outlines(swollen)) != 1 + closed + len(reading.route.crossings):
        return None
    road = widen(centre, widths, closed=closed)
    if not closed:
        return lay_out_sprint(road, centre, name=name)
    spot = None if start is None else tuple((start - origin) / square)
    return lay_out(road, centre, spot, name=name)
