"""Where the parts of a board go.

Discord shows a picture about 400 pixels wide on a phone and 350 high on a desktop. So a board
is 960 wide and about square at most: a landing point is then 20 pixels, and text 11 or more.
Only two rows of close-ups make it taller, as phones have the height to spare.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from renderers.boards.car_rows import ROW
from renderers.boards.closeup import BAR
from renderers.boards.landmarks import fitted, height_needed
from renderers.kit.canvas import Box
from renderers.kit.page import GAP, HEADER, INNER, WIDTH
from renderers.scene import Focus, Scene
from tracks.geometry import Point
from tracks.track import Track

_BODY = 860
_CLOSEUP = 400


@dataclass(frozen=True)
class Layout:
    overview: Box
    standings: Box | None = None
    closeups: tuple[Box, ...] = ()
    scale: int = 56  # pixels to a square in a close-up
    grid: Box | None = None  # a close-up of the start

    @property
    def bottom(self) -> int:
        boxes = filter(None, (self.overview, self.standings, self.grid, *self.closeups))
        return max(box.top + box.height for box in boxes)


def arrange(scene: Scene) -> Layout:
    """Of the layouts that suit a scene, the one that shows its track largest."""
    track, rows = scene.track, len(scene.standings)
    if len(scene.focus) > 1:
        return _open_order(track, scene.focus, rows)
    if scene.focus:
        layouts = _turn(track, rows) if rows else _own_car(track)
    elif rows:
        layouts = _result(track, rows)
    else:
        layouts = _start_points(track, [at for at, _ in scene.starts]) or [
            Layout(_overview(track, INNER, 740))
        ]
    return max(layouts, key=lambda it: fitted(track, it.overview.width, it.overview.height))


def _overview(track: Track, width: int, most: int, least: int = 200) -> Box:
    return Box(GAP, HEADER, width, min(max(height_needed(track, width, most), least), most))


def _under(box: Box) -> int:
    return box.top + box.height + GAP


def _turn(track: Track, rows: int) -> list[Layout]:
    wide = _overview(track, INNER, _BODY - _CLOSEUP - GAP)
    below = Box(GAP, _under(wide), 540, _CLOSEUP)
    listed = rows * ROW
    tall = _overview(track, 520, _BODY, 480 + GAP + listed)
    beside = Box(544, HEADER, 404, tall.height - GAP - listed)
    return [
        Layout(wide, Box(564, below.top, 384, _CLOSEUP), (below,)),
        Layout(tall, Box(544, _under(beside), 404, listed), (beside,)),
    ]


def _own_car(track: Track) -> list[Layout]:
    wide, tall = _overview(track, INNER, 380), _overview(track, 400, 780, 640)
    return [
        Layout(wide, None, (Box(GAP, _under(wide), INNER, _BODY - GAP - wide.height),), 64),
        Layout(tall, None, (Box(424, HEADER, 524, tall.height),), 64),
    ]


def _open_order(track: Track, focus: Sequence[Focus], rows: int) -> Layout:
    """The close-ups give up their surroundings, so that the picks stay large."""
    cars = len(focus)
    across = cars if cars <= 3 else math.ceil(cars / 2)
    overview = _overview(track, 600, 440 if cars <= 3 else 372, max(rows * ROW, 200))
    width = (INNER + GAP) // across - GAP
    height = BAR + (340 if cars <= 3 else 288)
    squares = 4 if any(len(it.landings) > 9 for it in focus) else 3.3  # rolls add a row
    scale = next((it for it in (80, 68) if it * squares <= min(width, height - BAR)), 56)
    closeups = tuple(
        Box(
            GAP + n % across * (width + GAP),
            _under(overview) + n // across * (height + GAP),
            width,
            height,
        )
        for n in range(cars)
    )
    standings = Box(624, HEADER, 324, overview.height)
    return Layout(overview, standings, closeups, scale)


def _start_points(track: Track, starts: list[Point]) -> list[Layout]:
    """None where the start points lie too far apart for one close-up."""
    if not starts:
        return []
    across, down = (max(axis) - min(axis) + 1 for axis in zip(*starts, strict=True))
    for scale in (56, 44, 32):
        width, height = max((across + 2) * scale, 220), BAR + (down + 2) * scale
        layouts = []
        if width <= 400 and height <= _BODY:
            left = _overview(track, INNER - GAP - width, _BODY, height)
            grid = Box(WIDTH - GAP - width, HEADER, width, left.height)
            layouts.append(Layout(left, scale=scale, grid=grid))
        if width <= INNER and height <= 400:
            top = _overview(track, INNER, _BODY - GAP - height)
            layouts.append(Layout(top, scale=scale, grid=Box(GAP, _under(top), INNER, height)))
        if layouts:
            return layouts
    return []


def _result(track: Track, rows: int) -> list[Layout]:
    listed = math.ceil(rows / 2) * ROW
    wide = _overview(track, INNER, 800 - listed)
    tall = _overview(track, 540, 800, rows * ROW)
    return [
        Layout(wide, Box(GAP, _under(wide), INNER, listed)),
        Layout(tall, Box(564, HEADER, 384, tall.height)),
    ]
