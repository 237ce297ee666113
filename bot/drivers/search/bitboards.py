"""Which moves matter on a track, found a whole sheet at a time.

A bitboard is an integer with a bit for each grid point, so a move is a shift. A move is a starting
point and a velocity. It also stands for the state of the car that has just made it.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from bot.drivers.steering import onward
from tracks.geometry import STILL, Vector, dot, walk
from tracks.track import HILLS, OIL, ROAD, Track

Bitboard = int


def shifted(board: Bitboard, by: int) -> Bitboard:
    return board << by if by >= 0 else board >> -by


class Sheet:
    """A track as bitboards. A column of wall after each row keeps paths from wrapping round."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.stride = track.width + 1
        self.size = -(-self.stride * track.height // 8) * 8
        self.squares = np.array(track.rows).view("U1").reshape(track.height, track.width)
        road, samples = track.road, track.road.samples
        self.pixels = np.frombuffer(road.pixels, np.uint8).reshape(road.size[::-1]) != 0
        self._samples = [
            [self.board(self.pixels[y::samples, x::samples]) for x in range(samples)]
            for y in range(samples)
        ]
        self.road = self._samples[samples // 2][samples // 2]
        special = {name: self.board(self.squares == name) for name in (OIL, *HILLS)}
        self.surfaces = {ROAD: self.road & ~sum(special.values())}
        self.surfaces |= {name: board for name, board in special.items() if board}
        self.finish = sum(1 << self.bit(point) for point in track.finish)
        self._clear: dict[Vector, Bitboard] = {}

    def bit(self, vector: Vector) -> int:
        return vector[1] * self.stride + vector[0]

    def board(self, grid: NDArray[np.bool_]) -> Bitboard:
        padded = np.zeros((self.track.height, self.stride), np.bool_)
        padded[:, :-1] = grid
        return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")

    def bits(self, boards: list[Bitboard]) -> NDArray[np.bool_]:
        """Boards laid end to end, `size` entries to each."""
        packed = b"".join(board.to_bytes(self.size // 8, "little") for board in boards)
        return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(np.bool_)

    def clear(self, velocity: Vector) -> Bitboard:
        """The points from which a path touches no wall."""
        if velocity not in self._clear:
            samples, stride, board = self.track.road.samples, self.stride, self.road
            half = samples // 2
            for dx, dy in walk((velocity[0] * samples, velocity[1] * samples)):
                x, y = dx + half, dy + half
                by = y // samples * stride + x // samples
                road = self._samples[y % samples][x % samples]
                board &= road >> by if by >= 0 else road << -by
            self._clear[velocity] = board
            self._clear[-velocity[0], -velocity[1]] = shifted(board, self.bit(velocity))
        return self._clear[velocity]

    def may_finish(self, velocity: Vector) -> Bitboard:
        """The points from which a path might end the race, and some from which it cannot."""
        board = 0
        if line := self.track.line:
            # Every crossing starts in the box that the line sweeps out against the velocity.
            axis = abs(line.direction[0])
            drift, across = velocity[axis], self.bit((1 - axis, axis))
            first, count = self.bit(line.points[0]), len(line.points)
            row = sum(1 << across * i for i in range(count + abs(drift) + 2))
            for back in range(1, dot(velocity, line.direction) + 1):
                corner = first - back * self.bit(line.direction) - (max(drift, 0) + 1) * across
                board |= shifted(row, corner)
            return board and board & self.clear(velocity)
        for square in walk(velocity):
            board |= shifted(self.finish, -self.bit(square))
        return board & self.road


class Moves:
    """For each velocity, the board of points from which it is worth considering."""

    def __init__(self, sheet: Sheet, cap: int | None, stopping: bool) -> None:
        self.sheet = sheet
        self.onward: Callable[[Vector], list[tuple[Bitboard, list[Vector]]]] = cache(
            lambda velocity: [
                (board, onward(surface, velocity, cap, stopping))
                for surface, board in sheet.surfaces.items()
            ]
        )
        self.boards = self._not_doomed(self._reachable())

    def _reachable(self) -> dict[Vector, Bitboard]:
        """Every pick on offer to a car that was once at rest, as it is after a crash."""
        sheet = self.sheet
        offered: dict[Vector, Bitboard] = defaultdict(int, {STILL: sheet.road})
        queue, queued = [(0, STILL)], {STILL}
        while queue:
            _, velocity = heappop(queue)  # slowest first, which settles most in one visit
            queued.remove(velocity)
            landed = shifted(offered[velocity] & sheet.clear(velocity), sheet.bit(velocity))
            for surface, picks in self.onward(velocity):
                if not (here := landed & surface):
                    continue
                for pick in picks:
                    if (grown := offered[pick] | here) != offered[pick]:
                        offered[pick] = grown
                        if pick not in queued:
                            queued.add(pick)
                            heappush(queue, (dot(pick, pick), pick))
        return offered

    def _not_doomed(self, offered: dict[Vector, Bitboard]) -> dict[Vector, Bitboard]:
        """Drop moves after which every way on hits a wall. The search would only waste room."""
        sheet = self.sheet
        last = {v: board & sheet.may_finish(v) for v, board in offered.items()}
        alive = {v: board & sheet.clear(v) | last[v] for v, board in offered.items()}
        # A doomed car brakes in vain, so one pass from slow to fast finds nearly all of them.
        for velocity in sorted(alive, key=lambda v: dot(v, v)):
            if velocity != STILL and alive[velocity]:
                has_way_on = 0
                for surface, picks in self.onward(velocity):
                    starts = 0
                    for pick in picks:
                        starts |= alive.get(pick, 0)
                    has_way_on |= starts & surface
                alive[velocity] &= shifted(has_way_on, -sheet.bit(velocity)) | last[velocity]
        return {velocity: board for velocity, board in alive.items() if board}
