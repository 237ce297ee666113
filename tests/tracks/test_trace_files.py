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
from PIL import ExifTags, Image
from pillow_heif import from_pillow, open_heif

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
    "HEIC in tiles": encode(COLOUR, "HEIF", tile_size=64),
    "GIF": encode(GREY, "GIF"),
    "BMP": encode(COLOUR, "BMP"),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_upright_pixels(kind):
    assert is_picture(FILES[kind])
    assert abs(decode(FILES[kind]) - np.asarray(COLOUR, int)).mean() < 2


@pytest.mark.parametrize("orientation", [1, 3, 6, 7, 8])
def test_the_tiles_of_a_turned_heic_fall_into_place(orientation):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = orientation
    noise = np.random.default_rng(0).integers(0, 256, (80, 150, 3), np.uint8)
    from_pillow(Image.fromarray(noise)).save(
        file, exif=exif.tobytes(), tile_size=64, enc_params={"preset": "ultrafast"}
    )
    assert np.array_equal(decode(file.getvalue()), np.asarray(open_heif(file)))


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_webp_keeps_its_colours(mode):
    image = Image.new(mode, (64, 64), "orange")
    image.paste((0, 0, 255, 0), (0, 0, 8, 8))
    assert decode(encode(image, "WEBP", lossless=True))[-1, -1].tolist() == [255, 165, 0]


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
        ("RGB", "JPEG", {"progressive": True}, 47),
        ("RGB", "JPEG", {"progressive": True, "subsampling": 0}, 27),
        ("CMYK", "JPEG", {"progressive": True}, 21),
        ("RGBA", "PNG", {}, 43),
        ("RGB", "WEBP", {}, 14),
        ("RGB", "HEIF", {"tile_size": 64}, 50),
        ("RGB", "HEIF", {"chroma": 444}, 19),
    ],
)
def test_each_kind_of_file_has_the_limit_that_was_measured(mode, kind, options, megapixels):
    picture = encode(COLOUR.convert(mode), kind, **options)
    assert most_pixels(Image.open(io.BytesIO(picture)), picture) // 10**6 == megapixels


def test_a_heavy_file_leaves_less_room_but_a_phones_photo_still_fits():
    def limit(kind, weight, **options):
        picture = encode(COLOUR, kind, **options)
        return most_pixels(Image.open(io.BytesIO(picture)), picture.ljust(weight, b"\0"))

    assert limit("PNG", MAX_PICTURE_BYTES) // 10**6 == 19
    assert limit("JPEG", MAX_PICTURE_BYTES) >= 8192 * 6144
    assert limit("HEIF", MAX_PICTURE_BYTES, tile_size=64) >= 8192 * 6144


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
