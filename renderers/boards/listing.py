"""The list of cars beside the paper: a lobby's entrants, the running order or the result."""

import math
from collections.abc import Collection, Sequence

from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, badge
from renderers.kit.shapes import Rounded
from renderers.kit.text import Lettering, write
from renderers.palette import INK, MIST, PLACE_COLOURS, SLATE, WHITE, Livery
from renderers.scene import Listing

ROW = 44


def draw_listings(
    canvas: Canvas,
    listings: Sequence[Listing],
    liveries: Sequence[Livery],
    due: Collection[int] = (),
) -> None:
    if due and canvas.height >= (len(listings) + 1) * ROW:
        write(canvas, "Running order", (8, ROW / 2), 24, MIST, bold=True)
        write(canvas, "squares", (canvas.width - 8, ROW / 2), 24, MIST, align="right")
        canvas = canvas.part(Box(0, ROW, canvas.width, canvas.height))
    columns = 1 if canvas.height >= len(listings) * ROW else 2
    rows = math.ceil(len(listings) / columns)
    width, height = (canvas.width + GAP) // columns - GAP, min(canvas.height // rows, 56)
    for n, listing in enumerate(listings):
        row = canvas.part(Box(n // rows * (width + GAP), n % rows * height, width, height - 2))
        left, middle, lit = 24, row.height / 2, listing.seat in due
        if lit:
            row.fill(SLATE)
        if listing.place:
            medal = PLACE_COLOURS.get(listing.place)
            place = Lettering(_ordinal(listing.place), 24 if listing.place < 100 else 20)
            plate = Rounded(56, 34, 6), medal or SLATE
            row.stamp((28, middle), plate, (place, INK if medal else WHITE))
            left += 58
        badge(row, (left, middle), 30, liveries[listing.seat], ghost=listing.ghost)
        at = width - 8, middle
        detail = write(row, listing.detail, at, 24, MIST, align="right", room=width // 2)
        room = width - left - detail - 42
        write(row, listing.name, (left + 24, middle), 28, WHITE, bold=lit, room=room)


def _ordinal(place: int) -> str:
    if place >= 100:  # an ending would not fit
        return str(place)
    ending = "th" if place in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"
