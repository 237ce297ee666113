"""Bridges between loose ends: over a lifted pen, a faint stretch, a start line or a flyover."""

from typing import NamedTuple

import numpy as np

from tracks.trace.raster import SIDE, Points, to_border
from tracks.trace.skeleton import Arc, exits, joined, networks

SURE_GAP = 0.1 * SIDE  # anything wider may have been meant
WIDEST_GAP = 0.3 * SIDE
NEAR_MISS = 16  # pixels, from an end to the side of another stroke
STROKE_RADIUS = 8  # anything fatter is a band
MOST_ENDS = 120


class End(NamedTuple):
    arc: Arc  # which runs towards the end
    network: int
    reach: float  # the length of that network


def loose_ends(arcs: list[Arc], shape: tuple[int, ...]) -> list[End]:
    """Those of the longest lines first. A line that leaves the picture has not ended."""
    ends = []
    for number, network in enumerate(networks(arcs)):
        reach = sum(arc.length for arc in network)
        for ways in exits(network).values():
            arc = ways[0][1].back
            inside = to_border(arc.points[-1], shape).min() > arc.points[-1, 2] + 4
            if len(ways) == 1 and inside and reach > 2 * arc.radius:  # a blob points nowhere
                ends.append(End(arc, number, reach))
    return sorted(ends, key=lambda end: -end.reach)[:MOST_ENDS]


def bridged(arcs: list[Arc], shape: tuple[int, ...], *, by_pen: bool) -> list[Arc]:
    """Join ends that face each other, the best fits first.

    A pen also stops beside the place that it meant to reach, or just short of another stroke.
    """
    # A line in many pieces earns its longer bridges once the short ones are built.
    arcs = _paired(arcs, shape, by_pen)
    if by_pen:
        arcs = _paired(arcs, shape, by_pen)
        for end in loose_ends(arcs, shape):
            arcs = _onto_a_side(end.arc, arcs)
    return joined(arcs)


def _paired(arcs: list[Arc], shape: tuple[int, ...], by_pen: bool) -> list[Arc]:
    ends = loose_ends(arcs, shape)
    if not ends:
        return arcs
    tips = np.array([end.arc.points[-1] for end in ends])
    radii = np.array([np.median(end.arc.points[-40:, 2]) for end in ends])
    reach = np.array([end.reach for end in ends])
    apart, aim = _bearings(ends)
    gap = (apart - tips[:, 2] - tips[:, 2, None]).clip(1)
    fatter, thinner = np.maximum.outer(radii, radii), np.minimum.outer(radii, radii)
    widest = np.where(
        fatter < STROKE_RADIUS,
        np.clip(0.2 * np.minimum.outer(reach, reach) + 30, None, WIDEST_GAP),
        np.clip(5 * thinner, 0.75 * SURE_GAP, WIDEST_GAP),
    )
    cost = (apart + 10) * (1 + 1.5 * (2 - aim - aim.T)) * (fatter + 2) / (thinner + 2)
    meant = aim + aim.T > 0.7
    if by_pen:  # a loop's two ends may overlap or lie side by side
        network = np.array([end.network for end in ends])
        meant |= (network[:, None] == network) & (gap < np.minimum(0.03 * reach, SURE_GAP / 2))
    else:  # at a crossroads, the arm round the corner is nearer than the one opposite
        meant &= (gap < thinner + 20) | (aim + aim.T > 1.65)
    cost[~meant | (gap > widest) | (fatter > 2.5 * thinner + 3)] = np.inf
    bridges = [
        _bridge(tips[a], ends[a].arc.last, tips[b], ends[b].arc.last) for a, b in _pairs(cost)
    ]
    return joined(arcs + bridges)


def caps(arcs: list[Arc], shape: tuple[int, ...]) -> list[Points]:
    """Lines across the mouths of a road whose two walls stop side by side."""
    ends = [
        end for end in loose_ends(arcs, shape) if end.arc.length > SURE_GAP and end.reach > SIDE / 2
    ]
    if not ends:
        return []
    headings = np.array([end.arc.heading for end in ends])
    apart, aim = _bearings(ends)
    apart[(headings @ headings.T < 0.5) | (abs(aim) > 0.8) | (apart > WIDEST_GAP)] = np.inf
    return [np.array([ends[end].arc.points[-1] for end in pair]) for pair in _pairs(apart)]


def _bearings(ends: list[End]) -> tuple[Points, Points]:
    """How far each end is from each other, and how straight it points there, up to 1."""
    tips = np.array([end.arc.points[-1, :2] for end in ends])
    between = tips[None] - tips[:, None]
    apart = np.linalg.norm(between, axis=2).clip(1)
    return apart, np.einsum("ijk,ik->ij", between, [end.arc.heading for end in ends]) / apart


def _pairs(cost: Points) -> list[tuple[int, int]]:
    possible = np.argwhere(np.triu(np.isfinite(cost), 1)).tolist()
    pairs, taken = [], set[int]()
    for one, other in sorted(possible, key=lambda pair: cost[*pair]):
        if taken.isdisjoint((one, other)):
            taken |= {one, other}
            pairs.append((one, other))
    return pairs


def _bridge(start: Points, first: int, stop: Points, last: int) -> Arc:
    points = np.linspace(start, stop, 2 + int(np.hypot(*(stop - start)[:2]) / 2))
    return Arc(points, first, last, (points[[0, -1]],))


def _onto_a_side(stroke: Arc, arcs: list[Arc]) -> list[Arc]:
    """With a new junction where a stroke's end all but touches another, if it does."""
    tip = stroke.points[-1]
    points = np.vstack([arc.points for arc in arcs])
    steps = points[:, :2] - tip[:2]
    apart = np.hypot(*steps.T)
    near = np.flatnonzero(apart < NEAR_MISS)
    own = stroke.points[-3 * NEAR_MISS :, :2]
    near = near[~(points[near, None, :2] == own).all(axis=2).any(axis=1)]
    if not near.size:
        return arcs
    at = near[apart[near].argmin()]
    starts = np.cumsum([0] + [len(arc.points) for arc in arcs])
    index = int(np.searchsorted(starts, at, "right")) - 1
    hit, cut = arcs[index], at - starts[index]
    node = max(max(arc.first, arc.last) for arc in arcs) + 1
    return [
        *arcs[:index],
        *arcs[index + 1 :],
        Arc(hit.points[: cut + 1], hit.first, node, hit.gaps),
        Arc(hit.points[cut:], node, hit.last, hit.gaps),
        _bridge(tip, stroke.last, points[at], node),
    ]
