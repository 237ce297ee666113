"""The one picture that teaches the game."""

from functools import cache

from renderers import frame, shapes, symbols
from renderers.canvas import Box, Canvas
from renderers.closeup import draw_choice
from renderers.layout import GAP, HEADER, WIDTH
from renderers.palette import CAR_COLOURS, GOLD, INK, MIST, SLATE, WHITE
from renderers.scene import Fate, Focus, Landing, Trail
from renderers.text import write
from renderers.view import View
from tracks.geometry import Point, Vector, minus, plus
from tracks.track import Track, build_track

_SEAT = 1
_PANEL = (WIDTH - 3 * GAP) // 2, 420
_WORDS = 124
_STRAIGHT = build_track(["S" + "." * 28 + "F"] + ["." * 30] * 8)
_CORNER = build_track(["." * 12] * 5 + ["#" * 7 + "." * 5] * 5 + ["#" * 7 + "S...F"])


@cache
def draw_lesson() -> bytes:
    width, height = _PANEL
    canvas = Canvas.blank(WIDTH, HEADER + 2 * (height + GAP), INK)
    frame.heading(canvas, "How to race", "First over the line wins")
    lessons = (
        (
            _momentum,
            "Your car keeps going",
            "The dot button repeats your last",
            "move. It does not stop you.",
        ),
        (
            _steering,
            "Arrows change speed",
            "Each shifts your landing point",
            "by one square, no more.",
        ),
        (
            _braking,
            "Brake early",
            "You slow by only one a move.",
            "The square shows where it ends.",
        ),
        (_walls, "Keep off the walls", "Touch one and you crash.", "Round is safe, jagged is not."),
    )
    for n, (picture, title, *lines) in enumerate(lessons):
        box = Box(GAP + n % 2 * (width + GAP), HEADER + n // 2 * (height + GAP), width, height)
        panel = canvas.part(box)
        panel.fill(SLATE)
        write(panel, str(n + 1), (14, 28), 32, GOLD, bold=True)
        write(panel, title, (44, 28), 32, WHITE, bold=True)
        for row, line in enumerate(lines):
            write(panel, line, (14, 67 + 33 * row), 28, MIST)
        picture(panel.part(Box(0, _WORDS, width, height - _WORDS)))
    return canvas.png()


def _momentum(canvas: Canvas) -> None:
    view = View.close(canvas, _STRAIGHT, 56, (10, 4))
    view.trails(Trail(((4, 6), (7, 5), (10, 4)), seat=_SEAT))
    canvas.line(view.pixel((10, 4)), view.pixel((13, 3)), CAR_COLOURS[_SEAT], view.pen, 18)
    symbols.car(canvas, view.pixel((10, 4)), view.car_size, _SEAT)
    symbols.landing(canvas, view.pixel((13, 3)), 50, Fate.SAFE, (0, 0))
    symbols.tag(canvas, view.pixel((8.7, 5.4)), "last move")
    symbols.tag(canvas, view.pixel((11.2, 2.6)), "next move")


def _steering(canvas: Canvas) -> None:
    view = View.close(canvas, _STRAIGHT, 56, (11.4, 4))
    view.trails(Trail(((5, 4), (9, 4)), seat=_SEAT))
    draw_choice(view, _choice(_STRAIGHT, (9, 4), (4, 0)), ())
    symbols.tag(canvas, view.pixel((11.8, 2)), "slower")
    symbols.tag(canvas, view.pixel((14.2, 2)), "faster")
    symbols.tag(canvas, view.pixel((13, 6)), "up or down steers")


def _braking(canvas: Canvas) -> None:
    view = View.close(canvas, _CORNER, 36, (6, 3))
    view.trails(Trail(((-4, 2), (1, 2)), seat=_SEAT))
    stops = (5, 2), (8, 2), (10, 2), (11, 2)
    view.braking(Focus(_SEAT, "", (1, 2), (5, 0), (), stops))
    for point in stops[:-1]:
        canvas.stamp(shapes.disc(14), view.pixel(point), CAR_COLOURS[_SEAT])
    symbols.car(canvas, view.pixel((1, 2)), view.car_size, _SEAT)
    for x, speed in ((3, "4"), (6.5, "3"), (9, "2"), (10.5, "1")):
        symbols.tag(canvas, view.pixel((x, 1)), speed)
    symbols.tag(canvas, view.pixel((5.5, 3.3)), "from speed 5: ten squares")


def _walls(canvas: Canvas) -> None:
    view = View.close(canvas, _CORNER, 56, (9.8, 3))
    view.trails(Trail(((3, 1), (7, 2)), seat=_SEAT))
    draw_choice(view, _choice(_CORNER, (7, 2), (4, 1)), ())


def _choice(track: Track, at: Point, velocity: Vector) -> Focus:
    landings = []
    for arrow in ((x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)):
        point = plus(plus(at, velocity), arrow)
        clear = track.road.wall_met(at, minus(point, at)) is None
        landings.append(Landing(point, arrow, Fate.SAFE if clear else Fate.CRASH))
    return Focus(_SEAT, "", at, velocity, tuple(landings))
