"""Every way to read a sheet as a road, and the one score that weighs them against each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import cv2
import numpy as np

from tracks.polyline import headings, length
from tracks.trace import masks
from tracks.trace.gaps import STROKE_RADIUS, bridged, caps
from tracks.trace.raster import SIDE, Pixels, Points, box, outlines, sample
from tracks.trace.route import STEP, Route, routes
from tracks.trace.ruling import without_ruling
from tracks.trace.skeleton import Arc, arcs_of, ribbons

NEAR = 5  # pixels between a wall and an edge that belongs to it


class Page:
    """A sheet as dark marks on a pale ground, and the edges that show on it."""

    def __init__(self, sheet: Pixels, *, both_ways: bool) -> None:
        self.sheet = sheet
        self.both_ways = both_ways  # whether pale marks are likely too
        self.edges = masks.edges_of(sheet)
        self.near_edges = cv2.dilate(self.edges, box(2 * NEAR + 1))
        self.shape = self.edges.shape


def pages(sheet: Pixels) -> Iterator[Page]:
    """The sheet without its printed lines, and with them in case they are walls."""
    pale = masks.pale_share(sheet)
    if pale > 0.5:
        sheet = ~sheet
    unruled = without_ruling(sheet)
    if unruled and unruled.surely:
        yield Page(unruled.sheet, both_ways=False)
    yield Page(sheet, both_ways=0.2 < pale < 0.8)
    if unruled and not unruled.surely:
        yield Page(unruled.sheet, both_ways=False)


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
    def score(self) -> float:
        """The share of the picture's edges that it accounts for, less for each doubt about it."""
        return self._explained() * self._shown() * self._evenness() * self._shape() * self._prior()

    def _explained(self) -> float:
        beside = np.zeros(self.page.shape, np.uint8)
        cv2.polylines(
            beside,
            [wall[::8].copy() for wall in self.walls],
            True,
            1,
            round(2 * NEAR + self.wall + self.width / 8),
        )
        # Stripes, dashes and a game's moves belong to the road too.
        middle = [self.route.centre[::3].astype(np.int32)]
        cv2.polylines(
            beside, middle, self.route.closed, 1, round(min(self.width, masks.WIDEST_LANE))
        )
        if not self.route.closed:  # and so do a sprint's square ends and the lines across them
            for end in self.route.centre[[0, -1]].astype(int).tolist():
                cv2.circle(beside, end, round(0.9 * self.width), 1, -1)
        edges = self.page.edges
        return cv2.countNonZero(beside & edges) / max(cv2.countNonZero(edges), 1)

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

    def _shape(self) -> float:
        """Whether it is large, long for its width, and neither a lone stroke nor a frame."""
        centre = self.route.centre
        merit = 0.93 ** len(
            self.route.crossings
        )  # stretches that only come close can blur into one
        merit *= _ramp(self.extent / SIDE, 0.1, 0.3) * _ramp(
            length(centre, closed=False) / self.width, 2, 7 if self.wall else 5
        )
        if self.is_line:
            merit *= 1 - 0.6 * self._doubled()
        if not self.route.closed:
            steps = np.diff(centre[:: max(1, round(self.extent / 15 / STEP))] @ (1, 1j))
            turning = np.degrees(abs(np.angle(steps[1:] * steps[:-1].conj())).sum())
            least = 150 - 130 * _ramp(self.width, 25, 60)  # a broad band needs less to be a road
            return merit * _ramp(turning, least, 1.3 * least + 30)
        outer, *inner = sorted(self.walls, key=cv2.contourArea, reverse=True)
        merit *= _ramp(sum(map(cv2.contourArea, inner)) / cv2.contourArea(outer), 0, 0.1)
        corners = cv2.approxPolyDP(outer, 0.015 * self.extent, True)
        return merit * (0.4 if len(corners) == 4 else 1)

    def _doubled(self) -> float:
        """How much of a line runs close beside itself, as the two walls of a road do."""
        spots = self.route.centre[::6] @ (1, 1j)
        steps = abs(np.arange(len(spots))[:, None] - np.arange(len(spots)))
        by_road = np.minimum(steps, len(spots) - steps) * 6 * STEP
        beside = (abs(spots[:, None] - spots) < 0.07 * self.extent) & (by_road > self.extent / 2)
        return float(beside.any(axis=1).mean())

    def _prior(self) -> float:
        """Every wall is also a line, and every piece of a circuit is also a sprint."""
        if self.wall:
            return 1 if self.route.closed else 0.9
        return (0.65 + 0.25 * _ramp(self.width, 20, 50)) * (1 if self.route.closed else 0.75)


def _ramp(value: float, worthless: float, sound: float) -> float:
    return float(np.clip((value - worthless) / (sound - worthless), 0, 1))


def readings(page: Page) -> Iterator[Reading]:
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

    gaps: list[Points] = []
    sheets = [page.sheet, ~page.sheet] if page.both_ways else [page.sheet]
    for ink in chain(*map(masks.strokes, sheets)):
        if not (lines := network(ink, by_pen=True)):
            continue
        yield from (Reading(page, route, lines) for route in routes(lines))
        gaps = [gap for arc in lines for gap in arc.gaps]
        guessed = [np.rint(gap[:, :2]).astype(np.int32) for gap in gaps + caps(lines, page.shape)]
        paper = 1 - cv2.polylines(ink, guessed, False, 1, 3)
        wall = 2 * max(lines, key=lambda arc: arc.length).radius
        # Eroded, because paper that meets only at a corner is not joined.
        between = network(cv2.erode(paper, box(2)))
        yield from (Reading(page, route, between, wall, gaps) for route in routes(between))
        filled = network(masks.hemmed_in(paper))
        yield from (Reading(page, route, filled, 0, gaps) for route in routes(filled))
    for area in chain(*map(masks.fills, sheets), masks.colours(page.sheet)):
        middles = network(area)
        yield from (Reading(page, route, middles, 0, gaps) for route in routes(middles))
