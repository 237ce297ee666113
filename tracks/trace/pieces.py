"""Road that a route does not take: joined to it across labels, or else reported as left out."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from tracks.polyline import evenly, length
from tracks.trace.page import NEAR, Page
from tracks.trace.raster import SIDE, Pixels, Points, depth, outlines, sample
from tracks.trace.route import STEP, Route
from tracks.trace.skeleton import Arc

WIDEST_LABEL = SIDE / 5
SHORTEST_PIECE = 50  # pixels
BY_A_MARK = 28  # pixels: a badge or a label has blank room round its words
SHORTEST_WALL = SIDE / 7  # letters and badges have shorter edges
AT_THE_ROAD = 40  # pixels: edges break up where lines meet
CHORD = 8  # pixels over which an edge's heading is taken
CORNER = math.radians(40)


def off_route(route: Route, arcs: list[Arc]) -> Iterator[Points]:
    """The stretches that are about as wide as the route, and that it does not go along."""
    centre, usual = route.centre[::2] @ (1, 1j), np.median(route.radii)
    for arc in arcs:
        if arc.length < SHORTEST_PIECE:
            continue
        points = evenly(arc.points, 2 * STEP, closed=False)
        apart = abs((points[:, :2] @ (1, 1j))[:, None] - centre).min(axis=1)
        points = points[apart > usual + 2 * STEP]
        if len(points) > 1 and 0.7 < np.median(points[:, 2]) / usual < 1.6:
            yield points


def second_ways(route: Route, arcs: list[Arc], thinnest: float) -> Iterator[Points]:
    """What leaves the route and joins it again, however short: words and pointers are dead ends."""
    centre, on_it = route.centre[::2] @ (1, 1j), np.median(route.radii) + 2 * STEP
    for arc in arcs:
        if arc.length > SHORTEST_PIECE and 2 * arc.radius > thinnest:
            points = evenly(arc.points, 2 * STEP, closed=False)
            off = abs((points[:, :2] @ (1, 1j))[:, None] - centre).min(axis=1) > on_it
            if not off[0] and not off[-1] and off.sum() * 2 * STEP > SHORTEST_PIECE / 2:
                yield points[off]


def stray_walls(page: Page, explained: Pixels, loop: Points | None) -> Iterator[Points]:
    """Long, smooth edges by the road that a reading does not account for, whatever their colour.

    `loop` is a circuit drawn as one line, which may really be the outer wall of a road.
    """
    to_road = depth(1 - explained)
    for edge in _smooth_stretches(page.edges & (1 - explained)):
        away = sample(to_road, edge)
        if away.max() < AT_THE_ROAD / 2:  # the road's own wall, drawn twice or read a little off
            continue
        at_road = away[[0, -1]] < AT_THE_ROAD
        bends = len(cv2.approxPolyDP(edge, len(edge) / 10, False)) > 2  # as ruling does not
        inside = loop is not None and cv2.pointPolygonTest(loop, edge[0].tolist(), False) > 0
        alongside = inside and len(edge) > 2.5 * np.median(away)
        if at_road.all() or (bends and (at_road.any() or alongside)):
            yield edge


def _smooth_stretches(edges: Pixels) -> Iterator[Points]:
    """The long ones, from one corner or end to the next."""
    for outline in outlines(edges):
        if len(outline) > SHORTEST_WALL:
            ahead = (np.roll(outline, -CHORD, axis=0) - outline) @ (1, 1j)
            turn = abs(np.angle(ahead * np.roll(ahead, CHORD).conj()))
            corners = np.flatnonzero(turn > CORNER)
            first = corners[0] if corners.size else 0
            stretches = np.split(np.roll(outline, -first, axis=0), corners - first)
            yield from (it for it in stretches if len(it) > SHORTEST_WALL)


def closed_over_labels(route: Route, arcs: list[Arc], page: Page) -> Route | None:
    """The circuit that a road with two ends belongs to, if only labels or badges break it."""
    line = np.column_stack([route.centre, route.radii])
    pieces = [it for it in off_route(route, arcs) if length(it, closed=False) > SHORTEST_PIECE]
    while True:
        # The route's own start is the way home, and a piece can be driven either way.
        ways = [(line, None), *((it[::s], n) for n, it in enumerate(pieces) for s in (1, -1))]
        ways.sort(key=lambda way: math.dist(way[0][0, :2], line[-1, :2]))
        covered = (way for way in ways if _is_covered(line, way[0], page))
        onward, number = next(covered, (None, None))
        if onward is None:
            return None
        if number is None:
            break
        line = np.vstack([line, onward])
        del pieces[number]
    line = evenly(line, STEP, closed=True)
    lap = Route(line[:, :2], line[:, 2], True, route.gaps, route.left_out, under_labels=True)
    return lap if len(lap.crossings) <= len(route.crossings) else None


def _is_covered(before: Points, after: Points, page: Page) -> bool:
    """Whether other marks lie all along the way from the end of one stretch to the next."""
    if math.dist(before[-1, :2], after[0, :2]) > WIDEST_LABEL:
        return False
    road = np.zeros(page.shape, np.uint8)
    thickness = round(2 * (np.median(before[:, 2]) + NEAR))
    cv2.polylines(road, [it[:, :2].astype(np.int32) for it in (before, after)], False, 1, thickness)
    chord = np.linspace(before[-1, :2], after[0, :2], 20)
    to_a_mark = sample(depth(1 - (page.edges & (1 - road))), chord)
    hidden = to_a_mark[sample(road, chord) == 0]
    return not hidden.size or bool(np.mean(hidden < BY_A_MARK) > 0.8)
