"""Why a picture gave no track."""

from tracks.track import TrackError


class TraceError(TrackError):
    """Says what to change. `seen` is a small PNG of what was found, with the cause marked."""

    def __init__(self, message: str, seen: bytes | None = None) -> None:
        super().__init__(message)
        self.seen = seen
