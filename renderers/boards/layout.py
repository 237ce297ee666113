"""Where the parts of a board go.

Discord shows a picture about 400 pixels wide on a phone and 350 high on a desktop. So a board
is 960 wide and about square at most: a landing point is then 20 pixels, and most text 10 or more.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from renderers.boards.bands import BAND
from renderers.boards.car_rows import ROW
from renderers.boards.closeup import BAR
from renderers.boards.landmarks import fitted, height_needed
from renderers.kit.canvas import Box
from renderers.kit.page import GAP, HEADER, INNER, WIDTH
from renderers.scene import Focus, Scene
from tracks.geometry import Point
from tracks.track import Track

_BODY = 860
_CLOSEUP = 352


@dataclass(frozen=True)
class Layout:
    overview: Box
    standings: Box | None = None
    closeups: tuple[Box, ...] = ()
    scale: int = 56  # pixels to a square in a close-up
    grid: Box | None = None  # a close-up of the start
    band: Box | None = None  # for the winner or a medal
    key: Box | None = None  # if it is not along the foot

    @property
    def bottom(self) -> int:
        boxes = filter(None, (self.overview, self.standings, self.grid, self.key, *self.closeups))
        return max(box.top + box.height for box in boxes)


def arrange(scene: Scene) -> Layout:
    """Of the layouts that suit a scene, the one that shows its track largest."""
    track, rows = scene.track, len(scene.standings)
    if len(scene.focus) > 1:
        return _open_order(track, scene.focus, rows)
    if scene.focus:
        layouts = _turn(track, rows) if rows else _own_car(track)
    elif rows:
        banded = scene.award or any(car.won for car in scene.standings)
        layouts = _whole_track(track, rows, Box(GAP, HEADER, INNER, BAND) if banded else None)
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
    """The route gets most of the room, as it is what a driver plans by."""
    wide, tall = _overview(track, INNER, 600), _overview(track, 520, _BODY + 72, 760)
    below = Box(GAP, _under(wide), 624, _CLOSEUP - 12)
    beside = Box(544, HEADER, 404, tall.height - GAP - _CLOSEUP)
    return [
        Layout(wide, closeups=(below,), key=Box(648, below.top, 300, below.height)),
        Layout(tall, closeups=(beside,), key=Box(544, _under(beside), 404, _CLOSEUP)),
    ]


def _open_order(track: Track, focus: Sequence[Focus], rows: int) -> Layout:
    """Two or three close-ups, which give up their surroundings so that the picks stay large."""
    overview = _overview(track, 580, 440, max(rows * ROW, 200))
    width = (INNER + GAP) // len(focus) - GAP
    squares = 4 if any(len(it.landings) > 9 for it in focus) else 3.3  # rolls add a row
    scale = 80 if 80 * squares <= width else 68
    closeups = tuple(
        Box(GAP + n * (width + GAP), _under(overview), width, BAR + 340) for n in range(len(focus))
    )
    return Layout(overview, Box(604, HEADER, 344, overview.height), closeups, scale)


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


def _whole_track(track: Track, rows: int, band: Box | None) -> list[Layout]:
    """With the list of cars and no close-up."""
    top, listed = _under(band) if band else HEADER, math.ceil(rows / 2) * ROW
    most = HEADER + _BODY - top
    wide = _overview(track, INNER, most - GAP - listed)._replace(top=top)
    tall = _overview(track, 504, most, rows * ROW)._replace(top=top)
    return [
        Layout(wide, Box(GAP, _under(wide), INNER, listed), band=band),
        Layout(tall, Box(528, top, 420, tall.height), band=band),
    ]
