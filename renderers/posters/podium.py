"""The podium at the end of a Grand Prix or a month."""

import random
from collections.abc import Sequence
from itertools import zip_longest

from renderers.kit import shapes
from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import WIDTH, badge, place_name
from renderers.kit.shapes import Chequers, Polygon, Rounded, Spot
from renderers.kit.text import measure, write
from renderers.palette import CAR_COLOURS, GOLD, INK, PLACE_COLOURS, SLATE, WHITE, Livery
from words import ENGLISH, Language, Text, caption, worded

_STEP, _NAME = 296, 46
_HEIGHTS = {1: 250, 2: 200, 3: 150}
_MOST_NAMES = 8  # on one step


def draw_podium(
    title: Text,
    steps: Sequence[tuple[int, Text, Text]],
    liveries: Sequence[Livery | None] = (),
    language: Language = ENGLISH,
) -> bytes:
    """`steps` are place, name and detail, with `liveries` in the same order.

    Drivers who share a place stand on one step.
    """
    places = sorted({place for place, _, _ in steps})[:3]
    drivers = list(zip_longest(steps, liveries[: len(steps)]))
    sharing = {
        place: [(name, livery) for (at, name, _), livery in drivers if at == place]
        for place in places
    }
    tallest = max(
        (_height(p) + _NAME * len(on[:_MOST_NAMES]) for p, on in sharing.items()), default=0
    )
    canvas = Canvas.blank(WIDTH, tallest + 272, INK, language)
    floor = canvas.height - 36
    _confetti(canvas.part(Box(0, 96, WIDTH, 100)))
    write(
        canvas,
        title,
        (WIDTH / 2, 50),
        48,
        WHITE,
        bold=True,
        align="centre",
        room=WIDTH - 48,
        height=84,
    )
    width = _STEP if len(places) == 3 else 440
    for n, place in enumerate([*places[1:2], *places[:1], *places[2:]]):
        x, top = WIDTH / 2 + (n - (len(places) - 1) / 2) * (width + 8), floor - _height(place)
        colour = PLACE_COLOURS.get(place, WHITE)
        canvas.stamp((x, (top + floor + 24) / 2), (Rounded(width, _height(place) + 24, 14), colour))
        block = canvas.on(colour)
        write(block, place_name(place), (x, top + 46), 64, INK, bold=True, align="centre")
        detail = " / ".join(
            dict.fromkeys(worded(detail, language) for at, _, detail in steps if at == place)
        )
        at, room = (x, top + 114), width - 16
        write(block, detail, at, 32, INK, align="centre", room=room, height=60, whole=True)
        names = sharing[place]
        if len(names) > _MOST_NAMES:
            more = caption("and {n} more", "and {n} more", n=len(names) - _MOST_NAMES + 1)
            names[_MOST_NAMES - 1 :] = [(more, None)]
        for row, (name, livery) in enumerate(reversed(names)):
            _driver(canvas, (x, top - 32 - row * _NAME), width - 8, name, livery)
        if place == 1:
            cup = Polygon(96, shapes.CUP), GOLD
            canvas.stamp((x, top - 64 - len(names) * _NAME), (Rounded(124, 112, 8), INK), cup)
    flag = canvas.part(Box(0, floor, WIDTH, 36))
    flag.fill(SLATE)
    flag.stamp((WIDTH / 2, 18), (Chequers(WIDTH, 36, 18), WHITE))
    return canvas.png()


def _driver(canvas: Canvas, middle: Spot, room: int, name: Text, livery: Livery | None) -> None:
    indent = 46 if livery else 0
    left = middle[0] - min(measure(worded(name, canvas.language), 36, True) + indent, room) / 2
    if livery:
        badge(canvas, (left + 19, middle[1]), 36, livery)
    write(canvas, name, (left + indent, middle[1]), 36, WHITE, bold=True, room=room - indent)


def _height(place: int) -> int:
    return _HEIGHTS[min(place, 3)]


def _confetti(canvas: Canvas) -> None:
    lot = random.Random(1)
    for x in range(20, canvas.width - 10, 22):
        y = lot.randrange(14, canvas.height - 14)
        end = x + lot.choice((-7, -4, 4, 7)), y + lot.choice((-7, 7))
        canvas.line((x, y), end, lot.choice(CAR_COLOURS[:7]), 6)
