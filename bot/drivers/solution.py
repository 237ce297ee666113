"""Moves to go from every state, packed small."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from sys import byteorder, getsizeof
from typing import NamedTuple, Self

from bot.game.race import Car, Status
from tracks.geometry import Point, Vector, minus
from tracks.progress import Progress

_ENTRY_BYTES = 160  # the tuples, small integers and slot of one entry in a dictionary
_BLOCK_BYTES = 2048
_RAW_DEFLATE = -11  # no header, and a window of one block


def _deflate(raw: bytes) -> bytes:
    return zlib.compress(raw, 1, _RAW_DEFLATE)


@lru_cache(maxsize=256)  # a driver's look-ups, and a line's, keep to a few boards and blocks
def _inflate(packed: bytes) -> bytes:
    return zlib.decompress(packed, _RAW_DEFLATE, _BLOCK_BYTES)


class PackedBitboard(NamedTuple):
    """The points from which one velocity's moves start, a bit for each, deflated."""

    first: int  # the number of the first of these moves
    packed: bytes

    @classmethod
    def of(cls, first: int, board: int) -> Self:
        return cls(first, _deflate(board.to_bytes(-(-board.bit_length() // 8), "little")))

    def has(self, bit: int) -> bool:
        raw = _inflate(self.packed)
        return 0 <= bit < 8 * len(raw) and bool(raw[bit >> 3] >> (bit & 7) & 1)

    def number(self, bit: int) -> int:
        """The number of the move at a bit that the board has."""
        raw, (byte, within) = _inflate(self.packed), divmod(bit, 8)
        earlier = int.from_bytes(raw[:byte]).bit_count()
        return self.first + earlier + (raw[byte] & (1 << within) - 1).bit_count()


class PackedCounts:
    """Counts by move and `behind`, deflated in blocks small enough to open for one look-up."""

    def __init__(self, raw: bytes, width: int, row: int) -> None:
        """A count takes `width` bytes of `raw`, and a move's counts take `row`."""
        self.width, self._row = width, row
        self._blocks = tuple(
            _deflate(raw[at : at + _BLOCK_BYTES]) for at in range(0, len(raw), _BLOCK_BYTES)
        )
        self.nbytes = _ENTRY_BYTES + getsizeof(self._blocks) + sum(map(getsizeof, self._blocks))

    def unpacked(self) -> bytes:
        return b"".join(zlib.decompress(block, _RAW_DEFLATE) for block in self._blocks)

    def count(self, move: int, behind: bool) -> int:
        block, at = divmod(move * self._row + behind * self.width, _BLOCK_BYTES)
        raw = _inflate(self._blocks[block])
        return int.from_bytes(raw[at : at + self.width], byteorder)


class Sector(NamedTuple):
    """Moves to go with a given count of laps and checkpoints."""

    base: int
    table: PackedCounts  # what to add to `base`, or 0 where there is no way


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    stride: int
    boards: dict[Vector, PackedBitboard]
    sectors: dict[tuple[int, int], Sector]  # by laps and checkpoints; laps may share a table
    par: int | None = None
    start: Point | None = None  # a point of the front row from which par can be driven
    creep: "Solution | None" = None  # the same race at a crawl, which shows where the route goes

    @property
    def nbytes(self) -> int:
        tables = sum(table.nbytes for table in {sector.table for sector in self.sectors.values()})
        boards = sum(getsizeof(board.packed) for board in self.boards.values())
        entries = _ENTRY_BYTES * (len(self.boards) + len(self.sectors))
        return tables + boards + entries + (self.creep.nbytes if self.creep else 0)

    def has_move(self, start: Point, velocity: Vector) -> bool:
        """Whether a move is worth making: it misses the walls, and leaves a way to miss them."""
        board = self.boards.get(velocity)
        return board is not None and board.has(start[1] * self.stride + start[0])

    def moves_to_go(self, car: Car) -> int | None:
        """The fewest moves in which it could finish alone, or None if it cannot without a crash.

        This covers every state that a race can bring about, by crashes too.
        """
        if car.status is Status.FINISHED:
            return 0
        return self.moves_after(minus(car.position, car.velocity), car.velocity, car.progress)

    def moves_after(self, start: Point, velocity: Vector, progress: Progress) -> int | None:
        """`moves_to_go` of a running car that has just made a move, and has this progress."""
        board, bit = self.boards.get(velocity), start[1] * self.stride + start[0]
        if board is None or not board.has(bit):
            return None
        base, table = self.sectors[progress.laps, progress.checkpoints]
        extra = table.count(board.number(bit), progress.behind)
        return base + extra if extra else None
