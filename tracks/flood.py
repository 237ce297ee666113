"""Flood fill over a road's grid points, a whole wavefront at a time."""

from collections.abc import Collection, Mapping, Sequence
from math import hypot

import numpy as np
from numpy.typing import NDArray

from tracks.geometry import Point, Road, Vector, walk

Lengths = NDArray[np.int32]
Links = Mapping[int, Sequence[tuple[int, int]]]

SQUARE = 100  # lengths are whole hundredths of a square
NO_WAY = 2**30
SINGLE_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
# With knight's moves, a length in any direction is within 3% of the straight line.
FINE_STEPS = (
    *SINGLE_STEPS,
    *((x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)),
)


def length(step: Vector) -> int:
    return round(SQUARE * hypot(*step))


class Flood:
    """Shortest ways to a goal, through copies of the grid called planes.

    A node is a grid point in one plane. Steps stay in their plane, and only links leave it.
    """

    def __init__(self, road: Road, steps: Sequence[Vector], planes: int) -> None:
        self.width, self.height = (side // road.samples for side in road.size)
        self.steps = steps
        self.clear = _clear(road, steps)  # by y, x and step
        self.lengths: Lengths = np.full((planes, self.height, self.width), NO_WAY, np.int32)
        self.onward = np.full(self.lengths.size, -1, np.int32)  # each node's next

    def node(self, plane: int, point: Point) -> int:
        return (plane * self.height + point[1]) * self.width + point[0]

    def way(self, node: int) -> tuple[Point, ...]:
        """The points from a node to the goal."""
        points: list[Point] = []
        while node >= 0:
            point = node % self.width, node // self.width % self.height
            if points[-1:] != [point]:
                points.append(point)
            node = int(self.onward[node])
        return tuple(points)

    def fill(self, goals: Mapping[int, int], links: Links) -> None:
        """Spread back from goal nodes, each with the length left there.

        `links` gives, for a node, the others that lead to it and the length of each link.
        """
        lengths, clear = self.lengths.reshape(-1), self.clear.reshape(-1, len(self.steps))
        offsets = np.array([y * self.width + x for x, y in self.steps])
        costs = np.array([length(step) for step in self.steps], np.int32)
        linked = np.zeros(lengths.size, bool)
        linked[list(links)] = True
        slot = np.empty(lengths.size, np.intp)
        waiting = np.array(list(goals), np.intp)
        lengths[waiting] = list(goals.values())
        while waiting.size:
            # No step is shorter than a square, so nodes within one of the nearest are settled.
            left = lengths[waiting]
            settled = left < left.min() + SQUARE
            front, around = waiting[settled], waiting[settled, None] + offsets
            offers = left[settled, None] + costs
            better = offers < lengths.take(around, mode="clip")
            better &= clear.take(front % len(clear), axis=0)
            reached, offers = around[better], offers[better]
            np.minimum.at(lengths, reached, offers)
            best = offers == lengths[reached]
            self.onward[reached[best]] = front[better.nonzero()[0][best]]
            parts = [waiting[~settled], reached[best]]
            if gates := front[linked[front]].tolist():
                parts.append(self._follow(gates, links))
            waiting = np.concatenate(parts)
            slot[waiting] = order = np.arange(waiting.size)
            waiting = waiting[slot[waiting] == order]  # each node once, without sorting

    def _follow(self, nodes: list[int], links: Links) -> NDArray[np.intp]:
        lengths, reached = self.lengths.reshape(-1), []
        for node in nodes:
            for source, cost in links[node]:
                if (offer := lengths.item(node) + cost) < lengths.item(source):
                    lengths[source], self.onward[source] = offer, node
                    reached.append(source)
        return np.array(reached, np.intp)


def lengths_from(road: Road, areas: Sequence[Collection[Point]]) -> Lengths:
    """How far along the road every grid point is from each area: by area, y and x."""
    flood = Flood(road, SINGLE_STEPS, len(areas))
    flood.fill({flood.node(n, point): 0 for n, area in enumerate(areas) for point in area}, {})
    return flood.lengths


def _clear(road: Road, steps: Sequence[Vector]) -> NDArray[np.bool_]:
    """`Road.wall_met`, for every grid point at once."""
    samples, (width, height) = road.samples, road.size
    margin = 2 * samples
    bitmap = np.pad(np.frombuffer(road.pixels, np.uint8).reshape(height, width) != 0, margin)
    first = margin + samples // 2
    clear = np.ones((len(steps), height // samples, width // samples), bool)
    for plane, step in zip(clear, steps, strict=True):
        for x, y in walk((step[0] * samples, step[1] * samples)):
            top, left = first + y, first + x
            plane &= bitmap[top : top + height : samples, left : left + width : samples]
    return np.ascontiguousarray(clear.transpose(1, 2, 0))
