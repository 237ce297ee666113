"""Moves to go from every state, packed small."""

from dataclasses import dataclass
from sys import getsizeof
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.race import Car, Status
from tracks.geometry import Point, Vector

_ENTRY_BYTES = 300  # the tuples, small integers and slot of one entry in a dictionary


class Stage(NamedTuple):
    """Moves to go with a given count of laps and checkpoints."""

    base: int
    table: NDArray[np.unsignedinteger[Any]]  # by move, then `behind`: added to base; 0 is no way


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    stride: int
    boards: dict[Vector, tuple[int, int]]  # the number of a velocity's first move, and its board
    stages: dict[tuple[int, int], Stage]  # by laps and checkpoints; laps may share a table
    par: int | None = None
    start: Point | None = None  # a point of the front row from which par can be driven
    creep: "Solution | None" = None  # the same race at a crawl, which shows where the route goes

    @property
    def nbytes(self) -> int:
        tables = {id(stage.table): stage.table.nbytes for stage in self.stages.values()}
        boards = sum(getsizeof(board) for _, board in self.boards.values())
        entries = _ENTRY_BYTES * (len(self.boards) + len(self.stages))
        return sum(tables.values()) + boards + entries + (self.creep.nbytes if self.creep else 0)

    def moves_to_go(self, car: Car) -> int | None:
        """The fewest moves in which it could finish alone, or None if it cannot without a crash.

        This covers every state that a race can bring about, by crashes too.
        """
        if car.status is Status.FINISHED:
            return 0
        (x, y), (dx, dy), progress = car.position, car.velocity, car.progress
        first, board = self.boards.get(car.velocity, (0, 0))
        bit = (y - dy) * self.stride + x - dx
        if bit < 0 or not board >> bit & 1:
            return None
        base, table = self.stages[progress.laps, progress.checkpoints]
        extra = table.item(first + (board & (1 << bit) - 1).bit_count(), int(progress.behind))
        return base + extra if extra else None
