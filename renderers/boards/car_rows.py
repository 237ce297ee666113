"""The list of cars beside the paper: a lobby's entrants, the running order or the result."""

import math
from collections.abc import Sequence

from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, PLATE, badge, place_plate
from renderers.kit.text import measure, write
from renderers.palette import MIST, SLATE, WHITE, Livery
from renderers.scene import CarRow
from words import caption, worded

ROW = 44


def draw_car_rows(canvas: Canvas, car_rows: Sequence[CarRow], liveries: Sequence[Livery]) -> None:
    if any(car.due for car in car_rows) and canvas.height >= (len(car_rows) + 1) * ROW:
        # Translators: the unit of the gaps between cars, over a column of them
        unit, at = caption("squares"), (canvas.width - 8, ROW / 2)
        room = canvas.width - 28 - write(canvas, unit, at, 24, MIST, align="right", room=120)
        write(canvas, caption("Running order"), (8, ROW / 2), 24, MIST, bold=True, room=room)
        canvas = canvas.part(Box(0, ROW, canvas.width, canvas.height))
    columns = 1 if canvas.height >= len(car_rows) * ROW else 2
    rows = math.ceil(len(car_rows) / columns)
    width, height = (canvas.width + 2 * GAP) // columns - 2 * GAP, min(canvas.height // rows, 56)
    for n, car in enumerate(car_rows):
        row = canvas.part(Box(n // rows * (width + 2 * GAP), n % rows * height, width, height - 2))
        left, middle = 24, row.height / 2
        if car.due:
            row.fill(SLATE)
        if car.place:
            place_plate(row, (PLATE / 2, middle), car.place)
            left += PLATE
        badge(row, (left, middle), 30, liveries[car.seat], ghost=car.ghost)
        room, at = width - left - 42, (width - 8, middle)
        name = measure(worded(car.name, row.language), 28, car.due)
        spare = room - min(name, room * 2 // 5 if isinstance(car.name, str) else room * 3 // 5)
        detail = car.detail
        if car.beyond is not None:
            detail += f" ({worded(car.beyond, row.language)})"
        room -= write(row, detail, at, 24, MIST, align="right", room=spare, whole=True)
        write(row, car.name, (left + 24, middle), 28, WHITE, bold=car.due, room=room)
