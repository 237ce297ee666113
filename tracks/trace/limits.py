"""What the tracer accepts, and how it refuses. Importing this loads no OpenCV."""

import re

from tracks.track import TrackError
from words import Text

MAX_PICTURE_BYTES = 25 * 2**20
MAX_PIXELS = 50_500_000  # a phone's "50 megapixels" can be 8192x6144
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP")

_SIGNATURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|\0...ftyp|GIF8[79]a|BM....\0\0\0\0", re.DOTALL
)


class TraceError(TrackError):
    """Says what to change. `seen` is a small PNG of what was found, with the cause marked."""

    def __init__(self, message: Text, seen: bytes | None = None) -> None:
        super().__init__(message)
        self.seen = seen


def is_picture(content: bytes) -> bool:
    """Whether a file begins like a picture, and so is for the tracer and not the text reader."""
    return _SIGNATURE.match(content) is not None
