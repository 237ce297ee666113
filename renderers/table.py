"""A table of standings."""

from collections.abc import Sequence
from dataclasses import dataclass

from renderers import frame, shapes
from renderers.canvas import Box, Canvas
from renderers.layout import GAP, HEADER, INNER, WIDTH
from renderers.palette import GOLD, INK, MIST, SLATE, WHITE
from renderers.text import measure, write

MOST_ROWS = 20  # more would be unreadable at the size that Discord shows
_ROW, _RANK, _LEAST_NAME = 52, 76, 220


@dataclass(frozen=True)
class Table:
    title: str
    subtitle: str
    columns: Sequence[str]  # the headings of the cells; the last column is stressed
    rows: Sequence[tuple[str, str, Sequence[str]]]  # rank label, name, cells


def draw_table(table: Table) -> bytes:
    rows, hidden = table.rows[:MOST_ROWS], max(len(table.rows) - MOST_ROWS, 0)
    top = HEADER + 36 * bool(table.subtitle)
    canvas = Canvas.blank(WIDTH, top + _ROW * (1 + len(rows) + bool(hidden)) + GAP, INK)
    frame.heading(canvas, table.title, "")
    write(canvas, table.subtitle, (GAP + 4, HEADER + 12), 28, MIST, room=INNER - 8)
    size, widths = _columns(table.columns, [cells for _, _, cells in rows])
    names = INNER - _RANK - sum(widths)
    for n, (rank, name, cells) in enumerate([("", "", table.columns), *rows]):
        row, middle = canvas.part(Box(GAP, top + n * _ROW, INNER, _ROW)), _ROW / 2
        if n % 2:
            row.fill(SLATE)
        medal = {str(place): it for place, it in frame.MEDALS.items()}.get(rank.strip("=.#"))
        if medal:
            row.stamp(shapes.rounded(52, 38, 8), (36, middle), medal)
        colour = INK if medal else MIST
        write(row, rank, (36, middle), 28, colour, bold=True, align="centre", room=_RANK - 8)
        write(row, name, (_RANK, middle), 32, WHITE, room=names - 8)
        left = _RANK + names
        for column, (cell, width) in enumerate(zip(cells, widths, strict=False), 1):
            last = column == len(widths)
            colour = MIST if n == 0 else GOLD if last else WHITE
            at, points = (left + width / 2, middle), size if n else min(size, 24)
            write(row, cell, at, points, colour, bold=last, align="centre", room=width - 2)
            left += width
    if hidden:
        write(canvas, f"and {hidden} more", (GAP + _RANK, canvas.height - GAP - _ROW / 2), 28, MIST)
    return canvas.png()


def _columns(headings: Sequence[str], rows: list[Sequence[str]]) -> tuple[int, list[int]]:
    """The largest type, and the widths of the columns in it, that leave room for names."""
    room = INNER - _RANK - _LEAST_NAME
    for size, padding in ((32, 36), (32, 20), (28, 12), (24, 8), (20, 6)):
        widths = [
            padding
            + max(
                measure(heading, min(size, 24), True),
                *(measure("".join(cells[n : n + 1]), size, True) for cells in [*rows, ()]),
            )
            for n, heading in enumerate(headings)
        ]
        if sum(widths) <= room:
            break
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    return size, widths
