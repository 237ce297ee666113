"""A window on the paper, far or near, and the things that look alike in both."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from renderers import crowd, ground, palette, shapes, symbols
from renderers.canvas import Box, Canvas, Spot, kept
from renderers.palette import CAR_COLOURS, INDEX, INK, WHITE
from renderers.scene import Crash, Focus, Stroke, Token, Trail
from tracks.geometry import Point, plus
from tracks.track import CHECKPOINTS, Track

_LARGEST = 56  # pixels to a square, for a tiny track
_LIT = np.arange(256, dtype=np.uint8)
_LIT[[INDEX[palette.GATE], INDEX[palette.GATE_RULE]]] = [
    INDEX[palette.NEXT],
    INDEX[palette.NEXT_RULE],
]


@kept(1, key=lambda track: track.digest)
def extent(track: Track) -> NDArray[np.float64]:
    """The middle of the road's bounds, then their size, in squares."""
    left, top, right, bottom = track.road.image().getbbox() or (0, 0, *track.road.size)
    bounds = np.array([[left, top], [right, bottom]]) / track.road.samples - 0.5
    return np.array([bounds.mean(axis=0), bounds[1] - bounds[0]])


def fitted(track: Track, width: int, height: int) -> float:
    """The pixels to a square at which the whole road fits, with room for a car at its edge."""
    across, down = extent(track)[1]
    scale = float(min((width - 32) / across, (height - 32) / down, _LARGEST))
    return math.floor(scale) if scale >= 12 else scale


@dataclass(frozen=True)
class View:
    canvas: Canvas
    track: Track
    scale: float
    origin: Point  # the pixel of grid point (0, 0)

    @classmethod
    def whole(cls, canvas: Canvas, track: Track) -> "View":
        scale = fitted(track, canvas.width, canvas.height)
        view = cls._centred(canvas, track, scale, tuple(extent(track)[0]))
        canvas.pixels[:] = ground.whole(track, (canvas.width, canvas.height), scale, view.origin)
        view._start_line()
        return view

    @classmethod
    def close(cls, canvas: Canvas, track: Track, scale: int, centre: Spot) -> "View":
        view = cls._centred(canvas, track, scale, centre)
        ground.close(canvas, track, scale, view.origin)
        view._start_line()
        return view

    @classmethod
    def _centred(cls, canvas: Canvas, track: Track, scale: float, centre: Spot) -> "View":
        x, y = canvas.width / 2 - centre[0] * scale, canvas.height / 2 - centre[1] * scale
        return cls(canvas, track, scale, (round(x), round(y)))

    def pixel(self, at: Spot) -> Point:
        return round(self.origin[0] + at[0] * self.scale), round(
            self.origin[1] + at[1] * self.scale
        )

    @property
    def pen(self) -> int:
        """The width of a line."""
        return 3 if self.scale < 9 else 4 if self.scale < 30 else 6

    @property
    def car_size(self) -> int:
        return 26 if self.scale < 18 else 30 if self.scale < 44 else 40

    def light(self, checkpoint: int) -> None:
        """Make a checkpoint's squares stand out."""
        for x, y, length in _runs(self.track, checkpoint).tolist():
            left, top = self.pixel((x - 0.5, y - 0.5))
            right, bottom = self.pixel((x + length - 0.5, y + 0.5))
            run = self.canvas.part(Box(left - 1, top - 1, right - left + 2, bottom - top + 2))
            if run.pixels.size:
                run.pixels[:] = _LIT.take(run.pixels)

    def signposts(self, lit: Collection[int] = (), start: bool = False) -> None:
        """Each checkpoint's number, a sprint's finish and, if asked, its start."""
        labels = [*CHECKPOINTS[: len(self.track.checkpoints)], "Finish", *["Start"] * start]
        for index, (label, at) in enumerate(zip(labels, _middles(self.track), strict=False)):
            fill, size = (palette.NEXT, 24) if index in lit else (WHITE, 20)
            symbols.tag(self.canvas, self.pixel(tuple(at)), label, fill, size)

    def trails(self, *trails: Trail) -> None:
        """Lines that share a move run side by side there, so that none hides another."""
        drawn: Counter[tuple[Spot, Spot]] = Counter()
        for trail in sorted(trails, key=lambda trail: trail.stroke is not Stroke.BEST):
            self._trail(trail, drawn)

    def _trail(self, trail: Trail, drawn: Counter[tuple[Spot, Spot]]) -> None:
        colour = INK if trail.stroke is Stroke.BEST else CAR_COLOURS[trail.seat]
        pen = self.pen - (trail.stroke is Stroke.BEST)
        dash = 0 if trail.stroke is Stroke.DRIVEN else 4 * self.pen
        spots = [self.pixel(point) for point in trail.points]
        for start, end in pairwise(spots):
            before, length = drawn[start, end], math.dist(start, end) or 1
            drawn[start, end] += 1
            aside = min((before + 1) // 2, 2) * (-1) ** before * pen / length
            x, y = round((start[1] - end[1]) * aside), round((end[0] - start[0]) * aside)
            self.canvas.line(plus(start, (x, y)), plus(end, (x, y)), colour, pen, dash)
        dot = 2 * self.pen + 2 * (self.scale >= 9)
        for spot in spots:
            if trail.stroke is Stroke.DRIVEN:
                self.canvas.stamp(shapes.disc(dot), spot, colour)
            else:
                self.canvas.stamp(shapes.disc(dot + 4), spot, colour)
                self.canvas.stamp(shapes.disc(dot - 2), spot, WHITE)

    def car(self, token: Token, at: Spot, size: int) -> None:
        symbols.car(self.canvas, at, size, token.seat, token.wrecked)
        if token.shaken:
            symbols.crash(self.canvas, (at[0] + size / 2, at[1] - size / 2), 16, palette.DANGER)

    def cars(self, tokens: Iterable[Token], exact: Collection[int] = ()) -> None:
        """A pack is eased apart so that every number shows, around the seats in `exact`."""
        order = sorted(tokens, key=lambda token: (token.seat in exact, not token.wrecked))
        spots = [self.pixel(token.at) for token in order]
        pinned = sum(token.seat in exact for token in order)
        for token, at in zip(order, crowd.spread(spots, self.car_size - 3, pinned), strict=True):
            self.car(token, symbols.inside(self.canvas, at, 13, 13), self.car_size)

    def labels(self, labels: Collection[tuple[Point, str]]) -> None:
        """Tags beside their points, so that they hide no line."""
        spots = [self.pixel(point) for point, _ in labels]
        places = crowd.beside(spots, 42, (self.canvas.width, self.canvas.height))
        for spot, at in zip(spots, places, strict=True):
            self.canvas.line(spot, at, INK, 2)
            self.canvas.stamp(shapes.disc(8), spot, INK)
        for (_, text), spot, (x, y) in zip(labels, spots, places, strict=True):
            outwards = (x - spot[0]) / 42 * (symbols.tag_width(text) / 2 - 16)
            symbols.tag(self.canvas, (x + outwards, y), text, palette.NEXT)

    def crash(self, crash: Crash) -> None:
        colour, at = CAR_COLOURS[crash.seat], self.pixel(crash.at)
        self.canvas.line(self.pixel(crash.start), at, colour, self.pen / 2)
        symbols.crash(self.canvas, at, self.car_size - 6, colour)

    def braking(self, focus: Focus, skip: int = 0) -> None:
        """The way to where a car would stop, less its first `skip` moves."""
        colour = CAR_COLOURS[focus.seat]
        spots = [self.pixel(point) for point in (focus.at, *focus.braking)[skip:]]
        for start, end in pairwise(spots):
            self.canvas.line(start, end, colour, min(self.pen, 4), 9)
        if len(spots) > 1:
            symbols.stop(self.canvas, spots[-1], 20, colour, focus.brakes_too_late)

    def _start_line(self) -> None:
        """A chequered band from wall to wall, with arrows just beyond it."""
        line = self.track.line
        if line is None:
            return
        axis = abs(line.direction[0])
        x, y = line.points[0]
        ends = [self.pixel((x, float(end)) if axis else (float(end), y)) for end in line.ends]
        check = max(round(self.scale / 4), 5)
        length = ends[1][axis] - ends[0][axis]
        rows, columns = np.indices((2 * check, length)) // check
        dark = ((rows + columns) % 2 * 256 * palette.LEVELS).astype(np.uint16)
        dark = dark.T if axis else dark
        middle = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
        self.canvas.stamp(np.full_like(dark, 256 * palette.LEVELS), middle, WHITE)
        self.canvas.stamp(dark, middle, INK)
        size = self.car_size + 4
        for step in (0.9, 1.4):
            at = [
                m + d * (check + size * step) for m, d in zip(middle, line.direction, strict=True)
            ]
            chevron = shapes.polygon(size, shapes.CHEVRON, line.direction)
            self.canvas.stamp(chevron, (at[0], at[1]), palette.GREY)


@kept(2, key=lambda track, checkpoint: (track.digest, checkpoint))
def _runs(track: Track, checkpoint: int) -> NDArray[np.int64]:
    """A checkpoint's squares as level runs: x, y and length."""
    runs: list[list[int]] = []
    for x, y in sorted(track.checkpoints[checkpoint], key=lambda point: point[::-1]):
        if runs and (runs[-1][0] + runs[-1][2], runs[-1][1]) == (x, y):
            runs[-1][2] += 1
        else:
            runs.append([x, y, 1])
    return np.array(runs)


@kept(1, key=lambda track: track.digest)
def _middles(track: Track) -> NDArray[np.int64]:
    """The square nearest the middle of each checkpoint, then of a sprint's finish and start."""
    middles = []
    ends = () if track.line else (track.finish, track.starts)
    for area in (*track.checkpoints, *ends):
        points = np.array(sorted([point for point in area if point in track.road] or area))
        middles.append(points[((points - points.mean(axis=0)) ** 2).sum(axis=1).argmin()])
    return np.array(middles)
