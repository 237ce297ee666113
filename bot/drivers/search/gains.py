"""What moves add to a car's progress: `tracks.progress.advance` for many moves at once."""

from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.drivers.limits import Budget
from bot.drivers.search.graph import Graph, Numbers
from tracks.geometry import Point, walk

NEVER = 1 << 30  # a moment after every other
_CHUNK = 1 << 17  # moves whose paths are followed together
_BYTES_A_MOVE = 80  # that takes an area
_BYTES_A_SQUARE = 110  # of a path, while the paths are tabled


class Gain(NamedTuple):
    """Moves that take a car to a later sector of the race."""

    moves: Numbers
    behind: bool  # before the move
    laps: int  # gained
    checkpoints: int  # afterwards


class Paths:
    """The squares, or with `samples` the road's samples, under the path of each velocity.

    Moments are whole numbers: a move lasts 2 * samples * |dx| * |dy|, a zero counting as one.
    """

    def __init__(self, graph: Graph, grid: NDArray[np.uint8], samples: int, budget: Budget) -> None:
        self.graph, self.samples, self.budget = graph, samples, budget
        longest = samples * max(abs(x) + abs(y) for x, y in graph.velocities)
        budget.borrow(_BYTES_A_SQUARE * longest * len(graph.velocities))
        walks = [walk((x * samples, y * samples)) for x, y in graph.velocities]
        lengths = np.array([len(squares) for squares in walks])
        flat = np.fromiter(chain.from_iterable(chain.from_iterable(walks)), np.intp).reshape(-1, 2)
        steps = np.minimum(np.arange(lengths.max())[:, None], lengths - 1)  # the last repeats
        offsets = flat[lengths.cumsum() - lengths + steps]
        speeds = np.abs(graph.velocities)
        ticks = np.maximum(speeds, 1)[:, ::-1]
        self.enter = ((2 * abs(offsets) - 1) * ticks).max(axis=2).clip(0)
        self.leave = np.where(speeds, (2 * abs(offsets) + 1) * ticks, NEVER).min(axis=2)
        self.margin = int(speeds.max()) * samples
        self.grid = np.pad(grid, self.margin)
        self.offsets = offsets @ (1, self.grid.shape[1])

    def first_touch(self, value: int, moves: Numbers, since: Numbers) -> Numbers:
        """When each move is first on a square with this value, from `since` on; or NEVER."""
        graph, moment = self.graph, np.full(len(moves), NEVER)
        if not len(moves):
            return moment
        self.budget.spend(steps=len(moves) * len(self.offsets))
        x, y = (
            at[moves].astype(np.intp) * self.samples + self.samples // 2 + self.margin
            for at in (graph.x, graph.y)
        )
        start, kind = y * self.grid.shape[1] + x, graph.kind[moves].astype(np.intp)
        for offset, enter, leave in zip(
            self.offsets[::-1], self.enter[::-1], self.leave[::-1], strict=True
        ):
            on = np.flatnonzero(self.grid.take(start + offset.take(kind)) == value)
            on = on[leave[kind[on]] >= since[on]]
            moment[on] = np.maximum(enter[kind[on]], since[on])
        return moment


class Gains:
    def __init__(self, graph: Graph, budget: Budget) -> None:
        self.graph, self.budget, self.track = graph, budget, graph.sheet.track
        track = self.track
        self.areas = track.checkpoints if track.line else (*track.checkpoints, track.finish)
        self.forwards = self.backwards = self._crossed_at = np.empty(0, np.intp)
        if track.line:
            self._find_crossings()

    def of(self, taken: int) -> list[Gain]:
        """The moves that gain anything for a car with so many of this lap's checkpoints."""
        near, reached, moment = self._touching(taken)
        if not self.track.line:
            done = reached == len(self.areas)
            safe = self._before_walls(near[done], moment[done])
            gains = _by_checkpoints(near[~done], reached[~done], False, 0, taken + 1)
            return [Gain(safe, False, 1, 0), *gains]

        lapping, crossed = self.forwards, self._crossed_at
        in_all, last = self._take(taken, lapping, np.zeros_like(lapping))
        in_time = (in_all == len(self.areas)) & (last <= crossed)
        lapping, crossed = lapping[in_time], crossed[in_time]
        rest = ~np.isin(near, lapping)
        return [
            *_by_checkpoints(lapping, self._take(0, lapping, crossed)[0], False, 1, 0),
            *_by_checkpoints(near[rest], reached[rest], False, 0, taken + 1),
            *_by_checkpoints(near, reached, True, 0, taken + 1),
        ]

    def _find_crossings(self) -> None:
        graph, line = self.graph, self.track.line
        assert line
        axis, sign = abs(line.direction[0]), sum(line.direction)
        places, speeds = (graph.x, graph.y), (graph.dx, graph.dy)
        past, gain = (places[1 - axis] - line.points[0][1 - axis]) * sign, speeds[1 - axis] * sign
        moves = np.flatnonzero((past < 0) != (past + gain < 0))
        gap, gain, place, drift = (
            abs(past[moves]).astype(np.intp),
            gain[moves].astype(np.intp),
            places[axis][moves].astype(np.intp),
            speeds[axis][moves].astype(np.intp),
        )
        where = place * abs(gain) + drift * gap  # along the line, times the gain
        low, high = line.ends
        within = (where * low.denominator >= low.numerator * abs(gain)) & (
            where * high.denominator <= high.numerator * abs(gain)
        )
        forwards = within & (gain > 0)
        self.forwards, self.backwards = moves[forwards], moves[within & (gain < 0)]
        self._crossed_at = (2 * gap * np.maximum(abs(drift), 1))[forwards]

    def _near(self, area: frozenset[Point]) -> NDArray[np.bool_]:
        """Whether each move's bounding box meets the area's."""
        graph, near = self.graph, np.ones(self.graph.count, np.bool_)
        for axis, (start, speed) in enumerate(((graph.x, graph.dx), (graph.y, graph.dy))):
            span, end = [point[axis] for point in area], start + speed
            near &= (np.minimum(start, end) <= max(span)) & (np.maximum(start, end) >= min(span))
        return near

    def _touching(self, taken: int) -> NDArray[np.intp]:
        """Three rows: the moves that take the next area, and what `_take` says of them."""
        found, count = [np.empty((3, 0), np.intp)], 0
        if taken < len(self.areas):
            near = self._near(self.areas[taken])
            for first in range(0, len(near), _CHUNK):
                moves = first + np.flatnonzero(near[first : first + _CHUNK])
                reached, moment = self._take(taken, moves, np.zeros_like(moves))
                found.append(np.array([moves, reached, moment])[:, reached > taken])
                count += found[-1].shape[1]
                self.budget.borrow(_BYTES_A_MOVE * count)
        return np.hstack(found)

    def _take(self, taken: int, moves: Numbers, since: Numbers) -> tuple[Numbers, Numbers]:
        """Touch areas in order: how many each move has then taken, and when it took the last."""
        reached, since, going = np.full(len(moves), taken), since.copy(), np.arange(len(moves))
        for number in range(taken + 1, len(self.areas) + 1):
            moment = self._squares.first_touch(number, moves[going], since[going])
            going = going[moment < NEVER]
            reached[going], since[going] = number, moment[moment < NEVER]
        return reached, since

    def _before_walls(self, moves: Numbers, moment: Numbers) -> Numbers:
        """Those that touch no wall up to a moment, where a sprint's path ends."""
        safe = self.graph.clear[moves]
        if not safe.all():
            wall = self._road.first_touch(0, moves[~safe], np.zeros_like(moves[~safe]))
            safe[~safe] = wall > moment[~safe] * self.track.road.samples
        return moves[safe]

    @cached_property
    def _squares(self) -> Paths:
        grid = np.zeros((self.track.height, self.track.width), np.uint8)
        for number, area in enumerate(self.areas, 1):
            x, y = zip(*area, strict=True)
            grid[y, x] = number
        return Paths(self.graph, grid, 1, self.budget)

    @cached_property
    def _road(self) -> Paths:
        road = self.graph.sheet.pixels.view(np.uint8)
        return Paths(self.graph, road, self.track.road.samples, self.budget)


def _by_checkpoints(
    moves: Numbers, reached: Numbers, behind: bool, laps: int, least: int
) -> list[Gain]:
    counts = np.flatnonzero(np.bincount(reached)).tolist()
    return [Gain(moves[reached == n], behind, laps, n) for n in counts if n >= least]
