"""Tracks from pictures of drawn roads."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracks.trace.limits import TraceError
from tracks.track import Track

__all__ = ["TraceError", "Tracing", "trace"]


@dataclass(frozen=True)
class Tracing(Iterator[Track]):
    """One reading's tracks, best first. Iterating gives at least one or raises `TraceError`."""

    tracks: Iterator[Track]
    readings: int  # how many plausible ways there are to read the picture: 1 or 2

    def __next__(self) -> Track:
        return next(self.tracks)


def trace(picture: bytes, name: str = "", *, reading: int = 0) -> Tracing:
    """Read a picture, or raise `TraceError`. `reading` counts from the likeliest, and wraps."""
    # Imported late, so that only the process that traces pays for OpenCV.
    from tracks.trace.tracer import candidates, readings_of

    readings = readings_of(picture)
    return Tracing(candidates(readings[reading % len(readings)], name), len(readings))
