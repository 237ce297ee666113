"""The podium at the end of a Grand Prix or a month."""

import random
from collections.abc import Sequence
from itertools import zip_longest

from renderers.kit import shapes
from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import WIDTH, badge, place_name
from renderers.kit.shapes import Chequers, Polygon, Rounded, Spot
from renderers.kit.text import fitted, measure, write
from renderers.palette import CAR_COLOURS, GOLD, INK, PLACE_COLOURS, SLATE, WHITE, Livery
from words import ENGLISH, Language, Text, caption, worded

_STEP, _NAME = 296, 48
_HEIGHTS = {1: 260, 2: 205, 3: 155}
_MOST_WINNERS, _MOST_OTHERS = 8, 4  # lines of names on one step

_Driver = tuple[Text, Livery | None]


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
    named = {
        place: _named(place, [(name, livery) for (at, name, _), livery in drivers if at == place])
        for place in places
    }
    reach = {place: _height(place) + _NAME * len(on) for place, on in named.items()}
    canvas = Canvas.blank(WIDTH, max(reach.values(), default=0) + 280, INK, language)
    floor = canvas.height - 36
    _confetti(canvas.part(Box(0, 100, WIDTH, 100)))
    room = WIDTH - 48
    write(
        canvas, title, (WIDTH / 2, 54), 48, WHITE, bold=True, align="centre", room=room, height=92
    )
    width = _STEP if len(places) == 3 else 440
    for n, place in enumerate([*places[1:2], *places[:1], *places[2:]]):
        x, top = WIDTH / 2 + (n - (len(places) - 1) / 2) * (width + 8), floor - _height(place)
        details = dict.fromkeys(worded(detail, language) for at, _, detail in steps if at == place)
        _step(canvas, (x, top), width, place, " / ".join(details))
        # Names that stand above everyone else's may spread over the other steps.
        clear = all(reach[other] <= _height(place) for other in places if other != place)
        room = int(2 * min(x, WIDTH - x)) - 24 if clear else width - 8
        for row, driver in enumerate(reversed(named[place])):
            size = 48 if place == 1 and len(named[place]) == 1 else 36
            _driver(canvas, (x, top - 34 - row * _NAME), room, size, driver)
        if place == 1:
            cup = Polygon(96, shapes.CUP), GOLD
            canvas.stamp((x, floor - reach[place] - 76), (Rounded(124, 112, 8), INK), cup)
    flag = canvas.part(Box(0, floor, WIDTH, 36))
    flag.fill(SLATE)
    flag.stamp((WIDTH / 2, 18), (Chequers(WIDTH, 36, 18), WHITE))
    return canvas.png()


def _named(place: int, drivers: list[_Driver]) -> list[_Driver]:
    most = _MOST_WINNERS if place == 1 else _MOST_OTHERS
    if len(drivers) <= most:
        return drivers
    more = caption("and {n} more", "and {n} more", n=len(drivers) - most + 1)
    return [*drivers[: most - 1], (more, None)]


def _step(canvas: Canvas, at: Spot, width: int, place: int, detail: str) -> None:
    """`at` is the middle of its top."""
    (x, top), colour, height = at, PLACE_COLOURS.get(place, WHITE), _height(place) + 24
    canvas.stamp((x, top + height / 2), (Rounded(width, height, 14), colour))
    canvas, room = canvas.on(colour), width - 16
    write(canvas, place_name(place), (x, top + 46), 64, INK, bold=True, align="centre", room=room)
    write(canvas, detail, (x, top + 118), 36, INK, align="centre", room=room, height=64, whole=True)


def _driver(canvas: Canvas, middle: Spot, room: int, size: int, driver: _Driver) -> None:
    """A long name is set smaller before it is cut short."""
    name, livery = driver
    indent = 48 if livery else 0
    [line] = fitted(worded(name, canvas.language), size, True, room - indent)
    size = max(line.size, 28)
    left = middle[0] - min(measure(line.text, size, True) + indent, room) / 2
    if livery:
        badge(canvas, (left + 19, middle[1]), 36, livery)
    write(canvas, name, (left + indent, middle[1]), size, WHITE, bold=True, room=room - indent)


def _height(place: int) -> int:
    return _HEIGHTS[min(place, 3)]


def _confetti(canvas: Canvas) -> None:
    lot = random.Random(1)
    for x in range(20, canvas.width - 10, 22):
        y = lot.randrange(14, canvas.height - 14)
        end = x + lot.choice((-7, -4, 4, 7)), y + lot.choice((-7, 7))
        canvas.line((x, y), end, lot.choice(CAR_COLOURS[:7]), 6)
