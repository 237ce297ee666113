"""Text, from a font that comes with the program, so that it looks the same on every host."""

import io
import unicodedata
from functools import cache, lru_cache
from threading import RLock
from typing import Literal, NamedTuple

import pymupdf_fonts  # type: ignore[import-untyped]
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from renderers.kit.canvas import Canvas
from renderers.kit.shapes import Spot
from words import Text, worded

_LONGEST = 200  # characters; more fit in no picture
# Scripts that need joining or reordering. Pillow does that only with a system library.
_SHAPED = ("ARABIC", "HEBREW", "DEVANAGARI", "THAI")
_FREETYPE = RLock()  # a face serves one thread at a time


def write(
    canvas: Canvas,
    text: Text,
    at: Spot,
    size: int,
    colour: str,
    *,
    bold: bool = False,
    align: Literal["left", "centre", "right"] = "left",
    room: int = 2000,
) -> int:
    """Write one line with its middle at the height of `at`, shortened to `room`. Its width."""
    text = shortened(worded(text, canvas.language), size, bold, room)
    width = measure(text, size, bold)
    shift = {"left": width / 2, "centre": 0, "right": -width / 2}[align]
    canvas.stamp((at[0] + shift, at[1]), (Lettering(text, size, bold), colour))
    return width


class Lettering(NamedTuple):
    """One line of text as a shape."""

    text: str
    size: int
    bold: bool = True

    def coverage(self) -> Image.Image:
        width = measure(self.text, self.size, self.bold)
        image = Image.new("L", (width, 2 * round(self.size * 0.75)))
        baseline = round(image.height / 2 + self.size * 0.34)
        with _FREETYPE:
            font = _font(self.size, self.bold)
            ImageDraw.Draw(image).text((1, baseline), legible(self.text), 255, font, "ls")
        return image


@lru_cache(maxsize=2048)
def measure(text: str, size: int, bold: bool = False) -> int:
    with _FREETYPE:
        return round(_font(size, bold).getlength(legible(text))) + 2


@lru_cache(maxsize=1024)
def shortened(text: str, size: int, bold: bool, room: int) -> str:
    """`text`, cut short with an ellipsis if it is wider than `room`."""
    if measure(text, size, bold) <= room + 2:
        return text
    text = legible(text)
    with _FREETYPE:
        while text and _font(size, bold).getlength(text + "...") > room:
            text = text[:-1].rstrip()
    return text + "..."


def can_draw(text: str) -> bool:
    """Whether it has letters or figures, and all of them come out right in a picture."""
    letters = [it for it in unicodedata.normalize("NFKC", text[:_LONGEST]) if it.isalnum()]
    return bool(letters) and all(it.isascii() or _spelling(it) == it for it in letters)


def legible(text: str) -> str:
    """`text` in characters that come out right: the rest is spelt in Latin letters or left out."""
    text = " ".join(text[:_LONGEST].split())
    letters = "".join(map(_spelling, unicodedata.normalize("NFKC", text)))
    if not letters.strip():  # a name made only of emoji is spelt out
        letters = anyascii(text).replace(":", " ").replace("_", " ")
    return " ".join(letters.split()) or "?" * bool(text)


@lru_cache(maxsize=4096)
def _spelling(character: str) -> str:
    kind = unicodedata.category(character)
    if unicodedata.name(character, "").startswith(_SHAPED):
        return anyascii(character)
    if kind[0] != "C" and kind[0] != "M" and _glyph(character) != _glyph("\uffff"):
        return character
    return "" if kind[0] == "C" or kind in ("So", "Sk") else anyascii(character)


def _glyph(character: str) -> bytes:
    with _FREETYPE:
        return bytes(_font(24, False).getmask(character))


@cache
def _face(bold: bool) -> bytes:
    return bytes(pymupdf_fonts.myfont("figbo" if bold else "figo"))


@lru_cache(maxsize=6)  # each holds its own copy of the face
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(_face(bold)), size, layout_engine=ImageFont.Layout.BASIC)
