"""How large a picture can be decoded. `benchmarks.tracer memory` measures these figures."""

from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile

from tracks.trace.limits import MAX_PIXELS

ROOM = 235_000_000  # bytes, for the file and its decoder


def most_pixels(image: ImageFile, picture: bytes) -> int:
    """For a picture that has just been opened, and so has cost nothing yet."""
    copies = 2 if image.format in ("WEBP", "HEIF") else 1  # their libraries keep their own
    return min(MAX_PIXELS, int((ROOM - copies * len(picture)) / _bytes_a_pixel(image, picture)))


def _bytes_a_pixel(image: ImageFile, picture: bytes) -> float:
    if isinstance(image, JpegImageFile):
        return _of_jpeg(image, picture)
    if image.format == "WEBP":
        return 17
    if image.format == "HEIF":
        return _of_heic(image)
    if image.format == "PNG" and image.custom_mimetype == "image/apng":
        return 13  # an animation keeps the frame before
    return 5.2 if len(image.getbands()) > 1 else 3


def _of_jpeg(image: JpegImageFile, picture: bytes) -> float:
    """One that comes in a single scan shrinks as it is read. Any other is first held whole."""
    assert image.fp
    # Opening stops after the first scan's header, which takes two bytes for each of its colours.
    header = image.fp.tell() - 8 - 2 * image.layers
    if not image.info.get("progressive") and picture.startswith(b"\xff\xda", header):
        return 1
    samples = [across * down for _, across, down, _ in image.layer]
    return 1 + 2 * sum(samples) / max(samples)


def _of_heic(image: ImageFile) -> float:
    """A phone's usual kind turns into RGB in one step, and the others by way of full copies."""
    deep, bands = image.info["bit_depth"] > 8, len(image.getbands())
    full_range = image.info.get("nclx_profile", {}).get("full_range_flag", True)
    if not deep and bands == 3 and image.info.get("chroma") == 420 and full_range:
        return 4.55 if "tiling" in image.info else 5
    return bands * (5.2 if deep else 3.2)
