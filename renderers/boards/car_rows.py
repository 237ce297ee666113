"""The list of cars beside the paper: a lobby's entrants, the running order or the result."""

import math
from collections.abc import Collection, Sequence

from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, badge
from renderers.kit.shapes import Rounded
from renderers.kit.text import Lettering, write
from renderers.palette import INK, MIST, PLACE_COLOURS, SLATE, WHITE, Livery
from renderers.scene import CarRow

ROW = 44


def draw_car_rows(
    canvas: Canvas,
    car_rows: Sequence[CarRow],
    liveries: Sequence[Livery],
    due: Collection[int] = (),
) -> None:
    if due and canvas.height >= (len(car_rows) + 1) * ROW:
        write(canvas, "Running order", (8, ROW / 2), 24, MIST, bold=True)
        write(canvas, "squares", (canvas.width - 8, ROW / 2), 24, MIST, align="right")
        canvas = canvas.part(Box(0, ROW, canvas.width, canvas.height))
    columns = 1 if canvas.height >= len(car_rows) * ROW else 2
    rows = math.ceil(len(car_rows) / columns)
    width, height = (canvas.width + GAP) // columns - GAP, min(canvas.height // rows, 56)
    for n, car in enumerate(car_rows):
        row = canvas.part(Box(n // rows * (width + GAP), n % rows * height, width, height - 2))
        left, middle, lit = 24, row.height / 2, car.seat in due
        if lit:
            row.fill(SLATE)
        if car.place:
            medal = PLACE_COLOURS.get(car.place)
            place = Lettering(_ordinal(car.place), 24 if car.place < 100 else 20)
            plate = Rounded(56, 34, 6), medal or SLATE
            row.stamp((28, middle), plate, (place, INK if medal else WHITE))
            left += 58
        badge(row, (left, middle), 30, liveries[car.seat], ghost=car.ghost)
        at = width - 8, middle
        detail = write(row, car.detail, at, 24, MIST, align="right", room=width // 2)
        room = width - left - detail - 42
        write(row, car.name, (left + 24, middle), 28, WHITE, bold=lit, room=room)


def _ordinal(place: int) -> str:
    if place >= 100:  # an ending would not fit
        return str(place)
    ending = "th" if place in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"
