"""The board: a scene in, a PNG out."""

from renderers import palette
from renderers.boards.closeup import draw_closeup, draw_grid
from renderers.boards.key import KEY, draw_key, meanings
from renderers.boards.layout import arrange
from renderers.boards.listing import draw_listings
from renderers.boards.view import View
from renderers.kit import shapes
from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, INNER, WIDTH, heading
from renderers.kit.shapes import Polygon, Spot, disc
from renderers.kit.text import measure, write
from renderers.palette import INK, SLATE
from renderers.scene import Award, Scene

_AWARD = 104  # the height of its band


def draw(scene: Scene) -> bytes:
    """Safe to call from several threads at once."""
    layout, key = arrange(scene), meanings(scene)
    foot = layout.bottom + GAP
    height = foot + (_AWARD + GAP if scene.award else 0) + (KEY if key else 0)
    canvas = Canvas.blank(WIDTH, height, INK)
    heading(canvas, scene.title, scene.note)
    draw_key(canvas, key)
    if scene.award:
        _award(canvas.part(Box(GAP, foot, INNER, _AWARD)), scene.award)
    if layout.standings:
        due = [focus.seat for focus in scene.focus]
        draw_listings(canvas.part(layout.standings), scene.standings, scene.liveries, due)
    windows = [
        draw_closeup(canvas.part(box), scene, focus, layout.scale)
        for box, focus in zip(layout.closeups, scene.focus, strict=True)
    ]
    view = View.whole(canvas.part(layout.overview), scene.track, scene.liveries)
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
        canvas.stamp(view.pixel(point), (disc(max(round(view.scale), 22)), palette.WARNING))
    if scene.target:
        view.target(scene.target)
        view.name_target(scene.target)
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
    for x in left, right:
        view.canvas.part(Box(x - 1, top - 1, 2, bottom - top + 2)).fill(palette.GREY)
    for y in top, bottom:
        view.canvas.part(Box(left - 1, y - 1, right - left + 2, 2)).fill(palette.GREY)


def _award(band: Canvas, award: Award) -> None:
    band.fill(SLATE)
    colour, middle, room = award.colour, band.height / 2, band.width - 140
    left = (band.width - min(measure(award.words, 48, True), room) - 104) / 2
    rings = (disc(84), colour), (disc(72), INK), (disc(68), colour)
    band.stamp((left + 42, middle), *rings, (Polygon(56, shapes.STAR), INK))
    write(band, award.words, (left + 104, middle), 48, colour, bold=True, room=room)
