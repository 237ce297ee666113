"""What the tracer accepts. Importing this loads no imaging code beyond Pillow's core."""

import re

MAX_PICTURE_BYTES = 25 * 2**20
MAX_PIXELS = 50_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP")

_SIGNATURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|\0...ftyp|GIF8[79]a|BM....\0\0\0\0", re.DOTALL
)


def is_picture(content: bytes) -> bool:
    """Whether a file begins like a picture, and so is for the tracer and not the text reader."""
    return _SIGNATURE.match(content) is not None
