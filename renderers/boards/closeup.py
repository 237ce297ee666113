"""A close-up: one car's landing points, large enough to pick from on a phone."""

import math
from collections.abc import Iterable, Sequence

from renderers.boards import symbols
from renderers.boards.view import View
from renderers.kit import shapes
from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import badge
from renderers.kit.shapes import Polygon, Spot
from renderers.kit.text import measure, write
from renderers.palette import GOLD, MIST, SLATE, WHITE, Livery
from renderers.scene import Fate, Focus, Landing, Scene, Token
from tracks.geometry import STILL, Point
from words import caption, worded

BAR = 44  # the height of the caption
_CORNERS = (1, -1), (-1, -1), (1, 1), (-1, 1)


def draw_closeup(panel: Canvas, scene: Scene, focus: Focus, scale: int) -> tuple[Spot, Spot]:
    """Returns the corners of the paper that it shows."""
    _title(panel.part(Box(0, 0, panel.width, BAR)), focus, scene.liveries[focus.seat])
    canvas = panel.part(Box(0, BAR, panel.width, panel.height - BAR))
    across, down = canvas.width / scale / 2, canvas.height / scale / 2
    shown: list[Spot] = [landing.at for landing in focus.landings]
    xs, ys = zip(*shown or [focus.at], strict=True)
    x, y = _centre(xs, focus.at[0], across), _centre(ys, focus.at[1], down)
    view = View.close(canvas, scene.track, scale, (x, y), scene.liveries)
    if scene.target:
        view.target(scene.target)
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
    canvas, start = view.canvas, view.pixel(focus.at)
    if focus.landings:
        end = view.pixel(focus.landings[4].at)
        canvas.line(start, end, view.colour(focus.seat), view.pen, 3 * view.pen)
    cars = sorted(tokens, key=lambda token: (token.seat == focus.seat, not token.ghost))
    own = [token for token in cars if (token.seat, token.at) == (focus.seat, focus.at)]
    beyond = start != symbols.inside(canvas, start, 4, 4)
    if beyond:
        cars = [token for token in cars if token not in own]
    elif not own:
        cars.append(Token(focus.seat, focus.at))  # at the tip of a plan
    points = {landing.at for landing in focus.landings}
    for token in cars:
        if token.at not in points:
            view.car(token, view.pixel(token.at), view.car_size)
    if beyond:
        _beyond_the_edge(view, focus, start)
    for landing in focus.landings:
        size = round(view.scale * 0.45) * 2
        symbols.landing(canvas, view.pixel(landing.at), size, landing.fate, landing.sign)
    in_the_way = [token for token in reversed(cars) if token.at in points]
    if any(it.at == focus.at and _may_be_covered(it) for it in focus.landings):
        view.car(in_the_way.pop(0), start, view.car_size)
    _stand_aside(view, in_the_way)


def _may_be_covered(landing: Landing) -> bool:
    """By the car that stands on it: a pick that is not allowed, or the dot for staying put."""
    return landing.fate is Fate.REFUSED or (landing.fate, landing.sign) == (Fate.SAFE, STILL)


def _stand_aside(view: View, tokens: Iterable[Token]) -> None:
    """A car on a landing point stands in a corner of its square and points in, clear of the arrow.

    One that finds all four corners taken shows only on the whole track.
    """
    taken = set()
    for token in tokens:
        x, y = token.at
        for across, down in _CORNERS:
            corner = x + across / 2, y + down / 2
            if corner not in taken:
                taken.add(corner)
                at, livery = view.pixel(corner), view.liveries[token.seat]
                pointer = Polygon(44, shapes.POINTER, (-across, -down))
                view.canvas.stamp(
                    at, (pointer, livery.ghost_colour if token.ghost else livery.colour)
                )
                badge(view.canvas, at, 26, livery, token.wrecked, token.ghost)
                break


def draw_grid(panel: Canvas, scene: Scene, scale: int) -> None:
    """The start points with their letters, and the cars that have taken one."""
    bar = panel.part(Box(0, 0, panel.width, BAR))
    bar.fill(SLATE)
    write(bar, caption("Start points"), (12, BAR / 2), 28, WHITE, bold=True, room=bar.width - 20)
    canvas = panel.part(Box(0, BAR, panel.width, panel.height - BAR))
    x, y = _middle(point for point, _ in scene.starts)
    ahead = scene.track.line.direction if scene.track.line else (0, 0)
    centre = x + ahead[0] / 2, y + ahead[1] / 2
    view = View.close(canvas, scene.track, scale, centre, scene.liveries)
    for point, letter in scene.starts:
        symbols.landing(canvas, view.pixel(point), round(scale * 0.45) * 2, Fate.SAFE, letter)
    for token in scene.tokens:
        view.car(token, view.pixel(token.at), round(scale * 0.45) * 2)


def _centre(landings: Sequence[float], car: float, reach: float) -> float:
    """On one axis. The view gives a little where its edge would cut through the car."""
    middle = (min(landings) + max(landings)) / 2
    spare = reach - (max(landings) - middle + 0.5)
    over = abs(car - middle) + 0.45 - reach
    return middle + math.copysign(over, car - middle) if 0 < over < min(spare, 0.5) else middle


def _middle(points: Iterable[Point]) -> Spot:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _beyond_the_edge(view: View, focus: Focus, car: Spot) -> None:
    """A fast car is out of the picture: a pin at the edge points back to it, if it has room."""
    canvas, livery = view.canvas, view.liveries[focus.seat]
    x, y = canvas.width / 2, canvas.height / 2
    across, down = car[0] - x, car[1] - y
    part = 1 / max(abs(across) / (x - 26), abs(down) / (y - 26))
    at = x + across * part, y + down * part
    if any(math.dist(at, view.pixel(it.at)) < view.scale / 2 + 12 for it in focus.landings):
        return
    length = math.hypot(across, down)
    towards = round(across / length, 1), round(down / length, 1)
    canvas.stamp(at, (Polygon(56, shapes.POINTER, towards), livery.colour))
    badge(canvas, at, 26, livery)


def _title(bar: Canvas, focus: Focus, livery: Livery) -> None:
    """Whose it is, and how fast they are going."""
    bar.fill(SLATE)
    middle, right = BAR / 2, bar.width - 10
    badge(bar, (24, middle), 30, livery)
    across, down = focus.velocity
    for speed, towards in ((down, (0, down)), (across, (across, 0))):
        if speed:
            at = right, middle
            right -= write(bar, str(abs(speed)), at, 28, WHITE, bold=True, align="right")
            bar.stamp((right - 14, middle), (Polygon(24, shapes.ARROW, towards), WHITE))
            right -= 38
    if bar.width >= 460:
        words = caption("speed") if across or down else caption("at rest")
        right -= write(bar, words, (right, middle), 24, MIST, align="right", room=140) + 10
    room = right - 62
    moment = min(measure(worded(focus.moment, bar.language), 24), room * 2 // 3)
    left = 60 + write(bar, focus.name, (48, middle), 28, WHITE, bold=True, room=room - moment)
    write(bar, focus.moment, (left, middle), 24, GOLD, room=right - left)
