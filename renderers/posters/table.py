"""A table of standings, a page at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, HEADER, INNER, WIDTH, badge, heading, place_plate
from renderers.kit.shapes import Rounded
from renderers.kit.text import height_of, measure, write
from renderers.palette import GOLD, INK, MIST, SLATE, WHITE, Livery
from words import ENGLISH, Language, Text, caption, worded

MOST_ROWS = 20  # lines to a page; more would be unreadable at the size that Discord shows
_MOST_BESIDE, _MOST_BELOW = 7, 13  # cells that stay legible beside a name, and on a line below it
_ROW, _LINE, _RANK, _LEAST_NAME = 52, 38, 84, 220


@dataclass(frozen=True)
class Table:
    """A cell in brackets, such as a dropped score, is drawn faintly."""

    title: Text
    subtitle: Text
    columns: Sequence[Text]  # the headings of the cells; the last column is stressed
    rows: Sequence[tuple[Text, Text, Sequence[Text]]]  # rank such as "3", name, cells
    liveries: Sequence[Livery | None] = ()  # in the order of the rows
    reader: int | None = None  # the index of a row to pick out
    totals: int = 1  # how many of the last columns always stay beside the name

    @property
    def lines_below(self) -> int:
        """With many columns, all cells but the totals go on lines below the name."""
        if len(self.columns) <= _MOST_BESIDE:
            return 0
        return math.ceil((len(self.columns) - self.totals) / _MOST_BELOW)

    @property
    def page_size(self) -> int:
        return max(MOST_ROWS // (1 + self.lines_below), 1)

    @property
    def pages(self) -> int:
        return max(math.ceil(len(self.rows) / self.page_size), 1)

    def rows_on(self, page: int) -> range:
        """The indexes of a page's rows. Pages count from 0, and one past the end is the last."""
        first = min(max(page, 0), self.pages - 1) * self.page_size
        return range(first, min(first + self.page_size, len(self.rows)))


@dataclass(frozen=True)
class _Slot:
    """Where a column's cell goes in a row."""

    left: int
    top: int
    width: int
    height: int
    size: int
    tiled: bool = False  # so that it is not read as part of the column above it

    def write(self, row: Canvas, text: Text, size: int, colour: str, *, bold: bool) -> None:
        at = self.left + self.width / 2, self.top + self.height / 2
        room, height = self.width - 6, self.height
        if self.tiled:
            tile = SLATE if row.backdrop == INK else INK
            row.stamp(at, (Rounded(room, height - 6, 6), tile))
            row, room = row.on(tile), room - 4
        write(
            row,
            text,
            at,
            size,
            colour,
            bold=bold,
            align="centre",
            room=room,
            height=height,
            whole=True,
        )


def draw_table(table: Table, page: int = 0, language: Language = ENGLISH) -> bytes:
    shown, below = table.rows_on(page), table.lines_below * _LINE
    beside = _slots_beside(table, shown, language)
    slots = [*_slots_below(table), *beside]
    words = worded(table.subtitle, language)
    subtitle = min(height_of(words, 28, False, INNER - 8), 2 * _LINE) if words else 0
    top, height = HEADER + subtitle, _ROW + below
    canvas = Canvas.blank(WIDTH, top + height * (len(shown) + 1) + GAP, INK, language)
    number = caption(
        "Page {page} of {pages}", page=shown.start // table.page_size + 1, pages=table.pages
    )
    heading(canvas, table.title, number if table.pages > 1 else "")
    at = GAP + 4, HEADER + subtitle / 2 - 4
    write(canvas, table.subtitle, at, 28, MIST, room=INNER - 8, height=subtitle)
    headings = canvas.part(Box(GAP, top, INNER, height))
    for slot, column in zip(slots, table.columns, strict=True):
        slot.write(headings, column, 24, MIST, bold=True)
    for n, index in enumerate(shown):
        row = canvas.part(Box(GAP, top + (n + 1) * height, INNER, height))
        if n % 2 == 0:
            row.fill(SLATE)
        _driver(row, table, index, beside[0].left if beside else INNER)
        for slot, cell in zip(slots, table.rows[index][2], strict=False):
            last, faint = slot is slots[-1], isinstance(cell, str) and cell.startswith("(")
            slot.write(row, cell, slot.size, GOLD if last else MIST if faint else WHITE, bold=last)
    return canvas.png()


def _driver(row: Canvas, table: Table, index: int, right: int) -> None:
    rank, name, _ = table.rows[index]
    left, middle, own = _RANK, _ROW / 2, index == table.reader
    if own:
        row.part(Box(0, 0, 6, row.height)).fill(GOLD)
    if isinstance(rank, str) and (place := rank.removeprefix("#")).isdecimal():
        place_plate(row, (43, middle), int(place), 28, _RANK - 12)
    else:
        write(row, rank, (43, middle), 28, MIST, bold=True, align="centre", room=_RANK - 12)
    if index < len(table.liveries) and (livery := table.liveries[index]):
        badge(row, (left + 19, middle), 36, livery)
        left += 48
    colour, room = GOLD if own else WHITE, right - left - 8
    write(row, name, (left, middle), 32, colour, bold=own, room=room, height=_ROW)


def _slots_below(table: Table) -> list[_Slot]:
    if not table.lines_below:
        return []
    cells = len(table.columns) - table.totals
    across = math.ceil(cells / table.lines_below)
    indent = _RANK - 8 if across < _MOST_BELOW else 8
    width = min((INNER - indent) // across, 84)
    return [
        _Slot(indent + n % across * width, _ROW + n // across * _LINE - 4, width, _LINE, 26, True)
        for n in range(cells)
    ]


def _slots_beside(table: Table, shown: range, language: Language) -> list[_Slot]:
    """In the largest type that leaves room for names."""
    first = len(table.columns) - table.totals if table.lines_below else 0
    rows = [[worded(it, language) for it in table.rows[index][2]] for index in shown]
    room = INNER - _RANK - _LEAST_NAME
    for size, padding in ((32, 36), (32, 20), (28, 12), (24, 8)):
        widths = [
            padding
            + max(
                measure(worded(words, language), min(size - 4, 24), True),
                *(measure("".join(cells[n : n + 1]), size, True) for cells in [*rows, ()]),
            )
            for n, words in enumerate(table.columns[first:], first)
        ]
        if sum(widths) <= room:
            break
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    return [_Slot(INNER - sum(widths[n:]), 0, it, _ROW, size) for n, it in enumerate(widths)]
