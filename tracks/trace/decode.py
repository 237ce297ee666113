"""From a file's bytes to upright RGB pixels of a workable size."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from tracks.trace.limits import FORMATS, MAX_PICTURE_BYTES, MAX_PIXELS, TraceError
from tracks.trace.raster import Pixels
from words import say

PIXELS_KEPT = 2_200_000  # leaves detail to spare when the sheet is cut out of the picture
TOO_MANY_PIXELS = say(
    "The picture has over {megapixels} megapixels. Send a smaller copy.",
    megapixels=MAX_PIXELS // 10**6,
)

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
        raise TraceError(TOO_MANY_PIXELS) from None
    except Exception as error:  # decoders raise all sorts on damaged files
        raise TraceError(
            say(
                "That file is damaged, or is not a JPEG, PNG, WebP or HEIC picture. "
                "Send it again, or send a screenshot of it."
            )
        ) from error
    return _flatten(image)


def _load(picture: bytes) -> Image.Image:
    image: Image.Image = Image.open(io.BytesIO(picture), formats=FORMATS)
    if image.width * image.height > MAX_PIXELS:
        raise TraceError(TOO_MANY_PIXELS)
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
    if image.mode == "I;16":
        image = image.point(lambda value: value / 257)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    return ImageOps.exif_transpose(image.resize(size, Image.Resampling.HAMMING))


def _flatten(image: Image.Image) -> Pixels:
    """Put whatever is transparent on white, or on black if the drawing itself is pale."""
    if image.mode == "RGBA":
        drawn = np.asarray(image.convert("L"))[np.asarray(image.getchannel("A")) > 127]
        pale = drawn.size and np.percentile(drawn, 10) > 200
        backing = Image.new("RGBA", image.size, "black" if pale else "white")
        image = Image.alpha_composite(backing, image).convert("RGB")
    return np.asarray(image)
