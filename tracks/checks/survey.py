"""Measuring a road with a tape: how wide it is, how far one can see, and where it meets itself."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from tracks.geometry import Point, Road, plus, walk
from tracks.polyline import Floats, Spot, evenly, headings
from tracks.route import route
from tracks.track import Track, TrackError
from words import say

_TURNS = np.arange(16) * math.pi / 16
_COMPASS = np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=1).round(9)
_SLANT_COST = np.where(np.arange(16) % 8, 1.25, 1.0)  # level and upright gates look tidiest
_LONGEST_GATE = 60
_SPOTS_AT_ONCE = 64  # looking all round from one takes 100 KB
_RELIEF = 5  # samples to the square in the map of distances from a wall


def nearest_point(spot: Spot | Floats) -> Point:
    return math.floor(spot[0] + 0.5), math.floor(spot[1] + 0.5)


class Survey:
    def __init__(self, road: Road) -> None:
        self.road = road
        self.samples = road.samples
        # A border of wall stands for everything beyond the sheet.
        self.open = np.pad(np.asarray(road.image()) > 0, 1)

    @cached_property
    def _walls(self) -> tuple[NDArray[np.int32], Floats]:
        """A number for each separate wall, by sample of `open` (0 on the road), and its girth."""
        solid = (~self.open).view(np.uint8)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(solid, connectivity=8)
        boxes = np.asarray(stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]], dtype=np.float64)
        return np.asarray(labels, dtype=np.int32), 2 * boxes.sum(axis=1) / self.samples

    def girths(self) -> dict[int, float]:
        """How far it is round each wall, longest first."""
        return dict(sorted(enumerate(self._walls[1][1:].tolist(), 1), key=lambda wall: -wall[1]))

    def _under(self, spots: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        at = np.floor((spots + 0.5) * self.samples + 1).astype(np.intp)
        height, width = self.open.shape
        return at[..., 1].clip(0, height - 1), at[..., 0].clip(0, width - 1)

    def on_road(self, spots: Floats) -> NDArray[np.bool_]:
        return self.open[self._under(spots)]

    def wall_at(self, spots: Floats) -> NDArray[np.int32]:
        return self._walls[0][self._under(spots)]

    def sight(self, spots: Floats, directions: Floats, limit: float, step: float = 0.2) -> Floats:
        """How far it is to a wall from each spot along its unit direction, up to `limit`."""
        marks = np.linspace(0, limit, round(limit / step) + 1)
        clear = self.on_road(spots[..., None, :] + directions[..., None, :] * marks[:, None])
        clear[..., -1] = False
        return np.asarray(marks[clear.argmin(axis=-1)])

    def gate(self, spot: Floats) -> frozenset[Point] | None:
        """The squares of the shortest cut through a spot from one wall to a different one."""
        rays = np.stack([_COMPASS, -_COMPASS])
        reach = self.sight(spot, rays, _LONGEST_GATE)
        ends = spot + rays * reach[..., None]
        one, other = self.wall_at(ends)
        costs = np.where(
            (one != other) & (one * other > 0), reach.sum(axis=0) * _SLANT_COST, np.inf
        )
        best = int(costs.argmin())
        if costs[best] == np.inf:
            return None
        first, last = map(nearest_point, ends[:, best])
        squares = (plus(first, step) for step in walk((last[0] - first[0], last[1] - first[1])))
        return frozenset(filter(self.has_road, squares))

    def best_gate(
        self, spots: Floats, taken: set[Point], longest: float = math.inf
    ) -> frozenset[Point] | None:
        """A short gate near the middle of some spots, clear of `taken` squares."""
        offers = [
            (len(gate) + 6 * abs(at / len(spots) - 0.5), gate)
            for at in range(0, len(spots), max(len(spots) // 12, 1))
            if (gate := self.gate(spots[at])) and taken.isdisjoint(gate) and len(gate) <= longest
        ]
        return min(offers, key=lambda offer: offer[0])[1] if offers else None

    def has_road(self, square: Point) -> bool:
        """Whether any of a square is road, even if its grid point is not."""
        x, y = (1 + at * self.samples for at in square)
        return min(square) >= 0 and bool(
            self.open[y : y + self.samples, x : x + self.samples].any()
        )

    def widths(self, way: Floats) -> Floats:
        """The road's width across a way at each of its spots."""
        forward = headings(way, closed=False)
        left = forward[:, ::-1] * (1, -1)
        return self.sight(way, left, 30) + self.sight(way, -left, 30)

    def narrowest(self, way: Floats, limit: float) -> Floats:
        """The shortest cut from wall to wall through each spot, true up to `limit`."""
        step = limit / 60
        rays = np.stack([_COMPASS, -_COMPASS])
        parts = np.array_split(way, len(way) // _SPOTS_AT_ONCE + 1)
        reach = np.concatenate([self.sight(p[:, None, None], rays, limit, step) for p in parts])
        return np.asarray(reach.sum(axis=1).min(axis=1) - step / 2)

    def centred(self, way: Sequence[Spot], *, closed: bool) -> Floats:
        """A way eased into the middle of the road, like a stiff wire that the walls repel."""
        size = [side * _RELIEF // self.samples for side in self.road.size]
        road = cv2.resize(
            np.asarray(self.road.image()), size, interpolation=cv2.INTER_NEAREST_EXACT
        )
        relief = cv2.distanceTransform(np.pad(road, _RELIEF), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        slope = np.dstack(np.gradient(cv2.blur(relief, (3, 3)))[::-1])
        spots = evenly(way, closed=closed)
        for push in np.linspace(0.4, 0.12, 8):
            for _ in range(8):
                x, y = ((spots + 1.5) * _RELIEF).astype(np.intp).T  # a square of padding
                pull = np.roll(spots, 1, axis=0) + np.roll(spots, -1, axis=0) - 2 * spots
                if not closed:
                    pull[[0, -1]] = 0
                moved = spots + pull / 6 + push * slope[y, x]
                spots = np.where(self.on_road(moved)[:, None], moved, spots)
            spots = evenly(spots, closed=closed)
        return spots

    def junctions(self, loop: Floats, *, closed: bool = True) -> NDArray[np.bool_]:
        """Where a way is a short drive from a far-off part of itself, as at a crossing."""
        width = float(np.median(self.widths(loop)))
        found = np.zeros(len(loop), dtype=np.bool_)
        at = np.arange(len(loop))
        for index, spot in enumerate(loop):
            apart = np.maximum(np.hypot(*(loop - spot).T), 1e-9)
            along = np.abs(at - index)
            if closed:
                along = np.minimum(along, len(loop) - along)
            near = (apart < width + 2) & (along > 2 * apart + 2 * width + 4)
            if near.any():
                seen = self.sight(spot, (loop[near] - spot) / apart[near, None], width + 2)
                found[index] = (seen >= apart[near]).any()
        return found


def middle_way(track: Track, survey: Survey) -> Floats:
    """The route from the start, down the middle of the road, with spots one square apart."""
    way = route(track)
    if way is None:
        raise TrackError(say("There is no way from the start to the finish."), track.starts[0])
    spots = survey.centred(way, closed=track.line is not None)
    if track.line is None:
        return spots
    # Easing slides the spots along a little, so find the line again.
    line = np.array(track.line.points)
    return np.roll(spots, -int(np.abs(spots[:, None] - line).sum(axis=2).min(axis=1).argmin()), 0)


def runs(flags: NDArray[np.bool_], *, closed: bool) -> list[NDArray[np.intp]]:
    """The indices of each unbroken run of true flags."""
    at = np.arange(len(flags))
    if closed:
        at = np.roll(at, -int(flags.argmin()))
    pieces = np.split(at, np.flatnonzero(np.diff(flags[at])) + 1)
    return [piece for piece in pieces if flags[piece[0]]]
