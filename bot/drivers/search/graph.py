"""The moves that matter, numbered, each with the moves that can come just before it."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bot.drivers.limits import Budget
from bot.drivers.search.bitboards import Moves

Numbers = NDArray[np.intp]

_BYTES_A_MOVE = 11  # links aside
_CHUNK = 1 << 12  # rows at a time, to stay in the processor's cache
_CELLS = 1 << 18  # of the boards that are unpacked together


class Graph:
    """Moves are numbered velocity by velocity, in the order of their bits.

    `count` itself is the number of no move at all, and pads the rows of `before`.
    """

    def __init__(self, moves: Moves, budget: Budget) -> None:
        sheet = self.sheet = moves.sheet
        self.velocities = list(moves.boards)
        counts = [board.bit_count() for board in moves.boards.values()]
        self.count = sum(counts)
        sources = _sources(moves)
        links, cells_in_all = self.count * sources.shape[-1], len(counts) * sheet.size
        budget.spend(steps=links, workspace=4 * links + _BYTES_A_MOVE * self.count)
        budget.borrow(4 * cells_in_all)

        self.kind = np.repeat(np.arange(len(counts), dtype=np.int16), counts)  # its velocity
        self.dx, self.dy = np.repeat(np.array(self.velocities, np.int16).T, counts, axis=1)
        self.x, self.y = np.empty((2, self.count), np.int16)
        self.clear = np.empty(self.count, np.bool_)
        # By velocity and landing point. A last, empty velocity answers for missing sources.
        arrival = np.full((len(counts) + 1) * sheet.size, self.count, np.int32)
        first, together = 0, max(1, _CELLS // sheet.size)
        for kind in range(0, len(counts), together):
            some = self.velocities[kind : kind + together]
            cells = np.flatnonzero(sheet.bits([moves.boards[v] for v in some])).astype(np.int32)
            part = slice(first, first + len(cells))
            self.y[part], self.x[part] = np.divmod(cells % sheet.size, sheet.stride)
            clear = self.clear[part] = sheet.bits([sheet.clear(v) for v in some])[cells]
            cells += kind * sheet.size + self.dy[part] * np.int32(sheet.stride) + self.dx[part]
            arrival[cells[clear]] = first + np.flatnonzero(clear)
            first = part.stop

        surface = sheet.bits(list(sheet.surfaces.values())).reshape(-1, sheet.size).argmax(axis=0)
        sources = sources.reshape(-1, sources.shape[-1]) * sheet.size
        self.before = np.empty((self.count, sources.shape[1]), np.int32)
        for first in range(0, self.count, _CHUNK):
            part = slice(first, first + _CHUNK)
            start = self.y[part] * np.int32(sheet.stride) + self.x[part]
            row = surface[start] * len(counts) + self.kind[part]
            self.before[part] = arrival.take(sources.take(row, axis=0) + start[:, None])


def _sources(moves: Moves) -> Numbers:
    """By surface and velocity picked, the velocities that a car may have come with."""
    kinds = {velocity: kind for kind, velocity in enumerate(moves.boards)}
    found: list[list[list[int]]] = [[[] for _ in kinds] for _ in moves.sheet.surfaces]
    for velocity, kind in kinds.items():
        for by_pick, (_, picks) in zip(found, moves.onward(velocity), strict=True):
            for pick in picks:
                if pick in kinds:
                    by_pick[kinds[pick]].append(kind)
    rows = list(chain.from_iterable(found))
    width = max(map(len, rows))
    return np.array([row + [len(kinds)] * (width - len(row)) for row in rows])
