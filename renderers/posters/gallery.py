"""A page of tracks to choose from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from renderers.boards.view import View
from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, HEADER, INNER, WIDTH, heading
from renderers.kit.shapes import Rounded
from renderers.kit.text import Lettering, measure, write
from renderers.palette import GOLD, INK, MIST, SLATE, WHITE
from tracks.track import Track
from words import ENGLISH, Language, Text, caption

PAGE_SIZE = 6
_CARD, _BAR, _PAPER = (INNER - GAP) // 2, 56, 264


@dataclass(frozen=True)
class Exhibit:
    number: int
    track: Track
    par: int


def draw_gallery(
    title: Text, note: Text, exhibits: Sequence[Exhibit], language: Language = ENGLISH
) -> bytes:
    """Two to a row. Up to `PAGE_SIZE` suit a phone."""
    pitch = _BAR + _PAPER + GAP
    canvas = Canvas.blank(WIDTH, HEADER + math.ceil(len(exhibits) / 2) * pitch, INK, language)
    heading(canvas, title, note)
    for n, exhibit in enumerate(exhibits):
        left, top = GAP + n % 2 * (_CARD + GAP), HEADER + n // 2 * pitch
        _label(canvas.part(Box(left, top, _CARD, _BAR)), exhibit)
        view = View.whole(canvas.part(Box(left, top + _BAR, _CARD, _PAPER)), exhibit.track)
        if exhibit.track.line is None:
            view.signposts(start=True)
    return canvas.png()


def _label(bar: Canvas, exhibit: Exhibit) -> None:
    bar.fill(SLATE)
    number, middle = str(exhibit.number), _BAR / 2
    width = max(measure(number, 32, True) + 12, 44)
    bar.stamp((6 + width / 2, middle), (Rounded(width, 44, 8), GOLD), (Lettering(number, 32), INK))
    words = caption("Par {par}", par=exhibit.par)
    par = write(bar, words, (bar.width - 10, middle), 28, MIST, align="right", room=160)
    room = bar.width - width - par - 36
    write(bar, exhibit.track.name, (width + 16, middle), 32, WHITE, bold=True, room=room)
