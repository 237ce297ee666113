"""Every way to read a sheet as a road, and the one score that weighs them against each other."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import cv2
import numpy as np

from tracks.polyline import headings, length
from tracks.trace import masks
from tracks.trace.gaps import STROKE_RADIUS, bridged, caps
from tracks.trace.islands import lost_islands
from tracks.trace.page import NEAR, Page
from tracks.trace.pieces import closed_over_labels, off_route, second_ways, stray_walls
from tracks.trace.raster import SIDE, Pixels, Points, box, outlines, sample
from tracks.trace.route import STEP, Route, routes
from tracks.trace.skeleton import Arc, arcs_of, networks, ribbons

LANE = 100  # pixels: paper that is hemmed in closer than this may be part of a road


@dataclass(frozen=True)
class Reading:
    page: Page
    route: Route
    arcs: list[Arc]  # all the lines of the mask that the route was found in
    wall: float = 0  # how thick the drawn walls are; 0 if the road is itself the ink or paint
    wall_gaps: Sequence[Points] = ()

    @cached_property
    def width(self) -> float:
        return 2 * float(np.median(self.route.radii))

    @cached_property
    def extent(self) -> float:
        return float(np.ptp(self.route.centre, axis=0).max())

    @property
    def is_line(self) -> bool:
        return not self.wall and self.width < 2 * STROKE_RADIUS

    @cached_property
    def walls(self) -> list[Points]:
        road = np.zeros(self.page.shape, np.uint8)
        discs = np.column_stack([self.route.centre, self.route.radii + min(self.wall / 2, NEAR)])
        for x, y, radius in np.rint(discs[:: 1 + int(self.width / 25)]).astype(int).tolist():
            cv2.circle(road, (x, y), max(radius, 2), 1, -1)
        return outlines(road)

    @cached_property
    def left_out(self) -> list[Points]:
        """Road that the picture shows and this reading does not take, such as a second way."""
        arcs, centre = self.arcs, self.route.centre[::2] @ (1, 1j)
        # A sprint may be a piece of any ink. Otherwise, what is not joined on is something else.
        if self.route.closed or self.wall:
            arcs = [
                arc
                for network in networks(arcs)
                if any(
                    abs(centre - it.points[len(it.points) // 2, :2] @ (1, 1j)).min() < 2 * NEAR
                    for it in network
                )
                for arc in network
            ]
        least = SIDE / 5 if self.is_line else max(SIDE / 8, self.width)  # a pen also writes words
        long = [it for it in off_route(self.route, arcs) if length(it, closed=False) > least]
        # A pit lane may be thin, but a line thinner than the pen's was printed on the paper.
        return [*long, *second_ways(self.route, arcs, 0.7 * self.width if self.is_line else 0)]

    @property
    def drops_road(self) -> bool:
        """Whether a way that the picture shows is missing, in this reading's mask or not."""
        islands = lost_islands(self.page, self.walls, self.width, self.wall)
        is_loop = self.is_line and self.route.closed
        loop = max(self.walls, key=cv2.contourArea) if is_loop else None
        strays = stray_walls(self.page, self._covered(), loop)
        return next(chain(self.left_out, islands, strays), None) is not None

    @cached_property
    def score(self) -> float:
        """The share of the picture's edges that it accounts for, less for each doubt about it."""
        doubts = self._shown(), self._evenness(), self._size(), self._shape(), self._prior()
        return self._explained() * math.prod(doubts)

    def _explained(self) -> float:
        edges = self.page.edges
        return cv2.countNonZero(edges * self._covered()) / max(cv2.countNonZero(edges), 1)

    def _covered(self) -> Pixels:
        """Where an edge belongs to this road."""
        beside = np.zeros(self.page.shape, np.uint8)
        walls = [wall[::8].copy() for wall in self.walls]
        cv2.polylines(beside, walls, True, 1, round(2 * NEAR + self.wall + self.width / 8))
        # Stripes, dashes and a game's moves belong to the road too.
        middle = [self.route.centre[::3].astype(np.int32)]
        cv2.polylines(beside, middle, self.route.closed, 1, round(min(self.width, LANE)))
        if not self.route.closed:  # and so do a sprint's square ends and the lines across them
            for end in self.route.centre[[0, -1]].astype(int).tolist():
                cv2.circle(beside, end, round(0.9 * self.width), 1, -1)
        return beside

    def _shown(self) -> float:
        """Whether the walls are there in the picture, and not a trick of the light."""
        if self.is_line:  # it differs from both its sides, as the rim of some shape does not
            centre = self.route.centre
            across = headings(centre, closed=False)[:, ::-1] * (1, -1) * (self.width / 2 + NEAR)
            left, line, right = (
                sample(self.page.sheet, centre + side * across) for side in (-1, 0, 1)
            )
            one, other = line - left.astype(float), line - right.astype(float)
            shown = (one * other).sum(axis=1) > 0.3 * np.maximum(one**2, other**2).sum(axis=1)
        else:
            shown = sample(self.page.near_edges, np.vstack(self.walls))
        return _ramp(shown.mean(), 0.4, 0.85)

    def _evenness(self) -> float:
        narrow, wide = np.percentile(self.route.radii, (10, 90)) + 2
        # Any single loop encloses something, so only an even outline passes for a sprint.
        usual = 0.75 if self.wall and not self.route.closed else 1.6
        bulges = np.mean(self.route.radii > 0.9 * self.width + 2)
        return float((1 - bulges) / (1 + (np.log(wide / narrow) / usual) ** 4))

    def _size(self) -> float:
        """Whether it is large, and long for its width."""
        widths = length(self.route.centre, closed=False) / self.width
        return _ramp(self.extent / SIDE, 0.1, 0.3) * _ramp(widths, 2, 7 if self.wall else 5)

    def _shape(self) -> float:
        """Whether a circuit has an infield and is no frame, or a sprint is no mere stroke."""
        if self.route.closed:
            outer, *inner = sorted(self.walls, key=cv2.contourArea, reverse=True)
            infield = sum(map(cv2.contourArea, inner)) / cv2.contourArea(outer)
            is_box = len(cv2.approxPolyDP(outer, 0.015 * self.extent, True)) == 4
            return _ramp(infield, 0, 0.1) * (0.4 if is_box else 1)
        steps = np.diff(self.route.centre[:: max(1, round(self.extent / 15 / STEP))] @ (1, 1j))
        turning = np.degrees(abs(np.angle(steps[1:] * steps[:-1].conj())).sum())
        least = 150 - 130 * _ramp(self.width, 25, 60)  # a broad band needs less to be a road
        return _ramp(turning, least, 1.3 * least + 30)

    def _prior(self) -> float:
        """How likely such a reading is to be what was meant."""
        likely = 0.93 ** len(self.route.crossings)  # stretches that come close can blur into one
        if not self.route.closed:  # every piece of a circuit is a sprint
            likely *= 0.9 if self.wall else 0.75
        if not self.wall:  # every wall is a line, though a broad band is no wall
            likely *= 0.65 + 0.25 * _ramp(self.width, 20, 50)
        if self.route.under_labels:
            likely *= 0.9
        if self.is_line:
            likely *= 1 - 0.6 * self._doubled()
        return likely

    def _doubled(self) -> float:
        """How much of a line runs close beside itself, as the two walls of a road do."""
        spots = self.route.centre[::6] @ (1, 1j)
        steps = abs(np.arange(len(spots))[:, None] - np.arange(len(spots)))
        by_road = np.minimum(steps, len(spots) - steps) * 6 * STEP
        beside = (abs(spots[:, None] - spots) < 0.07 * self.extent) & (by_road > self.extent / 2)
        return float(beside.any(axis=1).mean())


def _ramp(value: float, worthless: float, sound: float) -> float:
    return float(np.clip((value - worthless) / (sound - worthless), 0, 1))


def readings(page: Page) -> Iterator[Reading]:
    """Ink as a line, the paper between lines, all that lines hem in, fills, and colours."""
    tried: list[tuple[int, Pixels]] = []

    def network(shape: Pixels, *, by_pen: bool = False) -> list[Arc]:
        """Nothing, if much the same mask has been read already."""
        shape = ribbons(shape, page.near_edges)
        walls, glimpse = len(outlines(shape)), shape[::4, ::4].copy()
        for other_walls, other in tried:
            if walls == other_walls and np.count_nonzero(glimpse ^ other) <= 0.05 * glimpse.sum():
                return []
        tried.append((walls, glimpse))
        return bridged(arcs_of(shape), page.shape, by_pen=by_pen)

    def solid(arcs: list[Arc], wall_gaps: Sequence[Points] = ()) -> Iterator[Reading]:
        """Where the mask is the road itself."""
        for route in routes(arcs):
            yield Reading(page, route, arcs, 0, wall_gaps)
            if not route.closed and (lap := closed_over_labels(route, arcs, page)):
                yield Reading(page, lap, arcs, 0, wall_gaps)

    gaps: list[Points] = []
    sheets = [page.sheet, ~page.sheet] if page.both_ways else [page.sheet]
    for ink in chain(*map(masks.strokes, sheets)):
        if not (lines := network(ink, by_pen=True)):
            continue
        yield from solid(lines)
        gaps = [gap for arc in lines for gap in arc.gaps]
        guessed = [np.rint(gap[:, :2]).astype(np.int32) for gap in gaps + caps(lines, page.shape)]
        paper = 1 - cv2.polylines(ink, guessed, False, 1, 3)
        wall = 2 * max(lines, key=lambda arc: arc.length).radius
        # Eroded, because paper that meets only at a corner is not joined.
        between = network(cv2.erode(paper, box(2)))
        walled = [Reading(page, route, between, wall, gaps) for route in routes(between)]
        yield from walled
        width = max(walled, key=lambda reading: reading.score).width if walled else 0
        filled = network(masks.hemmed_in(paper, np.clip(1.5 * width, LANE, 2 * LANE)))
        yield from solid(filled, gaps)
    for area in chain(*map(masks.fills, sheets), masks.colours(page.sheet)):
        yield from solid(network(area), gaps)
