"""Writing on a picture. Users' text may be cut short; the game's own words are made to fit."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from renderers.kit import fonts
from renderers.kit.canvas import Canvas
from renderers.kit.shapes import Spot
from words import Text, worded

Align = Literal["left", "centre", "right"]

SMALLEST = 20  # the least size of type that a phone shows readably
UNDRAWABLE = "•••"  # stands for a name of which nothing can be drawn

_LEADING = 1.2  # from line to line, as a part of the size
_LONGEST = 200  # characters of users' text; more fit in no picture
_NO_BREAK = "\u00a0\u202f"
# What a line may not break inside: a word, or a Japanese character with the marks that cling to it.
_OPENS, _CLINGS = "「『（【", "、。，．・：！？」』）】ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
_UNBROKEN = re.compile(f" ?[{_OPENS}]*(?:[{fonts.UNSPACED}]|[^ {fonts.UNSPACED}]+)[{_CLINGS}]*")


class Lettering(NamedTuple):
    """One line of text as a shape. If it is wider than its `room`, its letters are narrowed."""

    text: str
    size: int
    bold: bool = True
    room: int = 2000

    @property
    def width(self) -> int:
        return min(measure(self.text, self.size, self.bold), max(self.room, 1))

    def coverage(self) -> Image.Image:
        height = 2 * round(self.size * 0.75)
        image = Image.new("L", (measure(self.text, self.size, self.bold), height))
        fonts.ink(image, legible(self.text), self.size, self.bold)
        return image.resize((self.width, height), Image.Resampling.HAMMING)


def write(
    canvas: Canvas,
    text: Text,
    at: Spot,
    size: int,
    colour: str,
    *,
    bold: bool = False,
    align: Align = "left",
    room: int = 2000,
    height: int = 0,
    whole: bool = False,
) -> int:
    """Write with the middle at the height of `at`, and return the width that it took.

    A plain string is cut short to `room`, unless it must stay `whole`, as figures must. Other
    text is fitted to `room` and, if it has that `height`, to several lines.
    """
    if not text:
        return 0
    if isinstance(text, str) and not whole:
        lines: tuple[Lettering, ...] = (Lettering(shortened(text, size, bold, room), size, bold),)
    else:
        lines = fitted(worded(text, canvas.language), size, bold, room, height)
    for n, line in enumerate(lines):
        shift = {"left": line.width / 2, "centre": 0, "right": -line.width / 2}[align]
        down = (n - (len(lines) - 1) / 2) * line.size * _LEADING
        canvas.stamp((at[0] + shift, at[1] + down), (line, colour))
    return max(line.width for line in lines)


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, bold: bool, room: int, height: int = 0) -> tuple[Lettering, ...]:
    """All of `text`, in the largest type up to `size` that fits, and narrowed if none does."""
    least = min(size, SMALLEST)
    for trial in (*range(size, least, -2), least):
        most = max(int(height / (trial * _LEADING)), 1)
        lines = _wrapped(text, trial, bold, room) if most > 1 else [text]
        if len(lines) <= most and all(measure(line, trial, bold) <= room for line in lines):
            break
    wider = room
    while len(lines) > most:
        wider += max(room // 16, 1)
        lines = _wrapped(text, trial, bold, wider)
    return tuple(Lettering(line, trial, bold, room) for line in lines)


def height_of(text: str, size: int, bold: bool, room: int) -> int:
    """The height in which `text` keeps its `size`."""
    return int(len(_wrapped(text, size, bold, room)) * size * _LEADING) + 1


def _wrapped(text: str, size: int, bold: bool, room: int) -> list[str]:
    lines = [""]
    for piece in _UNBROKEN.findall(legible(text)):
        if lines[-1] and fonts.length(lines[-1] + piece, size, bold) + 2.5 > room:
            lines.append(piece.lstrip(" "))
        else:
            lines[-1] += piece
    return lines


@lru_cache(maxsize=2048)
def measure(text: str, size: int, bold: bool = False) -> int:
    return round(fonts.length(legible(text), size, bold)) + 2


@lru_cache(maxsize=1024)
def shortened(text: str, size: int, bold: bool, room: int) -> str:
    """`text`, cut short with an ellipsis if it is wider than `room`."""
    text = legible(text[:_LONGEST])
    if measure(text, size, bold) <= room + 2:
        return text
    while text and fonts.length(text + "…", size, bold) > room:
        text = text[:-1].rstrip()
    return text + "…"


def can_draw(text: str) -> bool:
    """Whether every letter of a name can be drawn, and it is more than emoji and decorations."""
    letters = [it for it in unicodedata.normalize("NFC", text[:_LONGEST]) if it.isalnum()]
    return bool(letters) and all(map(_drawn_as, letters))


def legible(text: str) -> str:
    """`text` without what cannot be drawn. Nothing is ever respelt in another script."""
    kept = "".join(map(_drawn_as, unicodedata.normalize("NFC", text)))
    return re.sub(" +", " ", kept).strip() or UNDRAWABLE * bool(text.strip())


@lru_cache(maxsize=4096)
def _drawn_as(character: str) -> str:
    """Itself, or the plain form of a fancy letter that the fonts lack, or nothing."""
    if character.isspace():
        return "\u00a0" if character in _NO_BREAK else " "
    forms = character, unicodedata.normalize("NFKC", character)
    return next((form for form in forms if all(map(fonts.has, form))), "")
