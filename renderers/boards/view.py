"""A window on the paper, far or near, and the things that look alike in both."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from renderers import palette
from renderers.boards import ground, landmarks, symbols
from renderers.kit import crowd, shapes
from renderers.kit.canvas import Box, Canvas, Layer
from renderers.kit.page import badge
from renderers.kit.shapes import Chequers, Polygon, Spot, disc
from renderers.palette import BY_SEAT, INK, PAPER, WHITE, Livery
from renderers.scene import Crash, Focus, Stroke, Target, Token, Trail
from tracks.geometry import Point, plus
from tracks.track import CHECKPOINTS, Track
from words import Text, caption

_LIT_GATE = palette.swapping({palette.GATE: palette.NEXT, palette.GATE_RULE: palette.NEXT_RULE})
_LIT_ROAD = palette.swapping({PAPER: palette.NEXT, palette.PAPER_RULE: palette.NEXT_RULE})
_BOTTOM_TO_TOP = {Stroke.GHOST: 0, Stroke.BEST: 1, Stroke.DRIVEN: 2, Stroke.PLANNED: 2}


@dataclass(frozen=True)
class View:
    canvas: Canvas
    track: Track
    scale: float
    origin: Point  # the pixel of grid point (0, 0)
    liveries: Sequence[Livery]

    @classmethod
    def whole(cls, canvas: Canvas, track: Track, liveries: Sequence[Livery] = BY_SEAT) -> "View":
        scale = landmarks.fitted(track, canvas.width, canvas.height)
        origin = _origin(canvas, scale, landmarks.extent(track).middle)
        ground.whole(canvas, track, scale, origin)
        view = cls(canvas.on(PAPER), track, scale, origin, liveries)
        view._start_line()
        return view

    @classmethod
    def close(
        cls,
        canvas: Canvas,
        track: Track,
        scale: int,
        centre: Spot,
        liveries: Sequence[Livery] = BY_SEAT,
    ) -> "View":
        origin = _origin(canvas, scale, centre)
        ground.close(canvas, track, scale, origin)
        view = cls(canvas.on(PAPER), track, scale, origin, liveries)
        view._start_line()
        return view

    def pixel(self, at: Spot) -> Point:
        x, y = self.origin
        return round(x + at[0] * self.scale), round(y + at[1] * self.scale)

    def colour(self, seat: int) -> str:
        return self.liveries[seat].colour

    @property
    def pen(self) -> int:
        """The width of a line."""
        return 3 if self.scale < 9 else 4 if self.scale < 30 else 6

    @property
    def car_size(self) -> int:
        return 26 if self.scale < 18 else 30 if self.scale < 44 else 40

    def light(self, checkpoint: int) -> None:
        """Make a checkpoint's squares stand out."""
        self._recolour(landmarks.checkpoint_stripes(self.track, checkpoint), _LIT_GATE)

    def target(self, target: Target) -> None:
        """Light its squares, and rule a dashed line round them."""
        self._recolour(landmarks.stripes(target.squares), _LIT_ROAD)
        for x, y in target.squares:
            for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                if (x + across, y + down) not in target.squares:
                    start = self.pixel((x + (across - down) / 2, y + (down - across) / 2))
                    end = self.pixel((x + (across + down) / 2, y + (down + across) / 2))
                    self.canvas.line(start, end, INK, self.pen - 2, 16)

    def name_target(self, target: Target) -> None:
        """Its words, just above it."""
        xs, ys = zip(*target.squares, strict=True)
        x, y = self.pixel(((min(xs) + max(xs)) / 2, min(ys) - 0.5))
        symbols.tag(self.canvas, (x, y - 20), target.words, palette.NEXT, 28)

    def _recolour(self, stripes: Iterable[tuple[int, int, int]], table: bytes) -> None:
        for x, y, length in stripes:
            left, top = self.pixel((x - 0.5, y - 0.5))
            right, bottom = self.pixel((x + length - 0.5, y + 0.5))
            box = Box(left - 1, top - 1, right - left + 2, bottom - top + 2)
            self.canvas.part(box).recolour(table)

    def signposts(self, lit: Collection[int] = (), start: bool = False) -> None:
        """Each checkpoint's number, a sprint's finish and, if asked, its start."""
        # Translators: a sign on the track, as is "Start"
        labels: list[Text] = [*CHECKPOINTS[: len(self.track.checkpoints)], caption("Finish")]
        if start:
            labels.append(caption("Start"))
        middles = landmarks.middles(self.track)
        for index, (label, at) in enumerate(zip(labels, middles, strict=False)):
            fill, size = (palette.NEXT, 24) if index in lit else (WHITE, 22)
            symbols.tag(self.canvas, self.pixel(at), label, fill, size)

    def trails(self, *trails: Trail) -> None:
        """Lines that share a move run side by side there, so that none hides another."""
        ghosts: Counter[tuple[Spot, Spot]] = Counter()  # which never push a car's own line aside
        others: Counter[tuple[Spot, Spot]] = Counter()
        for trail in sorted(trails, key=lambda trail: _BOTTOM_TO_TOP[trail.stroke]):
            self._trail(trail, ghosts if trail.stroke is Stroke.GHOST else others)

    def _trail(self, trail: Trail, drawn: Counter[tuple[Spot, Spot]]) -> None:
        livery, pen, dash = self.liveries[trail.seat], self.pen, 4 * self.pen
        colour, size = livery.colour, 2 * pen + (2 if self.scale >= 9 else 0)
        if trail.stroke is Stroke.BEST:
            colour, pen = INK, pen - 1
        dot: tuple[Layer, ...] = (disc(size + 4), colour), (disc(size - 2), WHITE)
        if trail.stroke is Stroke.GHOST:
            colour = livery.ghost_colour
        if trail.stroke in (Stroke.DRIVEN, Stroke.GHOST):
            dash, dot = 0, ((disc(size), colour),)
        spots = [self.pixel(point) for point in trail.points]
        strokes = []
        for start, end in pairwise(spots):
            before, length = drawn[start, end], math.dist(start, end) or 1
            drawn[start, end] += 1
            aside = min((before + 1) // 2, 2) * (-1) ** before * pen / length
            x, y = round((start[1] - end[1]) * aside), round((end[0] - start[0]) * aside)
            strokes.append((plus(start, (x, y)), plus(end, (x, y))))
        self.canvas.lines(strokes, colour, pen, dash)
        for spot in spots:
            if self.canvas.shows(spot, spot, size):
                self.canvas.stamp(spot, *dot)

    def car(self, token: Token, at: Spot, size: int) -> None:
        badge(self.canvas, at, size, self.liveries[token.seat], token.wrecked, token.ghost)
        if token.shaken:
            symbols.crash(self.canvas, (at[0] + size / 2, at[1] - size / 2), 16, palette.DANGER)

    def cars(self, tokens: Iterable[Token], exact: Collection[int] = ()) -> None:
        """A pack is eased apart so that every number shows, around the seats in `exact`."""
        order = sorted(tokens, key=lambda it: (it.seat in exact, not (it.wrecked or it.ghost)))
        spots = [self.pixel(token.at) for token in order]
        pinned = sum(token.seat in exact for token in order)
        for token, at in zip(order, crowd.spread(spots, self.car_size - 3, pinned), strict=True):
            self.car(token, symbols.inside(self.canvas, at, 13, 13), self.car_size)

    def labels(self, labels: Collection[tuple[Point, Text]]) -> None:
        """Tags beside their points, so that they hide no line."""
        spots = [self.pixel(point) for point, _ in labels]
        places = crowd.beside(spots, 42, (self.canvas.width, self.canvas.height))
        for spot, at in zip(spots, places, strict=True):
            self.canvas.line(spot, at, INK, 2)
            self.canvas.stamp(spot, (disc(8), INK))
        for (_, words), spot, (x, y) in zip(labels, spots, places, strict=True):
            symbols.tag(self.canvas, (x, y), words, palette.NEXT, lean=(x - spot[0]) / 42)

    def crash(self, crash: Crash) -> None:
        colour, at = self.colour(crash.seat), self.pixel(crash.at)
        self.canvas.line(self.pixel(crash.start), at, colour, self.pen // 2 + 1)
        symbols.crash(self.canvas, at, self.car_size - 6, colour)

    def braking(self, focus: Focus, skip: int = 0) -> None:
        """The way to where a car would stop, less its first `skip` moves."""
        colour = self.colour(focus.seat)
        spots = [self.pixel(point) for point in (focus.at, *focus.braking)[skip:]]
        self.canvas.lines(pairwise(spots), colour, min(self.pen, 4), 9)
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
        length = max(ends[1][axis] - ends[0][axis], 1)
        width, height = (2 * check, length) if axis else (length, 2 * check)
        middle = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
        band = Chequers(width, height, check)
        self.canvas.stamp(middle, (shapes.Rectangle(width, height), WHITE), (band, INK))
        size = self.car_size + 4
        chevron = Polygon(size, shapes.CHEVRON, line.direction)
        x, y = self.pixel(landmarks.arrows(self.track, (check + 1.15 * size) / self.scale))
        for step in (-0.25, 0.25):
            across, down = (part * size * step for part in line.direction)
            self.canvas.stamp((x + across, y + down), (chevron, palette.GREY))


def _origin(canvas: Canvas, scale: float, centre: Spot) -> Point:
    return round(canvas.width / 2 - centre[0] * scale), round(canvas.height / 2 - centre[1] * scale)
