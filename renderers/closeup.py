"""A close-up: one car's landing points, large enough to pick from on a phone."""

import math
from collections.abc import Iterable

from renderers import shapes, symbols
from renderers.canvas import Box, Canvas, Spot
from renderers.palette import CAR_COLOURS, MIST, SLATE, WHITE
from renderers.scene import Fate, Focus, Scene, Token
from renderers.text import measure, write
from renderers.view import View
from tracks.geometry import Point

BAR = 44  # the height of the caption


def draw_closeup(panel: Canvas, scene: Scene, focus: Focus, scale: int) -> tuple[Spot, Spot]:
    """Returns the corners of the paper that it shows."""
    _caption(panel.part(Box(0, 0, panel.width, BAR)), focus)
    canvas = panel.part(Box(0, BAR, panel.width, panel.height - BAR))
    x, y = _middle([landing.at for landing in focus.landings] or [focus.at])
    across, down = canvas.width / scale / 2, canvas.height / scale / 2
    x, y = _eased(x, focus.at[0], across), _eased(y, focus.at[1], down)
    view = View.close(canvas, scene.track, scale, (x, y))
    if focus.checkpoint is not None:
        view.light(focus.checkpoint)
    view.trails(*scene.trails)
    for crash in scene.crashes:
        view.crash(crash)
    view.braking(focus, 1)
    draw_choice(view, focus, scene.tokens)
    return (x - across, y - down), (x + across, y + down)


def draw_choice(view: View, focus: Focus, tokens: tuple[Token, ...]) -> None:
    """The cars, the way that the focused one is heading, and its landing points."""
    canvas, colour = view.canvas, CAR_COLOURS[focus.seat]
    start = view.pixel(focus.at)
    if focus.landings:
        canvas.line(start, view.pixel(focus.landings[4].at), colour, view.pen, 3 * view.pen)
    cars = sorted(tokens, key=lambda token: token.seat == focus.seat)
    own = [token for token in cars if (token.seat, token.at) == (focus.seat, focus.at)]
    beyond = start != symbols.inside(canvas, start, 4, 4)
    if beyond:
        cars = [token for token in cars if token not in own]
    elif not own:
        cars.append(Token(focus.seat, focus.at))  # at the tip of a plan
    size = round(view.scale * 0.45) * 2
    for landing in focus.landings:
        symbols.landing(canvas, view.pixel(landing.at), size, landing.fate, landing.sign)
    # A car may cover a refused pick, but stands aside for one that can be made.
    offered = {landing.at for landing in focus.landings if landing.fate is not Fate.REFUSED}
    for token in cars:
        x, y = view.pixel(token.at)
        if token.at in offered:
            view.car(token, (x + size * 0.44, y - size * 0.44), 26)
        else:
            view.car(token, (x, y), view.car_size)
    if beyond:
        _beyond_the_edge(canvas, focus.seat, start)


def draw_grid(panel: Canvas, scene: Scene, scale: int) -> None:
    """The start points with their letters, and the cars that have taken one."""
    bar = panel.part(Box(0, 0, panel.width, BAR))
    bar.fill(SLATE)
    write(bar, "Start points", (12, BAR / 2), 28, WHITE, bold=True)
    canvas = panel.part(Box(0, BAR, panel.width, panel.height - BAR))
    x, y = _middle(point for point, _ in scene.starts)
    ahead = scene.track.line.direction if scene.track.line else (0, 0)
    view = View.close(canvas, scene.track, scale, (x + ahead[0] / 2, y + ahead[1] / 2))
    for point, letter in scene.starts:
        symbols.landing(canvas, view.pixel(point), round(scale * 0.45) * 2, Fate.SAFE, letter)
    for token in scene.tokens:
        view.car(token, view.pixel(token.at), round(scale * 0.45) * 2)


def _eased(middle: float, car: int, reach: float) -> float:
    """The view gives a little, on one axis, where its edge would cut through the car."""
    over = abs(car - middle) + 0.45 - reach
    return middle + math.copysign(over, car - middle) if 0 < over < 0.5 else middle


def _middle(points: Iterable[Point]) -> Spot:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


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
            right -= write(bar, words, (right, middle), 24, MIST, align="right") + 10
    moment = focus.moment if bar.width >= 400 else ""
    room = right - 58 - measure(moment, 28)
    left = 56 + write(bar, focus.name, (48, middle), 28, WHITE, bold=True, room=room)
    write(bar, moment, (left, middle), 28, WHITE)
