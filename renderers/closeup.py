"""A close-up: one car's landing points, large enough to pick from on a phone."""

import math

from renderers import shapes, symbols
from renderers.canvas import Box, Canvas, Spot
from renderers.palette import CAR_COLOURS, SLATE, WHITE
from renderers.scene import Focus, Scene, Token
from renderers.text import write
from renderers.view import View

BAR = 44  # the height of the caption


def draw_closeup(panel: Canvas, scene: Scene, focus: Focus, scale: int) -> tuple[Spot, Spot]:
    """Returns the corners of the paper that it shows."""
    _caption(panel.part(Box(0, 0, panel.width, BAR)), focus)
    canvas = panel.part(Box(0, BAR, panel.width, panel.height - BAR))
    xs, ys = zip(*([landing.at for landing in focus.landings] or [focus.at]), strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    view = View.close(canvas, scene.track, scale, (x, y))
    if focus.checkpoint is not None:
        view.light(focus.checkpoint)
    for trail in scene.trails:
        view.trail(trail)
    for crash in scene.crashes:
        view.crash(crash)
    draw_choice(view, focus, scene.tokens)
    across, down = canvas.width / scale / 2, canvas.height / scale / 2
    return (x - across, y - down), (x + across, y + down)


def draw_choice(view: View, focus: Focus, tokens: tuple[Token, ...]) -> None:
    """The cars, the way that the focused one is heading, and its landing points."""
    canvas, colour = view.canvas, CAR_COLOURS[focus.seat]
    start = view.pixel(focus.at)
    if focus.landings:
        canvas.line(start, view.pixel(focus.landings[4].at), colour, view.pen, 3 * view.pen)
    taken = {landing.at for landing in focus.landings}
    # A car at the tip of a plan is not there yet, so it shows twice.
    cars = [*(token for token in tokens if token != Token(focus.seat, focus.at))]
    cars.append(Token(focus.seat, focus.at))
    for token in cars:
        if token.at not in taken:
            symbols.car(canvas, view.pixel(token.at), view.car_size, token.seat, token.wrecked)
    size = round(view.scale * 0.45) * 2
    for landing in focus.landings:
        symbols.landing(canvas, view.pixel(landing.at), size, landing.fate, landing.sign)
    for token in cars:
        if token.at in taken:
            x, y = view.pixel(token.at)
            corner = x + size * 0.42, y - size * 0.42
            symbols.car(canvas, corner, 26, token.seat, token.wrecked)
    if start != symbols.inside(canvas, start, 4, 4):
        _beyond_the_edge(canvas, focus.seat, start)


def _beyond_the_edge(canvas: Canvas, seat: int, car: Spot) -> None:
    """A fast car is out of the picture: a pin at the edge points back to it."""
    x, y = canvas.width / 2, canvas.height / 2
    across, down = car[0] - x, car[1] - y
    part = 1 / max(abs(across) / (x - 26), abs(down) / (y - 26))
    at = x + across * part, y + down * part
    length = math.hypot(across, down)
    towards = round(across / length, 1), round(down / length, 1)
    canvas.stamp(shapes.polygon(56, shapes.POINTER, towards), at, CAR_COLOURS[seat])
    symbols.car(canvas, at, 26, seat)


def _caption(bar: Canvas, focus: Focus) -> None:
    """Whose it is, and how fast they are going."""
    bar.fill(SLATE)
    middle, right = BAR / 2, bar.width - 10
    symbols.car(bar, (24, middle), 30, focus.seat)
    if bar.width >= 300:
        across, down = focus.velocity
        for speed, towards in ((down, (0, down)), (across, (across, 0))):
            if speed:
                at = right, middle
                right -= write(bar, str(abs(speed)), at, 28, WHITE, bold=True, align="right")
                bar.stamp(shapes.polygon(24, shapes.ARROW, towards), (right - 14, middle), WHITE)
                right -= 38
        if bar.width >= 460:
            words = "speed" if across or down else "at rest"
            right -= write(bar, words, (right, middle), 24, WHITE, align="right") + 10
    write(bar, focus.name, (48, middle), 28, WHITE, bold=True, room=right - 50)
