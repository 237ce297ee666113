"""The board: a scene in, a PNG out."""

import math
from collections.abc import Collection

from renderers import palette
from renderers.boards.car_rows import draw_car_rows
from renderers.boards.closeup import draw_closeup, draw_grid
from renderers.boards.key import KEY, draw_key, meanings
from renderers.boards.layout import arrange
from renderers.boards.view import View
from renderers.kit import shapes
from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, INNER, WIDTH, heading
from renderers.kit.shapes import Polygon, Spot, disc
from renderers.kit.text import measure, write
from renderers.palette import INK, SLATE
from renderers.scene import Award, Focus, Scene
from words import ENGLISH, Language, worded

_AWARD = 104  # the height of its band


def draw(scene: Scene, language: Language = ENGLISH) -> bytes:
    """Safe to call from several threads at once."""
    layout = arrange(scene)
    foot = layout.bottom + GAP
    height = foot + (_AWARD + GAP if scene.award else 0) + (KEY if meanings(scene) else 0)
    canvas = Canvas.blank(WIDTH, height, INK, language)
    heading(canvas, scene.title, scene.note)
    if scene.award:
        _award(canvas.part(Box(GAP, foot, INNER, _AWARD)), scene.award)
    if layout.standings:
        due = [focus.seat for focus in scene.focus]
        draw_car_rows(canvas.part(layout.standings), scene.standings, scene.liveries, due)
    windows = [
        draw_closeup(canvas.part(box), scene, focus, layout.scale)
        for box, focus in zip(layout.closeups, scene.focus, strict=True)
    ]
    view = View.whole(canvas.part(layout.overview), scene.track, scene.liveries)
    if len(windows) == 1:
        _outline(view, *windows[0])
    hidden_stops = [
        focus.seat
        for focus, window in zip(scene.focus, windows, strict=True)
        if _stop_is_hidden(focus, scene, view, window)
    ]
    draw_key(canvas, meanings(scene, hidden_stops))
    _overview(view, scene, hidden_stops)
    if layout.grid:
        draw_grid(canvas.part(layout.grid), scene, layout.scale)
    else:
        view.labels(scene.starts)
    return canvas.png()


def _stop_is_hidden(focus: Focus, scene: Scene, whole: View, window: tuple[Spot, Spot]) -> bool:
    """Whether the mark where braking ends shows neither on the whole track nor in the close-up."""
    if not focus.braking or focus.brakes_too_late:  # that warning is larger than a car
        return False
    x, y = stop = focus.braking[-1]
    (left, top), (right, bottom) = window
    covers = [it.at for it in focus.landings] + [it.at for it in scene.tokens]
    if left < x < right and top < y < bottom and stop not in covers:
        return False
    clear = whole.car_size * 0.75  # from a car's middle, for most of the mark to show
    return any(math.dist(stop, it.at) * whole.scale < clear for it in scene.tokens)


def _overview(view: View, scene: Scene, hidden_stops: Collection[int]) -> None:
    canvas = view.canvas
    lit = {focus.checkpoint for focus in scene.focus if focus.checkpoint is not None}
    for checkpoint in lit:
        view.light(checkpoint)
    for point in scene.narrow:
        canvas.stamp(view.pixel(point), (disc(max(round(view.scale), 22)), palette.WARNING))
    if scene.target:
        view.target(scene.target)
        view.name_target(scene.target)
    view.trails(*scene.trails)
    view.signposts(lit, start=not scene.tokens)
    for crash in scene.crashes:
        view.crash(crash)
    for focus in scene.focus:
        if focus.seat not in hidden_stops:
            view.braking(focus)
    view.cars(scene.tokens, [focus.seat for focus in scene.focus if len(scene.focus) == 1])
    view.labels(scene.remarks)


def _outline(view: View, near: Spot, far: Spot) -> None:
    """The part of the paper that the close-up shows."""
    (left, top), (right, bottom) = view.pixel(near), view.pixel(far)
    for x in left, right:
        view.canvas.part(Box(x - 1, top - 1, 2, bottom - top + 2)).fill(palette.GREY)
    for y in top, bottom:
        view.canvas.part(Box(left - 1, y - 1, right - left + 2, 2)).fill(palette.GREY)


def _award(band: Canvas, award: Award) -> None:
    band.fill(SLATE)
    colour, middle, room = award.colour, band.height / 2, band.width - 140
    left = (band.width - min(measure(worded(award.words, band.language), 48, True), room) - 104) / 2
    rings = (disc(84), colour), (disc(72), INK), (disc(68), colour)
    band.stamp((left + 42, middle), *rings, (Polygon(56, shapes.STAR), INK))
    write(band, award.words, (left + 104, middle), 48, colour, bold=True, room=room)
