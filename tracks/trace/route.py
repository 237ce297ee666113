"""The way through a network that a driver would take: long, and straight on at junctions."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracks.polyline import crossings, eased, evenly, headings
from tracks.trace.raster import SIDE, Points
from tracks.trace.skeleton import Arc, exits, networks, trimmed

STEP = 3  # pixels between the points of a route
SHORTEST = 0.4 * SIDE
TURN = 220  # the pixels of road that a right angle at a junction must gain to be worth it
BRANCH = SIDE / 12  # a shorter side road is no fork
MOST_STEPS = 120  # from junction to junction, which bounds the time that a mesh can take
BEAM = 40  # walks kept at each step of the search
SHALLOWEST_CROSSING = math.radians(45)


@dataclass(frozen=True)
class Route:
    centre: Points
    radii: Points
    closed: bool
    gaps: list[Points]  # the two ends of each part that was guessed
    left_out: list[Arc]  # other roads in its network
    under_labels: bool = False  # whether it is closed only by going under labels or badges

    @cached_property
    def crossings(self) -> list[Points]:
        return [self.centre[one] for one, _ in _crossings(self.centre, self.closed)]


class Walk(NamedTuple):
    worth: float
    arcs: tuple[Arc, ...]
    indices: tuple[int, ...]
    heading: Points


def routes(arcs: list[Arc]) -> Iterator[Route]:
    """One for each of the longest few networks: a loop, or else a road with two ends."""
    for network in sorted(networks(arcs), key=_length, reverse=True)[:3]:
        if _length(network) < SHORTEST:
            return
        loops = network
        while len(fewer := trimmed(loops, math.inf)) < len(loops):
            loops = fewer
        starts = sorted(loops, key=_arc_length)[-2:]
        laps = [walk for arc in starts for walk in _walks(loops, arc) if _is_lap(walk)]
        lap = max(laps, key=_worth, default=None)
        if not lap or lap.worth < 0.6 * _length(network):
            roads = trimmed(network, BRANCH, keep_ends=True) or network
            outward = max(_walks(roads, max(roads, key=_arc_length)), key=_worth)
            sprint = max(_walks(roads, outward.arcs[-1].back), key=_worth)
            if sprint.worth > max(SHORTEST, lap.worth / 0.6 if lap else 0):
                yield _route(sprint, roads, closed=False)
                continue
        if lap:
            yield _route(lap, loops, closed=True)


def _arc_length(arc: Arc) -> float:
    return arc.length


def _length(arcs: list[Arc]) -> float:
    return sum(arc.length for arc in arcs)


def _worth(walk: Walk) -> float:
    return walk.worth


def _is_lap(walk: Walk) -> bool:
    return walk.arcs[-1].last == walk.arcs[0].first and walk.worth > SHORTEST


def _is_short(arc: Arc) -> bool:
    """Thinning makes two junctions of a crossing, with a short arc that both passes share."""
    return arc.first != arc.last and arc.length < 12 + 2.5 * (arc.points[0, 2] + arc.points[-1, 2])


def _walks(network: list[Arc], start: Arc) -> Iterator[Walk]:
    """The most promising walks that begin along one arc."""
    leaving = exits(network)
    lengths = [arc.length for arc in network]
    usual = np.average([arc.radius for arc in network], weights=np.add(lengths, 1))
    # A thinner branch, such as a pit lane or a label's pointer, is worth less.
    worths = [arc.length * min(1, (arc.radius + 1) / (usual + 1)) ** 2 for arc in network]
    short = [_is_short(arc) for arc in network]
    first = next(i for i, arc in leaving[start.first] if np.array_equal(arc.points, start.points))
    walks = [Walk(worths[first], (start,), (first,), start.heading)]
    for _ in range(MOST_STEPS):
        yield from walks
        longer = []
        for worth, arcs, indices, heading in walks:
            for index, arc in leaving[arcs[-1].last]:
                passes = indices.count(index)
                if index == indices[-1] or passes > short[index]:
                    continue
                if short[index]:
                    gain, after = -lengths[index] if passes else 0.3 * worths[index], heading
                else:
                    turn = math.acos(max(-1, min(1, -float(heading @ arc.back.heading))))
                    gain, after = worths[index] - TURN * (2 * turn / math.pi) ** 2, arc.heading
                longer.append(Walk(worth + gain, (*arcs, arc), (*indices, index), after))
        walks = sorted(longer, key=_worth, reverse=True)[:BEAM]


def _route(walk: Walk, network: list[Arc], *, closed: bool) -> Route:
    passes, visits = Counter(walk.indices), Counter(arc.last for arc in walk.arcs)
    once = [arc for arc, index in zip(walk.arcs, walk.indices, strict=True) if passes[index] == 1]
    points = np.vstack([arc.points for arc in once])
    clear = np.ones(len(points), bool)
    for arc in walk.arcs:
        if visits[arc.last] > 1:  # at a crossing, the mask's middle is the middle of neither road
            x, y, radius = arc.points[-1]
            clear &= np.hypot(points[:, 0] - x, points[:, 1] - y) > radius + 2
    if clear.mean() > 0.3:
        points = points[clear]
    radius = float(np.median(points[:, 2]))
    points = _uncrossed(evenly(points, STEP, closed=closed), radius, closed)
    points = eased(points, np.clip(radius / 4, 3, 9) / STEP, closed=closed)
    gaps = [gap for arc in walk.arcs for gap in arc.gaps]
    left_out = [
        arc
        for index, arc in enumerate(network)
        if not passes[index] and arc.length > BRANCH and arc.radius > 0.7 * radius
    ]
    return Route(points[:, :2], points[:, 2].clip(1), closed, gaps, left_out)


def _crossings(points: Points, closed: bool) -> list[tuple[int, int]]:
    skip = len(points) // 300 + 1
    return [(one * skip, other * skip) for one, other in crossings(points[::skip], closed=closed)]


def _uncrossed(points: Points, radius: float, closed: bool) -> Points:
    """Stretches that meet at a glancing angle have only touched, and each keeps to its side."""
    reach = round((3 * radius + 10) / STEP)
    for _ in range(4):
        ways = headings(points[:, :2], closed=closed, span=reach)
        glancing = (
            (one, other)
            for one, other in _crossings(points, closed)
            if -ways[one] @ ways[other] > math.cos(SHALLOWEST_CROSSING) and other - one > 3 * reach
        )
        if not (touch := next(glancing, None)):
            break
        one, other = touch
        between = points[one + reach : other - reach][::-1]
        points = np.vstack([points[: max(one - reach, 1)], between, points[other + reach :]])
        points = evenly(points, STEP, closed=closed)
    return points
