"""Moves to go from every state, packed small."""

import zlib
from dataclasses import dataclass
from sys import byteorder, getsizeof
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.race import Car, Status
from tracks.geometry import Point, Vector

Counts = NDArray[np.unsignedinteger[Any]]

_ENTRY_BYTES = 160  # the tuples, small integers and slot of one entry in a dictionary
_BLOCK_BYTES = 2048
_RAW_DEFLATE = -11  # no header, and a window of one block


class Table:
    """Counts by move and `behind`, deflated in blocks small enough to open for one look-up."""

    def __init__(self, counts: Counts) -> None:
        self._width, self._row = counts.itemsize, counts[0].nbytes
        raw = counts.tobytes()
        self._blocks = tuple(
            zlib.compress(raw[at : at + _BLOCK_BYTES], 1, _RAW_DEFLATE)
            for at in range(0, len(raw), _BLOCK_BYTES)
        )
        self.nbytes = _ENTRY_BYTES + getsizeof(self._blocks) + sum(map(getsizeof, self._blocks))

    def count(self, move: int, behind: bool) -> int:
        block, at = divmod(move * self._row + behind * self._width, _BLOCK_BYTES)
        raw = zlib.decompress(self._blocks[block], _RAW_DEFLATE, _BLOCK_BYTES)
        return int.from_bytes(raw[at : at + self._width], byteorder)


class Stage(NamedTuple):
    """Moves to go with a given count of laps and checkpoints."""

    base: int
    table: Table  # what to add to `base`, or 0 where there is no way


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
        tables = sum(table.nbytes for table in {stage.table for stage in self.stages.values()})
        boards = sum(getsizeof(board) for _, board in self.boards.values())
        entries = _ENTRY_BYTES * (len(self.boards) + len(self.stages))
        return tables + boards + entries + (self.creep.nbytes if self.creep else 0)

    def has_move(self, start: Point, velocity: Vector) -> bool:
        """Whether a move is worth making: it misses the walls, and leaves a way to miss them."""
        _, board = self.boards.get(velocity, (0, 0))
        bit = start[1] * self.stride + start[0]
        return bit >= 0 and bool(board >> bit & 1)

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
        extra = table.count(first + (board & (1 << bit) - 1).bit_count(), progress.behind)
        return base + extra if extra else None
