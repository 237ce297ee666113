"""A picture held as palette entries, which encodes many times faster than RGB.

Entries cannot be mixed, so a mark's smooth edge is worked out once, against the canvas's plain
backdrop, and kept as a sprite. Drawing the mark again is then one paste.
"""

import math
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image, ImageDraw

from renderers.kit.cache import kept
from renderers.kit.shapes import Shape, Spot
from renderers.palette import INDEX, PALETTE, ramp
from words import ENGLISH, Language

Layer = tuple[Shape, str]  # and its colour

_FAINTEST = 48  # the least opacity that is drawn, of 255


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class _Sprite(NamedTuple):
    entries: Image.Image
    mask: Image.Image

    def weigh(self) -> int:
        return (2 * self.mask.width + 16) * self.mask.height + 2000


@dataclass(slots=True)
class Canvas:
    """A window on a sheet. What is drawn is cut off at the window's edges."""

    sheet: Image.Image
    left: int
    top: int
    width: int
    height: int
    backdrop: str  # the colour that edges fade into
    language: Language  # of the words that are written on it

    @classmethod
    def blank(cls, width: int, height: int, colour: str, language: Language = ENGLISH) -> "Canvas":
        sheet = Image.new("L", (width, height), INDEX[colour])
        return cls(sheet, 0, 0, width, height, colour, language)

    def part(self, box: Box) -> "Canvas":
        left, top = max(box.left, 0), max(box.top, 0)
        width = max(min(box.left + box.width, self.width) - left, 0)
        height = max(min(box.top + box.height, self.height) - top, 0)
        left, top = self.left + left, self.top + top
        return Canvas(self.sheet, left, top, width, height, self.backdrop, self.language)

    def on(self, backdrop: str) -> "Canvas":
        """The same window, for drawing on something of another colour."""
        return Canvas(
            self.sheet, self.left, self.top, self.width, self.height, backdrop, self.language
        )

    def copy(self) -> "Canvas":
        return Canvas(self.entries(), 0, 0, self.width, self.height, self.backdrop, self.language)

    def fill(self, colour: str) -> None:
        self.sheet.paste(INDEX[colour], self._corners)
        self.backdrop = colour

    def recolour(self, table: bytes) -> None:
        if self.width and self.height:
            self.paste(looked_up(self.entries(), table), 0, 0)

    def paste(
        self, entries: Image.Image, left: int, top: int, mask: Image.Image | None = None
    ) -> None:
        width, height = entries.size
        if left < 0 or top < 0 or left + width > self.width or top + height > self.height:
            right, bottom = min(width, self.width - left), min(height, self.height - top)
            seen = max(-left, 0), max(-top, 0), right, bottom
            if right <= seen[0] or bottom <= seen[1]:
                return
            entries, mask = entries.crop(seen), mask.crop(seen) if mask else None
            left, top, (width, height) = max(left, 0), max(top, 0), entries.size
        left, top = self.left + left, self.top + top
        # Not `Image.paste`, whose checks take longer than the pasting of a small mark.
        corners = left, top, left + width, top + height
        if mask:
            self.sheet.im.paste(entries.im, corners, mask.im)
        else:
            self.sheet.im.paste(entries.im, corners)

    def stamp(self, centre: Spot, *layers: Layer) -> None:
        """Shapes round one centre, each lying on the one before."""
        entries, mask = _sprite(layers, self.backdrop)
        width, height = mask.size
        left, top = centre[0] - (width - 1) / 2, centre[1] - (height - 1) / 2
        self.paste(entries, math.floor(left), math.floor(top), mask)

    def line(self, start: Spot, end: Spot, colour: str, width: int, dash: int = 0) -> None:
        self.lines([(start, end)], colour, width, dash)

    def lines(
        self, strokes: Iterable[tuple[Spot, Spot]], colour: str, width: int, dash: int = 0
    ) -> None:
        """Lines are too varied to keep as sprites. A paler line beneath softens their edges."""
        seen = [stroke for stroke in strokes if self.shows(*stroke, width)]
        if dash:
            seen = [piece for stroke in seen for piece in _dashes(*stroke, dash)]
        if not seen:
            return
        xs, ys = zip(*(spot for stroke in seen for spot in stroke), strict=True)
        left, top = max(int(min(xs)) - width, 0), max(int(min(ys)) - width, 0)
        right, bottom = int(max(xs)) + width + 1, int(max(ys)) + width + 1
        # On a copy, as Pillow would draw beyond the window.
        patch = self.part(Box(left, top, right - left, bottom - top)).entries()
        draw = ImageDraw.Draw(patch)
        for opacity, pen in ((96, width + 1), (255, max(width - 1, 1))):
            entry = ramp(colour, self.backdrop)[opacity]
            for (x, y), (to_x, to_y) in seen:
                draw.line((x - left, y - top, to_x - left, to_y - top), entry, pen)
        self.paste(patch, left, top)

    def shows(self, one: Spot, other: Spot, margin: float) -> bool:
        """Whether the rectangle between two spots comes within a margin of the window."""
        return (
            max(one[0], other[0]) >= -margin
            and max(one[1], other[1]) >= -margin
            and min(one[0], other[0]) <= self.width + margin
            and min(one[1], other[1]) <= self.height + margin
        )

    def entries(self) -> Image.Image:
        return self.sheet.crop(self._corners)

    def image(self) -> Image.Image:
        image = self.entries()
        image.putpalette(PALETTE)
        return image

    def png(self) -> bytes:
        """Framed by hand, as ISA-L compresses a board three times as fast as Pillow does."""
        left, top, right, bottom = self._corners
        rows = self.sheet.crop((left - 1, top, right, bottom))
        rows.paste(0, (0, 0, 1, self.height))  # each row begins with its filter, which is none
        chunks = (
            b"IHDR" + struct.pack(">II5B", self.width, self.height, 8, 3, 0, 0, 0),  # 8-bit palette
            b"PLTE" + PALETTE,
            b"IDAT" + isal_zlib.compress(rows.tobytes(), 1),
            b"IEND",
        )
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            (len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4)
            for chunk in chunks
        )

    @property
    def _corners(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.width, self.top + self.height


def looked_up(image: Image.Image, table: bytes) -> Image.Image:
    """`Image.point`, which on a small image spends most of its time copying the table."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))


def at_least(image: Image.Image, least: int) -> Image.Image:
    """A mask of the pixels that have at least a value."""
    marked = image.tobytes().translate(bytes(least).ljust(256, b"\xff"))
    return Image.frombytes("1", image.size, marked, "raw", "1;8")


def _inked(coverage: Image.Image, colour: str, backdrop: str) -> _Sprite:
    return _Sprite(looked_up(coverage, ramp(colour, backdrop)), at_least(coverage, _FAINTEST))


@kept(3, _Sprite.weigh)
def _sprite(layers: tuple[Layer, ...], backdrop: str) -> _Sprite:
    parts = []
    for shape, colour in layers:
        parts.append(_inked(shape.coverage(), colour, backdrop))
        backdrop = colour
    size = max(part.mask.width for part in parts), max(part.mask.height for part in parts)
    whole = _Sprite(Image.new("L", size), Image.new("1", size))
    for entries, mask in parts:
        corner = (size[0] - mask.width) // 2, (size[1] - mask.height) // 2
        whole.entries.paste(entries, corner, mask)
        whole.mask.paste(255, corner, mask)
    return whole


def _dashes(start: Spot, end: Spot, dash: int) -> list[tuple[Spot, Spot]]:
    count = max(round(math.dist(start, end) / dash), 1)
    across, down = (end[0] - start[0]) / count, (end[1] - start[1]) / count

    def along(dashes: float) -> Spot:
        return round(start[0] + across * dashes), round(start[1] + down * dashes)

    return [(along(n + 0.22), along(n + 0.78)) for n in range(count)]
