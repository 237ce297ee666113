"""What every kind of track is designed as."""

from random import Random
from typing import NamedTuple

import numpy as np

from tracks.editing.curves import ROAD_WIDTH, Curve, widen
from tracks.editing.hazards import add_hill, add_oil
from tracks.editing.layout import lay_out
from tracks.generate.choices import Hazards
from tracks.geometry import Road
from tracks.track import Track, TrackError, build_track
from words import say


class Design(NamedTuple):
    track: Track
    roads: tuple[Road, ...] = ()  # where there is a choice, the road with only one way left open

    def ways(self) -> list[Track]:
        return [build_track(self.track.rows, road) for road in self.roads]

    def with_hazards(self, hazards: Hazards) -> "Design":
        track = self.track
        if hazards in (Hazards.HILL, Hazards.BOTH) and not track.has_hill:
            track = add_hill(track)
        if hazards in (Hazards.OIL, Hazards.BOTH) and not track.has_oil:
            track = add_oil(track)
        return self._replace(track=track)


def no_track() -> TrackError:
    return TrackError(say("No track came of that. Try another seed."))


def lap_along(line: Curve, rng: Random, *, turned: bool = False) -> Design:
    """The circuit along a closed line, mirrored at random and perhaps on its side."""
    points = line.points[:, ::-1] if turned else line.points
    points = points * (rng.choice((1, -1)), rng.choice((1, -1)))
    # Moving by whole squares keeps the main straight centred on a row of grid points.
    points -= np.floor(points.min(axis=0) - ROAD_WIDTH / 2 - 0.6)
    return Design(lay_out(widen(points, line.widths), points))
