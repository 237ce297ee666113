"""From a file's bytes to upright RGB pixels of a workable size, within a worker's memory."""

import io
import warnings
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from pillow_heif import open_heif, register_heif_opener

from tracks.trace.decode.heic import Piece, is_tiled, tiles
from tracks.trace.limits import FORMATS, MAX_PICTURE_BYTES, MAX_PIXELS, TraceError
from tracks.trace.raster import Pixels
from words import say

PIXELS_KEPT = 2_200_000  # leaves detail to spare when the sheet is cut out of the picture
STRIPS = 16  # at least
LARGEST_STRIP = 800_000  # pixels
ROOM = 190_000_000  # bytes, for the file and its decoder
COPIES = 4  # of the file: the bot's, the worker's, one on the way and the decoder's

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def decode(picture: bytes) -> Pixels:
    if len(picture) > MAX_PICTURE_BYTES:
        raise TraceError(
            say(
                "The picture is over {megabytes} MB. Send a smaller copy.",
                megabytes=MAX_PICTURE_BYTES >> 20,
            )
        )
    try:
        with warnings.catch_warnings(action="ignore"):  # about odd metadata, or sheer size
            image = _load(picture)
    except TraceError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels(MAX_PIXELS) from None
    except Exception as error:  # decoders raise all sorts on damaged files
        raise TraceError(
            say(
                "That file is damaged, or is not a JPEG, PNG, WebP or HEIC picture. "
                "Send it again, or send a screenshot of it."
            )
        ) from error
    return _flatten(image)


def _too_many_pixels(most: int) -> TraceError:
    return TraceError(
        say(
            "That picture is too big: the limit for its kind of file is {megapixels} megapixels. "
            "Send a smaller copy, such as a screenshot of it.",
            megapixels=most // 10**6,
        )
    )


def _load(picture: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(picture), formats=FORMATS)
    if image.width * image.height > (most := most_pixels(image, picture)):
        raise _too_many_pixels(most)
    if min(image.size) < 32 or max(image.size) > 10 * min(image.size):
        raise TraceError(
            say(
                "The picture is only {size} pixels, too small or narrow for a track. "
                "Send one of the whole drawing.",
                size=f"{image.width}x{image.height}",
            )
        )
    shrink = max(1, (image.width * image.height / PIXELS_KEPT) ** 0.5)
    size = round(image.width / shrink), round(image.height / shrink)
    image.draft(None, size)
    small = _shrunk(image, picture, size)
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return ImageOps.exif_transpose(small)


def _pieces(image: ImageFile, picture: bytes, rows: int) -> Iterator[Piece]:
    """Its own tiles, or else strips that each shrink to a whole number of the `rows`."""
    if is_tiled(image):
        yield from tiles(picture)
        return
    whole = _without_pillow(image, picture)
    strips = max(STRIPS, image.width * image.height // LARGEST_STRIP)
    cuts = (round(rows * n // strips * image.height / rows) for n in range(strips + 1))
    for top, bottom in pairwise(cuts):
        if whole is None:
            yield 0, top, image.crop((0, top, image.width, bottom))
        else:
            yield 0, top, Image.fromarray(whole[top:bottom])


def _without_pillow(image: ImageFile, picture: bytes) -> Pixels | None:
    """The pixels, for the kinds of file of which Pillow would keep more copies."""
    if image.format == "WEBP":
        pixels = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_UNCHANGED)
        if pixels is None:
            raise ValueError("damaged WebP")
        return cv2.cvtColor(
            pixels, cv2.COLOR_BGR2RGB if pixels.shape[2] == 3 else cv2.COLOR_BGRA2RGBA
        )
    return np.asarray(open_heif(picture)) if image.format == "HEIF" else None


def _shrunk(image: ImageFile, picture: bytes, size: tuple[int, int]) -> Image.Image:
    """In pieces, because each change of mode makes a copy."""
    small = Image.new("RGBA" if image.has_transparency_data else "RGB", size, None)
    for x, y, piece in _pieces(image, picture, size[1]):
        left, right = (round(it * size[0] / image.width) for it in (x, x + piece.width))
        top, bottom = (round(it * size[1] / image.height) for it in (y, y + piece.height))
        if left < right and top < bottom:
            if piece.mode == "I;16":
                piece = piece.point(lambda value: value / 257)
            place = right - left, bottom - top
            piece = piece.convert(small.mode).resize(place, Image.Resampling.HAMMING)
            small.paste(piece, (left, top))
    return small


def _flatten(image: Image.Image) -> Pixels:
    """Put whatever is transparent on white, or on black if the drawing itself is pale."""
    if image.mode == "RGBA":
        drawn = np.asarray(image.convert("L"))[np.asarray(image.getchannel("A")) > 127]
        pale = drawn.size and np.percentile(drawn, 10) > 200
        backing = Image.new("RGBA", image.size, "black" if pale else "white")
        image = Image.alpha_composite(backing, image).convert("RGB")
    return np.asarray(image)


def most_pixels(image: ImageFile, picture: bytes) -> int:
    """For a picture that has just been opened, and so has cost nothing yet."""
    return min(MAX_PIXELS, int((ROOM - COPIES * len(picture)) / _bytes_a_pixel(image, picture)))


def _bytes_a_pixel(image: ImageFile, picture: bytes) -> float:
    """`benchmarks.tracer memory` measures these figures."""
    if isinstance(image, JpegImageFile):
        return _of_jpeg(image, picture)
    if image.format == "WEBP":
        return 13  # if animated, and 9 if not
    if image.format == "HEIF":
        deep = image.info["bit_depth"] > 8
        return 1.6 if is_tiled(image) else len(image.getbands()) * (5.2 if deep else 3.2)
    if image.format == "PNG" and image.custom_mimetype == "image/apng":
        return 13  # an animation keeps the frame before
    return 4.4 if len(image.getbands()) > 1 else 2.5


def _of_jpeg(image: JpegImageFile, picture: bytes) -> float:
    """One that comes in a single scan shrinks as it is read. Any other is first held whole."""
    assert image.fp
    # Opening stops after the first scan's header, which takes two bytes for each of its colours.
    header = image.fp.tell() - 8 - 2 * image.layers
    if not image.info.get("progressive") and picture.startswith(b"\xff\xda", header):
        return 1
    samples = [across * down for _, across, down, _ in image.layer]
    return 1 + 2 * sum(samples) / max(samples)
