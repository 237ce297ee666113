"""For every bit of a circuit's road, how much longer a lap gets by visiting it.

The road is cut into pieces along the edges of the squares, and along the line. Whatever a car can
drive is a walk from piece to piece, even through a slit that holds no grid point, so no shortcut
can hide from this as it can from steps between grid points.
"""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from tracks.geometry import Point
from tracks.track import Line, Track, TrackError
from words import say

Ints = NDArray[np.int32]
FAR = 10**6
# The largest sheet has 40,000 squares, and a smooth maze that fills it 600,000 samples of edge.
MAX_PIECES, MAX_EDGE = 60_000, 750_000

Links = Sequence[Sequence[int]]  # by state: twice a piece's number, plus one for a car behind


class Detours:
    """`lap` is the shortest lap in squares, `FAR` or more if there is none."""

    def __init__(self, track: Track, line: Line) -> None:
        self.samples = track.road.samples
        self.pieces, touching = _cut(track, line)
        crossings = _crossings(track, line, self.pieces)
        onward, backward = _link(int(self.pieces.max()) + 1, touching, crossings)
        areas = [self._states(area) for area in track.checkpoints]

        starts = {2 * past: 0 for _, past in crossings}
        finishes = {2 * before: 1 for before, _ in crossings}
        driven = _in_stages(onward, starts, areas)
        to_go = _in_stages(backward, finishes, areas[::-1])[::-1]
        through = (driven + to_go).reshape(len(driven), -1, 2).min(axis=2)
        self.lap = int(through.min())
        # By piece. Piece 0 is the wall, and any road that is cut off from the line.
        self.reached: NDArray[np.bool_] = driven[0].reshape(-1, 2).min(axis=1) < FAR
        self.extra: Ints = through.min(axis=0) - self.lap
        self.stage = through.argmin(axis=0)  # the checkpoints taken by then, on that lap

    def _states(self, area: Iterable[Point]) -> set[int]:
        size = self.samples
        blocks = [self.pieces[y * size :, x * size :][:size, :size] for x, y in area]
        pieces = np.unique(blocks).tolist()
        return {2 * piece + behind for piece in pieces if piece for behind in (0, 1)}


def _cut(track: Track, line: Line) -> tuple[Ints, set[tuple[int, int]]]:
    """Each sample's piece, and the pairs of pieces that touch."""
    road = track.road
    cuts = [set(range(road.samples, side, road.samples)) for side in road.size]
    axis = abs(line.direction[1])
    edge = road.centre(line.points[0])[axis] + (sum(line.direction) < 0)
    cuts[axis] |= {edge} - {0, road.size[axis]}
    xs, ys = (np.array(sorted(cut), dtype=np.intp) for cut in cuts)

    joined = _joined(track, line)
    apart = np.insert(np.insert(joined, xs, 0, axis=1), ys, 0, axis=0)
    count, found = cv2.connectedComponents(apart, connectivity=4)
    edge_length = sum(np.count_nonzero(np.diff(joined, axis=along)) for along in (0, 1))
    if count > MAX_PIECES or edge_length > MAX_EDGE:
        raise TrackError(
            say(
                "The road is too speckled or ragged to check for shortcuts. "
                "Draw it again with solid road and solid walls."
            )
        )
    found = np.delete(found, ys + np.arange(len(ys)), axis=0)  # one name, to free the last copy
    pieces = np.asarray(np.delete(found, xs + np.arange(len(xs)), axis=1), dtype=np.int32)

    one = np.concatenate([pieces[:, xs - 1].T.ravel(), pieces[ys - 1].ravel()])
    other = np.concatenate([pieces[:, xs].T.ravel(), pieces[ys].ravel()])
    new = (np.diff(one, prepend=0) != 0) | (np.diff(other, prepend=0) != 0)
    keep = new & (one > 0) & (other > 0)
    return pieces, set(zip(one[keep].tolist(), other[keep].tolist(), strict=True))


def _joined(track: Track, line: Line) -> NDArray[np.uint8]:
    """1 for each sample of road that is joined to the line, and 0 for the rest."""
    labels = cv2.connectedComponents(np.asarray(track.road.image()), connectivity=4)[1]
    x, y = track.road.centre(line.points[0])
    return np.asarray(labels == labels[y, x], dtype=np.uint8)


def _crossings(track: Track, line: Line, pieces: Ints) -> set[tuple[int, int]]:
    """The steps that cross the line forwards, from a piece before it to a piece past it."""
    road, (dx, dy), found = track.road, line.direction, set()
    for sign in (1, -1):
        x, y = road.centre(line.points[0])
        while road.has_sample(x, y):
            if road.has_sample(x - dx, y - dy):
                found.add((int(pieces[y - dy, x - dx]), int(pieces[y, x])))
            x, y = x + sign * dy, y + sign * dx
    return found


def _link(
    count: int, touching: set[tuple[int, int]], crossings: set[tuple[int, int]]
) -> tuple[Links, Links]:
    """Where each state leads, and where it is reached from."""
    onward: list[list[int]] = [[] for _ in range(2 * count)]
    for one, other in touching - crossings - {(past, before) for before, past in crossings}:
        for behind in (0, 1):
            onward[2 * one + behind].append(2 * other + behind)
            onward[2 * other + behind].append(2 * one + behind)
    backward = onward.copy()
    for before, past in crossings:
        for behind in (0, 1):
            for source, target in (
                (2 * before + behind, 2 * past),
                (2 * past + behind, 2 * before + 1),
            ):
                onward[source] = [*onward[source], target]
                backward[target] = [*backward[target], source]
    return onward, backward


def _in_stages(links: Links, seeds: dict[int, int], areas: Sequence[set[int]]) -> Ints:
    """Distances to every state, then to every state by way of the first area, and so on."""
    stages = [_flood(links, seeds)]
    for area in areas:
        stages.append(_flood(links, {state: stages[-1][state] for state in area}))
    return np.array(stages, dtype=np.int32)


def _flood(links: Links, seeds: dict[int, int]) -> list[int]:
    distances = [FAR] * len(links)
    waiting = sorted(((far, state) for state, far in seeds.items() if far < FAR), reverse=True)
    front: list[int] = []
    far = 0
    while front or waiting:
        while waiting and waiting[-1][0] == far:
            front.append(waiting.pop()[1])
        beyond: list[int] = []
        for state in front:
            if distances[state] == FAR:
                distances[state] = far
                beyond += links[state]
        front, far = beyond, far + 1
    return distances
