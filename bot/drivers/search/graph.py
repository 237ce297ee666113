"""The moves that matter, numbered, and the moves that can come just before each."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bot.drivers.limits import Budget
from bot.drivers.search.bitboards import Moves

Numbers = NDArray[np.intp]

_BYTES_A_MOVE = 15
_CELLS = 1 << 18  # of the boards that are unpacked together


class Graph:
    """Moves are numbered velocity by velocity, in the order of their bits.

    `count` itself is the number of no move at all, and pads the rows that `before` gives.
    """

    def __init__(self, moves: Moves, budget: Budget) -> None:
        sheet = self.sheet = moves.sheet
        self.velocities = list(moves.boards)
        counts = [board.bit_count() for board in moves.boards.values()]
        self.count = sum(counts)
        sources, points = _sources(moves), sheet.road.bit_count()
        self.links = sources.shape[-1]  # the most moves that can come before one
        arrivals = (len(counts) + 1) * points  # a last, empty velocity answers for missing sources
        budget.spend(
            steps=self.count * self.links, workspace=4 * arrivals + _BYTES_A_MOVE * self.count
        )

        self.kind = np.repeat(np.arange(len(counts), dtype=np.int16), counts)  # its velocity
        self.dx, self.dy = np.repeat(np.array(self.velocities, np.int16).T, counts, axis=1)
        self.x, self.y = np.empty((2, self.count), np.int16)
        self.clear = np.empty(self.count, np.bool_)
        # Each move's starting point, counted along the road's bits, and its row of `_sources`.
        self._start, self._row = np.empty((2, self.count), np.uint16)
        self._sources = sources.reshape(-1, self.links) * points
        self._arrival = np.full(arrivals, self.count, np.int32)  # by velocity and landing point
        point = sheet.bits([sheet.road]).cumsum() - 1
        surface = sheet.bits(list(sheet.surfaces.values())).reshape(-1, sheet.size).argmax(axis=0)
        first, together = 0, max(1, _CELLS // sheet.size)
        for at in range(0, len(counts), together):
            some = self.velocities[at : at + together]
            cells = np.flatnonzero(sheet.bits([moves.boards[v] for v in some]))
            part = slice(first, first + len(cells))
            kind, start = self.kind[part].astype(np.intp), cells % sheet.size
            self.y[part], self.x[part] = np.divmod(start, sheet.stride)
            self._start[part], self._row[part] = point[start], surface[start] * len(counts) + kind
            clear = self.clear[part] = sheet.bits([sheet.clear(v) for v in some])[cells]
            landing = (start + self.dy[part] * np.int32(sheet.stride) + self.dx[part])[clear]
            self._arrival[kind[clear] * points + point[landing]] = first + np.flatnonzero(clear)
            first = part.stop

    def before(self, moves: Numbers) -> NDArray[np.int32]:
        """A row for each move. Keeping them all would take more memory than all the rest."""
        cells = self._sources.take(self._row.take(moves), axis=0)
        cells += self._start.take(moves).astype(np.intp)[:, None]
        return self._arrival.take(cells)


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
