"""The board: a scene in, a PNG out."""

import math
from collections.abc import Collection

from renderers import palette
from renderers.boards.bands import draw_award, draw_winners
from renderers.boards.car_rows import draw_car_rows
from renderers.boards.closeup import draw_closeup, draw_grid
from renderers.boards.key import draw_key, key_height, meanings
from renderers.boards.layout import arrange
from renderers.boards.view import View
from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, INNER, WIDTH, heading
from renderers.kit.shapes import Spot, disc
from renderers.palette import INK
from renderers.scene import Focus, Scene
from words import ENGLISH, Language


def draw(scene: Scene, language: Language = ENGLISH) -> bytes:
    """Safe to call from several threads at once."""
    layout = arrange(scene)
    height = layout.bottom + GAP
    key = layout.key or Box(GAP, height - 4, INNER, key_height(scene, INNER, language))
    canvas = Canvas.blank(WIDTH, max(height, key.top + key.height + 4), INK, language)
    heading(canvas, scene.title, scene.note)
    if layout.band and scene.award:
        draw_award(canvas.part(layout.band), scene.award)
    elif layout.band:
        winners = [car for car in scene.standings if car.won]
        draw_winners(canvas.part(layout.band), winners, scene.liveries)
    if layout.standings:
        draw_car_rows(canvas.part(layout.standings), scene.standings, scene.liveries)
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
    draw_key(canvas.part(key), meanings(scene, hidden_stops))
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
    winners = [car.seat for car in scene.standings if car.won]
    view.trails(*sorted(scene.trails, key=lambda trail: trail.seat in winners))
    view.signposts(lit, start=not scene.tokens)
    for crash in scene.crashes:
        view.crash(crash)
    for focus in scene.focus:
        if focus.seat not in hidden_stops:
            view.braking(focus)
    foremost = winners or [focus.seat for focus in scene.focus]
    view.cars(scene.tokens, foremost if len(foremost) == 1 else ())
    view.labels(scene.remarks)


def _outline(view: View, near: Spot, far: Spot) -> None:
    """The part of the paper that the close-up shows."""
    (left, top), (right, bottom) = view.pixel(near), view.pixel(far)
    for x in left, right:
        view.canvas.part(Box(x - 1, top - 1, 2, bottom - top + 2)).fill(palette.GREY)
    for y in top, bottom:
        view.canvas.part(Box(left - 1, y - 1, right - left + 2, 2)).fill(palette.GREY)
