"""A mask as a network: the lines along its middle, and the junctions where they meet."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import cv2
import numpy as np

from tracks.polyline import distances, length
from tracks.trace.raster import (
    Pixels,
    Points,
    box,
    depth,
    mask,
    neighbours,
    sample,
    thin,
)

SMALLEST_PIECE = 20  # pixels across
MOST_ARCS = 1500  # beyond this a mask is texture, not a drawing
WHISKER = 10  # pixels by which a dead end must stand out from the side of its line


@dataclass(frozen=True, eq=False)
class Arc:
    """A line from one node to another. A node is a junction or a loose end."""

    points: Points  # x, y and the distance to the mask's edge
    first: int
    last: int
    gaps: tuple[Points, ...] = ()  # the two ends of each part that was guessed

    @cached_property
    def length(self) -> float:
        return length(self.points, closed=False)

    @cached_property
    def radius(self) -> float:
        return float(self.points[:, 2].mean())

    @cached_property
    def heading(self) -> Points:
        """The way that it is going as it ends, before a junction or a cut can bend it."""
        behind = np.hypot(*(self.points[::-1, :2] - self.points[-1, :2]).T)
        bent = min(self.points[-1, 2], self.length / 4)
        near, far = np.searchsorted(np.maximum.accumulate(behind), (bent / 2, 2 * bent + 16))
        step = (
            self.points[-1 - min(near, len(behind) - 1)]
            - self.points[-1 - min(far, len(behind) - 1)]
        )
        way: Points = step[:2] / max(np.hypot(*step[:2]), 1e-6)
        return way

    @cached_property
    def back(self) -> "Arc":
        return Arc(self.points[::-1], self.last, self.first, self.gaps)


def ribbons(shape: Pixels, near_edges: Pixels) -> Pixels:
    """The pieces of a mask whose outlines really show, with their specks and streaks filled."""
    contours, tree = cv2.findContours(shape, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    kept = []
    for index, contour in enumerate(contours):
        if tree[0, index, 3] >= 0 or len(contour) < 2 * SMALLEST_PIECE:
            continue
        _, _, width, height = cv2.boundingRect(contour)
        walls, hole = [contour], tree[0, index, 2]
        while hole >= 0:
            if len(contours[hole]) > 100 and (
                cv2.contourArea(contours[hole]) > 0.002 * max(width, height, 400) ** 2
                or max(cv2.boundingRect(contours[hole])[2:]) > max(width, height) / 3
            ):
                walls.append(contours[hole])
            hole = tree[0, hole, 0]
        if sample(near_edges, contour[:, 0]).mean() > 0.55:
            kept += walls
    return cv2.fillPoly(np.zeros_like(shape), kept, 1)


def arcs_of(shape: Pixels) -> list[Arc]:
    """The middle lines of a mask, without the whiskers that a rough edge gives them."""
    area = cv2.countNonZero(shape)
    if not area:
        return []
    # Broad shapes are thinned at a smaller size, shrunk so that every gap in them survives.
    rim = area - cv2.countNonZero(cv2.erode(shape, box(3)))
    step = int(np.clip(area / max(rim, 1) / 4, 1, 4))
    small = np.pad(cv2.erode(shape, box(step), anchor=(0, 0))[::step, ::step], 1)
    radii = depth(small)
    lines = thin(small, radii)
    junctions = mask(neighbours(lines) > 2)
    nodes, hubs = cv2.connectedComponents(junctions)
    contours, tree = cv2.findContours(lines - junctions, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    if len(contours) > MOST_ARCS:
        return []
    fresh, arcs = count(nodes), []
    for index, contour in enumerate(contours):
        if tree[0, index, 3] >= 0:
            continue
        if tree[0, index, 2] >= 0:  # a plain loop
            line = np.vstack([contour[:, 0], contour[0]])
            first = last = next(fresh)
        else:
            line = _unfold(contour[:, 0])
            before, after = (hubs[y - 1 : y + 2, x - 1 : x + 2].ravel() for x, y in line[[0, -1]])
            first = int(before.max()) or next(fresh)
            last = min(after[after > 0].tolist(), default=0) or next(fresh)
        # Back from the padded, shrunken picture to the sheet.
        places = (line - 1) * step + (step - 1) / 2
        points = np.column_stack([places, radii[line[:, 1], line[:, 0]] * step])
        arcs.append(Arc(points, first, last))
    for _ in range(2):
        arcs = trimmed(arcs, WHISKER)
    leaving = exits(arcs)
    for _ in range(2):  # once for each end
        arcs = [(_blunt(arc) if len(leaving[arc.last]) == 1 else arc).back for arc in arcs]
    return arcs


def _blunt(arc: Arc) -> Arc:
    """Without the hook by which the middle of a band runs out into a corner of its end."""
    if arc.radius < 4:
        return arc
    radii = arc.points[:, 2]
    from_tip = distances(arc.points[::-1], closed=False)[::-1]
    usual = np.median(radii[from_tip < 6 * arc.radius])
    full = np.flatnonzero((radii >= 0.9 * usual - 1) | (from_tip > 2 * usual))
    return Arc(arc.points[: max(full[-1] + 1, 2)], arc.first, arc.last)


def _unfold(outline: Points) -> Points:
    """The outline of a thin line runs there and back: keep one way."""
    if len(outline) < 3:
        return outline
    twice = np.concatenate([outline, outline])
    turn = 1 + (twice[:-2] == twice[2:]).all(axis=1).argmax()
    return twice[turn : turn + len(outline) // 2 + 1]


def exits(arcs: list[Arc]) -> dict[int, list[tuple[int, Arc]]]:
    """For each node, the arcs that meet there, by index and facing away from it."""
    found = defaultdict(list)
    for index, arc in enumerate(arcs):
        found[arc.first].append((index, arc))
        found[arc.last].append((index, arc.back))
    return found


def trimmed(arcs: list[Arc], up_to: float, *, keep_ends: bool = False) -> list[Arc]:
    """Without the dead ends that stand out from a line by `up_to` pixels or less."""
    leaving, dropped = exits(arcs), set()
    for ways in leaving.values():
        index, arc = ways[0]
        is_branch = len(ways) == 1 and len(leaving[arc.last]) > 1
        if is_branch and arc.length < 1.7 * arc.points[-1, 2] + up_to:
            dropped.add(index)
    if keep_ends:  # where a line frays into nothing but dead ends, the longest is the line itself
        for ways in leaving.values():
            if len(ways) > 2 and sum(index not in dropped for index, _ in ways) == 1:
                frayed = [index for index, _ in ways if index in dropped]
                dropped.remove(max(frayed, key=lambda index: arcs[index].length))
    dropped |= {i for i, arc in enumerate(arcs) if arc.first == arc.last and arc.length < WHISKER}
    return joined([arc for index, arc in enumerate(arcs) if index not in dropped])


def joined(arcs: list[Arc]) -> list[Arc]:
    leaving, used, whole = exits(arcs), set(), []
    # From junctions and loose ends first, which leaves only plain loops.
    for ways in sorted(leaving.values(), key=lambda ways: len(ways) == 2):
        for index, arc in ways:
            chain = []
            while index not in used:
                used.add(index)
                chain.append(arc)
                if len(leaving[arc.last]) == 2:
                    index, arc = min(leaving[arc.last], key=lambda way: way[0] in used)
            if len(chain) == 1:
                whole += chain
            elif chain:
                points = np.vstack([part.points for part in chain])
                gaps = tuple(gap for part in chain for gap in part.gaps)
                whole.append(Arc(points, chain[0].first, chain[-1].last, gaps))
    return whole


def networks(arcs: list[Arc]) -> Iterator[list[Arc]]:
    """The sets of arcs that are connected."""
    leaving = exits(arcs)
    while leaving:
        nodes, found = [next(iter(leaving))], set()
        while nodes:
            for index, arc in leaving.pop(nodes.pop(), []):
                found.add(index)
                nodes.append(arc.last)
        yield [arcs[index] for index in sorted(found)]
