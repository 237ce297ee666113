"""The moves that matter, numbered, each with the moves that can come just before it."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bot.drivers.limits import MAX_WORKSPACE, Budget
from bot.drivers.search.bitboards import Moves

Numbers = NDArray[np.intp]

_BYTES_A_MOVE = 45  # links aside
_CHUNK = 1 << 12  # rows at a time, to stay in the processor's cache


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
        budget.require(4 * links + 6 * cells_in_all + _BYTES_A_MOVE * self.count <= MAX_WORKSPACE)
        budget.spend(steps=links)

        bits = sheet.bits(list(moves.boards.values()))
        self.kind = np.repeat(np.arange(len(counts), dtype=np.int32), counts)  # its velocity
        cells = np.flatnonzero(bits).astype(np.int32)
        start = cells - self.kind * sheet.size
        self.y, self.x = (part.astype(np.int16) for part in np.divmod(start, sheet.stride))
        self.dx, self.dy = np.repeat(np.array(self.velocities, np.int16).T, counts, axis=1)
        self.clear = sheet.bits([sheet.clear(v) for v in self.velocities])[cells]

        # By velocity and landing point. A last, empty velocity answers for missing sources.
        arrival = np.full((len(counts) + 1) * sheet.size, self.count, np.int32)
        cells += self.dy * np.int32(sheet.stride) + self.dx
        arrival[cells[self.clear]] = np.flatnonzero(self.clear)
        surface = sheet.bits(list(sheet.surfaces.values())).reshape(-1, sheet.size).argmax(axis=0)
        row = surface[start] * len(counts) + self.kind
        sources = sources.reshape(-1, sources.shape[-1]) * sheet.size
        self.before = np.empty((self.count, sources.shape[1]), np.int32)
        for first in range(0, self.count, _CHUNK):
            part = slice(first, first + _CHUNK)
            self.before[part] = arrival.take(sources.take(row[part], axis=0) + start[part, None])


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
