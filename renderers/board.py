"""The board: a scene in, a PNG out."""

from itertools import pairwise

from renderers import frame, palette, shapes
from renderers.canvas import Canvas, Spot
from renderers.closeup import draw_closeup, draw_grid
from renderers.layout import GAP, WIDTH, arrange
from renderers.palette import INK
from renderers.scene import Scene
from renderers.view import View


def draw(scene: Scene) -> bytes:
    """Safe to call from several threads at once."""
    layout, entries = arrange(scene), frame.key_entries(scene)
    canvas = Canvas.blank(WIDTH, layout.bottom + GAP + frame.KEY * bool(entries), INK)
    frame.heading(canvas, scene.title, scene.note)
    frame.key(canvas, entries)
    if layout.standings:
        due = [focus.seat for focus in scene.focus]
        frame.running_order(canvas.part(layout.standings), scene.standings, due)
    windows = [
        draw_closeup(canvas.part(box), scene, focus, layout.scale)
        for box, focus in zip(layout.closeups, scene.focus, strict=True)
    ]
    view = View.whole(canvas.part(layout.overview), scene.track)
    if len(windows) == 1:
        _outline(view, *windows[0])
    _overview(view, scene)
    if layout.grid:
        draw_grid(canvas.part(layout.grid), scene, layout.scale)
    else:
        view.labels(scene.starts)
    return canvas.png()


def _overview(view: View, scene: Scene) -> None:
    canvas = view.canvas
    lit = {focus.checkpoint for focus in scene.focus if focus.checkpoint is not None}
    for checkpoint in lit:
        view.light(checkpoint)
    for point in scene.narrow:
        canvas.stamp(shapes.disc(max(round(view.scale), 22)), view.pixel(point), palette.WARNING)
    view.trails(*scene.trails)
    view.signposts(lit, start=not scene.tokens)
    for crash in scene.crashes:
        view.crash(crash)
    for focus in scene.focus:
        view.braking(focus)
    view.cars(scene.tokens, [focus.seat for focus in scene.focus if len(scene.focus) == 1])
    view.labels(scene.remarks)


def _outline(view: View, near: Spot, far: Spot) -> None:
    """The part of the paper that the close-up shows."""
    (left, top), (right, bottom) = view.pixel(near), view.pixel(far)
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    for start, end in pairwise(corners):
        view.canvas.line(start, end, palette.GREY, 2)
