"""Tracks from pictures of drawn circuits."""

from collections.abc import Iterator

from tracks.trace.errors import TraceError
from tracks.track import Track

__all__ = ["TraceError", "trace"]


def trace(picture: bytes, name: str = "") -> Iterator[Track]:
    """Candidates, best first. Iterating gives at least one or raises `TraceError`."""
    # Imported late, so that only the process that traces pays for OpenCV.
    from tracks.trace.tracer import candidates

    return candidates(picture, name)
