"""The podium at the end of a series."""

import random
from collections.abc import Sequence

from renderers import frame, shapes
from renderers.canvas import Box, Canvas
from renderers.layout import WIDTH
from renderers.palette import CAR_COLOURS, GOLD, INK, SLATE, WHITE
from renderers.text import write

_STEP, _NAME = 296, 46
_HEIGHTS = {1: 250, 2: 190, 3: 140}
_MOST_NAMES = 8  # on one step


def draw_podium(title: str, steps: Sequence[tuple[int, str, str]]) -> bytes:
    """`steps` are place, name and detail. Drivers who share a place stand on one step."""
    places = sorted({place for place, _, _ in steps})[:3]
    sharing = {place: [step for step in steps if step[0] == place] for place in places}
    tallest = max(
        (_height(p) + _NAME * len(on[:_MOST_NAMES]) for p, on in sharing.items()), default=0
    )
    canvas = Canvas.blank(WIDTH, tallest + 260, INK)
    floor = canvas.height - 36
    _confetti(canvas.part(Box(0, 90, WIDTH, 110)))
    write(canvas, title, (WIDTH / 2, 50), 48, WHITE, bold=True, align="centre", room=WIDTH - 48)
    width = _STEP if len(places) == 3 else 440
    for n, place in enumerate([*places[1:2], *places[:1], *places[2:]]):
        x, top = WIDTH / 2 + (n - (len(places) - 1) / 2) * (width + 8), floor - _height(place)
        block = shapes.rounded(width, _height(place) + 24, 14)
        canvas.stamp(block, (x, (top + floor + 24) / 2), frame.MEDALS.get(place, WHITE))
        write(canvas, str(place), (x, top + 52), 72, INK, bold=True, align="centre")
        detail = " / ".join(dict.fromkeys(detail for _, _, detail in sharing[place]))
        write(canvas, detail, (x, top + 112), 28, INK, align="centre", room=width - 16)
        names = [name for _, name, _ in sharing[place]]
        if len(names) > _MOST_NAMES:
            names[_MOST_NAMES - 1 :] = [f"and {len(names) - _MOST_NAMES + 1} more"]
        for row, name in enumerate(reversed(names)):
            at = x, top - 32 - row * _NAME
            write(canvas, name, at, 36, WHITE, bold=True, align="centre", room=width - 8)
        if place == 1:
            at = x, top - 56 - len(names) * _NAME
            canvas.stamp(shapes.disc(104), at, INK)
            canvas.stamp(shapes.polygon(88, shapes.STAR), at, GOLD)
    _chequers(canvas.part(Box(0, floor, WIDTH, 36)))
    return canvas.png()


def _height(place: int) -> int:
    return _HEIGHTS[min(place, 3)]


def _confetti(canvas: Canvas) -> None:
    lot = random.Random(1)
    for x in range(20, canvas.width - 10, 22):
        y = lot.randrange(14, canvas.height - 14)
        end = x + lot.choice((-7, -4, 4, 7)), y + lot.choice((-7, 7))
        canvas.line((x, y), end, lot.choice(CAR_COLOURS[:7]), 6)


def _chequers(canvas: Canvas) -> None:
    canvas.fill(SLATE)
    side = canvas.height // 2
    for n in range(canvas.width // side + 1):
        canvas.part(Box(n * side, n % 2 * side, side, side)).fill(WHITE)
