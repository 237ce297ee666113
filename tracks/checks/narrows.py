"""Where a route is tight."""

import numpy as np

from tracks.checks.survey import Survey, middle_way, nearest_point, runs
from tracks.geometry import Point
from tracks.track import Track

NARROW = 3  # squares


def narrow(track: Track) -> tuple[Point, ...]:
    """The tightest point of each stretch of the route that is narrower than three squares."""
    survey, closed = Survey(track.road), track.line is not None
    way = middle_way(track, survey)
    # Look every half square, or a thin pinch could fall between two spots.
    way = np.insert(way, range(1, len(way)), (way[1:] + way[:-1]) / 2, axis=0)
    on_road = survey.on_road(way) & survey.on_road(np.floor(way + 0.5))
    widths = np.where(on_road, survey.narrowest(way, NARROW), NARROW)
    tight = widths < NARROW - 0.1
    # A stretch that opens out for a square or two is still one stretch.
    near = np.logical_or.reduce([np.roll(tight, shift) for shift in range(-3, 4)])
    stretches = (
        run[widths[run] < widths[run].min() + 0.2]
        for run in runs(near, closed=closed)
        if tight[run].any()
    )
    return tuple(nearest_point(way[run[len(run) // 2]]) for run in stretches)
