"""Tracks from pictures of drawn roads."""

from collections.abc import Iterator
from typing import NamedTuple

from tracks.trace.limits import TraceError
from tracks.track import Track
from words import say

__all__ = ["ROAD_LEFT_OUT", "TraceError", "Tracing", "trace"]

ROAD_LEFT_OUT = say(
    "I left out part of the road in your picture. "
    "If you want it in, draw one unbroken road with no forks."
)


class Tracing(NamedTuple):
    """One way to read a picture."""

    tracks: Iterator[Track]  # best first; gives at least one, or raises `TraceError`
    road_left_out: bool  # which whoever sent the picture must be told


def trace(picture: bytes, name: str = "") -> list[Tracing]:
    """The likeliest reading and perhaps one more, or a `TraceError`."""
    # Imported late, so that only the process that traces pays for OpenCV.
    from tracks.trace.tracer import candidates, readings_of

    return [Tracing(candidates(it, name), it.drops_road) for it in readings_of(picture)]
