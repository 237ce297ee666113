"""Oil and hills, put where a designer would put them."""

import math
from itertools import product

import cv2
import numpy as np

from tracks.checks.survey import Survey, middle_way, nearest_point, runs
from tracks.geometry import Point, Vector
from tracks.marks import remarked, starting_area
from tracks.polyline import Floats, headings
from tracks.track import HILLS, OIL, ROAD, WALL, Track, TrackError, line_through
from words import say

_LAUNCH = 6  # squares after the start that stay plain, while the cars are bunched
_LONGEST_HILL = 8
_SHORTEST_HILL = 3


def remove_oil(track: Track) -> Track:
    return remarked(track, {}, without=OIL)


def remove_hill(track: Track) -> Track:
    return remarked(track, {}, without=HILLS)


def add_oil(track: Track) -> Track:
    """One more puddle: to one side, where cars brake for a bend, with a dry lane past it."""
    survey, closed = Survey(track.road), track.line is not None
    way = middle_way(track, survey)
    forward, widths = headings(way, closed=closed), survey.narrowest(way, 8)
    later = forward.take(np.arange(len(way)) + 7, axis=0, mode="wrap" if closed else "clip")
    bend = forward[:, 0] * later[:, 1] - forward[:, 1] * later[:, 0]
    straight = (forward * np.roll(forward, 3, axis=0)).sum(axis=1)
    appeal = np.abs(bend) + straight + np.minimum(widths, 5) / 2 + _solitude(track, way)

    first, last = max(_LAUNCH, len(way) // 4), len(way) - max(4, len(way) // 6)
    for at in sorted(range(first, last), key=lambda at: -appeal[at]):
        inside = forward[at, ::-1] * (-1, 1) * math.copysign(1, bend[at])
        puddle = _puddle(survey, way[at], inside, float(widths[at]))
        if sum(point in track.road for point in puddle) >= 2 and _plain(track, puddle):
            return remarked(track, dict.fromkeys(puddle, OIL))
    raise TrackError(
        say(
            "There is no room for oil with a way past it, away from the start. Make the track "
            "bigger."
        )
    )


def _puddle(survey: Survey, spot: Floats, side: Floats, width: float) -> list[Point]:
    """An oval against the wall on one side, over no more than half of the road."""
    if width < 1.9:
        return []
    across = min(width, 7) / 4 + 0.2
    centre = spot + side * (min(float(survey.sight(spot, side, 8)), width / 2) - across + 0.5)
    along, (x, y) = max(1.6 * across, 1.5), nearest_point(centre)
    return [
        square
        for square in product(range(x - 4, x + 5), range(y - 4, y + 5))
        if math.hypot(
            (square - centre) @ side / across, (square - centre) @ (side[::-1] * (1, -1)) / along
        )
        <= 1
        and survey.has_road(square)
    ]


def add_hill(track: Track) -> Track:
    """One more hill: a climb from wall to wall, in the middle of the longest free straight."""
    survey, closed = Survey(track.road), track.line is not None
    way = middle_way(track, survey)
    forward, widest = headings(way, closed=closed), 1.6 * float(np.median(survey.widths(way)))
    solitude = _solitude(track, way)
    offers = []
    for hill, uphill in HILLS.items():
        aligned = forward @ uphill
        bands = {
            at: band
            for at in range(_LAUNCH, len(way) - 2)
            if aligned[at] > 0.7
            and (band := _band(survey, way[at], uphill, widest))
            and _plain(track, band)
        }
        for run in runs(np.isin(np.arange(len(way)), list(bands)), closed=False):
            length = min(max(len(run) // 2, _SHORTEST_HILL), _LONGEST_HILL)
            for first in range(len(run) - length + 1):
                slope = run[first : first + length]
                room = min(first, len(run) - length - first, 6)
                appeal = (length + room) * aligned[slope].mean() ** 4 + 4 * solitude[slope].min()
                offers.append((appeal, hill, [bands[at] for at in slope]))
    if not offers:
        raise TrackError(
            say("There is no free straight long enough for a hill. Make the track bigger.")
        )
    _, hill, chosen = max(offers, key=lambda offer: offer[0])
    return remarked(track, {square: hill for band in chosen for square in band})


def _band(survey: Survey, spot: Floats, uphill: Vector, widest: float) -> list[Point]:
    """The squares from wall to wall at a spot, unless the road opens out there."""
    squares: list[Point] = []
    # Spots are only about a square apart, so a band one square thick could leave a stripe.
    for point in {nearest_point(spot + np.multiply(uphill, lean)) for lean in (-0.1, 0.1)}:
        if point not in survey.road:
            return []
        low, high = line_through(survey.road, point, uphill).ends
        if high - low > widest:
            return []
        across = range(math.floor(low + 0.5), math.ceil(high + 0.5))
        squares += [(point[0], at) if uphill[0] else (at, point[1]) for at in across]
    return squares


def _plain(track: Track, squares: list[Point]) -> bool:
    grid = starting_area(track.line) if track.line else ()
    return all(track.square(square) in (ROAD, WALL) and square not in grid for square in squares)


def _solitude(track: Track, way: Floats) -> Floats:
    """For each spot, from 0 on another hazard to 2 well away from them all."""
    hazards = np.isin([list(row) for row in track.rows], [OIL, *HILLS])
    apart = cv2.distanceTransform((~hazards).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    x, y = np.floor(way + 0.5).astype(np.intp).T
    return np.asarray(np.minimum(apart[y, x] / 8, 2), dtype=np.float64)
