"""Picture files as they arrive: every format, and damaged, odd or oversized."""

import contextlib
import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.tracks.drawings.maker import as_phone_jpeg, encode
from tracks.trace import TraceError, trace
from tracks.trace.decode import decode, most_pixels
from tracks.trace.limits import MAX_PICTURE_BYTES, is_picture

GREY = Image.new("L", (96, 64), 255)
GREY.paste(100, (0, 0, 32, 16))
COLOUR = GREY.convert("RGB")
CLEAR = Image.new("RGBA", GREY.size)
CLEAR.paste((100, 100, 100, 255), (0, 0, 32, 16))

FILES = {
    "rotated JPEG": as_phone_jpeg(COLOUR),
    "CMYK JPEG": encode(COLOUR.convert("CMYK"), "JPEG"),
    "JPEG with a second frame": encode(COLOUR, "MPO", save_all=True, append_images=[GREY]),
    "16-bit PNG": encode(Image.fromarray(np.asarray(GREY, np.uint16) * 257), "PNG"),
    "transparent PNG": encode(CLEAR, "PNG"),
    "transparent palette PNG": encode(CLEAR.quantize(), "PNG"),
    "transparent WebP": encode(CLEAR, "WEBP"),
    "HEIC": encode(COLOUR, "HEIF"),
    "GIF": encode(GREY, "GIF"),
    "BMP": encode(COLOUR, "BMP"),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_upright_pixels(kind):
    assert is_picture(FILES[kind])
    assert abs(decode(FILES[kind]) - np.asarray(COLOUR, int)).mean() < 2


def test_white_ink_on_nothing_stays_visible():
    image = Image.new("RGBA", (64, 64))
    image.paste("white", (0, 0, 32, 64))
    assert decode(encode(image, "PNG"))[0, ::32].tolist() == [[255] * 3, [0] * 3]


@pytest.mark.parametrize("text", [b"", b"name: Oval\n####", b"BMW ring\n#S.F#", b"the ftyp\n"])
def test_text_is_not_a_picture(text):
    assert not is_picture(text)


def claiming(width, height):
    """A PNG whose header gives a size that its data lacks, so decoding it would fail otherwise."""
    png = encode(GREY, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        pytest.param(claiming(10_000, 5_051), "50 megapixels", id="just over"),
        pytest.param(claiming(10_000, 10_000), "50 megapixels", id="Pillow warns"),
        pytest.param(claiming(60_000, 60_000), "50 megapixels", id="Pillow refuses"),
        pytest.param(claiming(50_000, 40), "too small or narrow", id="sliver"),
        pytest.param(FILES["GIF"].ljust(MAX_PICTURE_BYTES + 1), "25 MB", id="heavy"),
        pytest.param(encode(GREY, "TIFF"), "not a JPEG", id="TIFF"),
        pytest.param(FILES["rotated JPEG"][:-60], "damaged", id="cut short"),
    ],
)
def test_refusals(picture, words):
    with pytest.raises(TraceError, match=words):
        trace(picture)


@pytest.mark.parametrize(
    ("mode", "kind", "options", "megapixels"),
    [
        ("RGB", "JPEG", {}, 50),
        ("CMYK", "JPEG", {}, 50),
        ("RGB", "JPEG", {"progressive": True}, 50),
        ("RGB", "JPEG", {"progressive": True, "subsampling": 0}, 35),
        ("CMYK", "JPEG", {"progressive": True}, 27),
        ("RGBA", "PNG", {}, 48),
        ("RGB", "WEBP", {}, 14),
        ("RGB", "HEIF", {"tile_size": 64}, 50),
        ("RGB", "HEIF", {"chroma": 444}, 26),
    ],
)
def test_each_kind_of_file_has_the_limit_that_was_measured(mode, kind, options, megapixels):
    picture = encode(COLOUR.convert(mode), kind, **options)
    assert most_pixels(Image.open(io.BytesIO(picture)), picture) // 10**6 == megapixels


def test_a_heavy_file_leaves_less_room_but_a_phones_photo_still_fits():
    def limit(kind, weight, **options):
        picture = encode(COLOUR, kind, **options)
        return most_pixels(Image.open(io.BytesIO(picture)), picture.ljust(weight, b"\0"))

    assert limit("PNG", MAX_PICTURE_BYTES) // 10**6 == 27
    assert limit("JPEG", MAX_PICTURE_BYTES) >= 8192 * 6144
    assert limit("HEIF", 7 * 10**6, tile_size=64) >= 8064 * 6048


def test_a_small_webp_file_of_too_many_pixels_is_refused():
    picture = encode(Image.new("RGB", (4600, 3450)), "WEBP", lossless=True, method=0, quality=0)
    with pytest.raises(TraceError, match="14 megapixels"):
        trace(picture)


@settings(max_examples=150)
@given(st.sampled_from(list(FILES)), st.integers(0, 700), st.integers(0, 4), st.binary(max_size=4))
def test_a_damaged_file_gives_pixels_or_a_trace_error(kind, at, cut, junk):
    with contextlib.suppress(TraceError):
        pixels = decode(FILES[kind][:at] + junk + FILES[kind][at + cut :])
        assert (pixels.dtype, pixels.shape[2]) == (np.uint8, 3)


def test_the_limits_load_no_heavy_library():
    code = "import sys, tracks.trace.limits; print({'cv2', 'pillow_heif'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
