"""A table of standings, a page at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, HEADER, INNER, WIDTH, badge, heading
from renderers.kit.shapes import Rounded
from renderers.kit.text import measure, write
from renderers.palette import GOLD, GREY, INK, MIST, PLACE_COLOURS, SLATE, WHITE, Livery
from words import ENGLISH, Language, Text, worded

MOST_ROWS = 20  # lines to a page; more would be unreadable at the size that Discord shows
_MOST_BESIDE, _MOST_BELOW = 7, 13  # cells that stay legible beside a name, and on a line below it
_ROW, _LINE, _RANK, _LEAST_NAME, _TOTAL = 52, 38, 84, 220, 116


@dataclass(frozen=True)
class Table:
    """A cell in brackets, such as a dropped score, is drawn faintly."""

    title: Text
    subtitle: Text
    columns: Sequence[Text]  # the headings of the cells; the last column is stressed
    rows: Sequence[tuple[Text, Text, Sequence[Text]]]  # rank label, name, cells
    liveries: Sequence[Livery | None] = ()  # in the order of the rows
    reader: int | None = None  # the index of a row to pick out

    @property
    def lines_below(self) -> int:
        """With many columns, all cells but the last go on lines below the name."""
        if len(self.columns) <= _MOST_BESIDE:
            return 0
        return math.ceil((len(self.columns) - 1) / _MOST_BELOW)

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
    middle: float
    width: int
    size: int


def draw_table(table: Table, page: int = 0, language: Language = ENGLISH) -> bytes:
    shown, below = table.rows_on(page), table.lines_below * _LINE
    slots, names_end = _slots_below(table) if below else _slots_beside(table, shown, language)
    top = HEADER + 36 if table.subtitle else HEADER
    height, headings = _ROW + below, below + 8 if below else _ROW
    canvas = Canvas.blank(WIDTH, top + headings + height * len(shown) + GAP, INK, language)
    number = f"Page {shown.start // table.page_size + 1} of {table.pages}"
    heading(canvas, table.title, number if table.pages > 1 else "")
    write(canvas, table.subtitle, (GAP + 4, HEADER + 12), 28, MIST, room=INNER - 8)
    for slot, words in zip(slots, table.columns, strict=True):
        middle = top + max(slot.middle + headings - height, _LINE / 2)
        at, size = (GAP + slot.left + slot.width / 2, middle), min(slot.size, 24)
        write(canvas, words, at, size, MIST, bold=True, align="centre", room=slot.width - 2)
    for n, index in enumerate(shown):
        row = canvas.part(Box(GAP, top + headings + n * height, INNER, height))
        if n % 2 == 0:
            row.fill(SLATE)
        _driver(row, table, index, names_end)
        for slot, cell in zip(slots, table.rows[index][2], strict=False):
            last = slot is slots[-1]
            colour = GOLD if last else GREY if worded(cell, language).startswith("(") else WHITE
            at = slot.left + slot.width / 2, slot.middle
            write(row, cell, at, slot.size, colour, bold=last, align="centre", room=slot.width - 2)
    return canvas.png()


def _driver(row: Canvas, table: Table, index: int, right: int) -> None:
    rank, name, _ = table.rows[index]
    left, middle, own = _RANK, _ROW / 2, index == table.reader
    if own:
        row.part(Box(0, 0, 6, row.height)).fill(GOLD)
    medal = {str(place): it for place, it in PLACE_COLOURS.items()}.get(
        worded(rank, row.language).strip("=.#")
    )
    if medal:
        row.stamp((42, middle), (Rounded(52, 38, 8), medal))
    plate, colour = (row.on(medal), INK) if medal else (row, MIST)
    write(plate, rank, (42, middle), 28, colour, bold=True, align="centre", room=_RANK - 12)
    if index < len(table.liveries) and (livery := table.liveries[index]):
        badge(row, (left + 19, middle), 36, livery)
        left += 48
    write(row, name, (left, middle), 32, GOLD if own else WHITE, bold=own, room=right - left - 8)


def _slots_below(table: Table) -> tuple[list[_Slot], int]:
    """The slots, and where the room for a name ends."""
    cells, end = len(table.columns) - 1, INNER - _TOTAL
    across = math.ceil(cells / table.lines_below)
    indent = _RANK - 16 if across < _MOST_BELOW else 8
    width = (end - indent) // across
    slots = [
        _Slot(indent + n % across * width, _ROW + (n // across + 0.5) * _LINE - 4, width, 28)
        for n in range(cells)
    ]
    return [*slots, _Slot(end, (_ROW + table.lines_below * _LINE) / 2, _TOTAL, 36)], end


def _slots_beside(table: Table, shown: range, language: Language) -> tuple[list[_Slot], int]:
    """In the largest type that leaves room for names; and where that room ends."""
    rows = [[worded(it, language) for it in table.rows[index][2]] for index in shown]
    room = INNER - _RANK - _LEAST_NAME
    for size, padding in ((32, 36), (32, 20), (28, 12), (24, 8)):
        widths = [
            padding
            + max(
                measure(worded(words, language), 24, True),
                *(measure("".join(cells[n : n + 1]), size, True) for cells in [*rows, ()]),
            )
            for n, words in enumerate(table.columns)
        ]
        if sum(widths) <= room:
            break
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    slots = [_Slot(INNER - sum(widths[n:]), _ROW / 2, it, size) for n, it in enumerate(widths)]
    return slots, INNER - sum(widths)
