"""The one picture that teaches the game."""

from functools import cache

from renderers.boards import symbols
from renderers.boards.closeup import draw_choice
from renderers.boards.view import View
from renderers.kit.canvas import Box, Canvas
from renderers.kit.page import GAP, HEADER, WIDTH, heading
from renderers.kit.shapes import disc
from renderers.kit.text import height_of, write
from renderers.palette import GOLD, INK, MIST, SLATE, WHITE
from renderers.scene import Fate, Focus, Landing, Token, Trail
from tracks.geometry import Point, Vector, plus
from tracks.track import Track, build_track
from words import ENGLISH, Language, caption, worded

_SEAT = 1
_ARROWS = tuple((x, y) for y in (-1, 0, 1) for x in (-1, 0, 1))
_PANEL, _TITLE, _PAPER = (WIDTH - 3 * GAP) // 2, 50, 296
_STRAIGHT = build_track(["S" + "." * 28 + "F"] + ["." * 30] * 8)
_CORNER = build_track(["." * 12] * 5 + ["#" * 7 + "." * 5] * 5 + ["#" * 7 + "S...F"])


@cache
def draw_lesson(language: Language = ENGLISH) -> bytes:
    lessons = (
        (
            _momentum,
            caption("Your car keeps going"),
            caption("The dot button repeats your last move. It does not stop you."),
        ),
        (
            _steering,
            caption("Arrows change speed"),
            caption("Each moves your landing point by one square, no more."),
        ),
        (
            _braking,
            caption("Brake early"),
            caption("Your speed can drop by only one each move."),
        ),
        (
            _walls,
            caption("Keep off the walls"),
            caption("A circle is safe. Spikes crash. A triangle crashes next move."),
        ),
    )
    room = _PANEL - 28
    words = max(height_of(worded(it, language), 28, False, room) for _, _, it in lessons)
    height = _TITLE + words + 8 + _PAPER
    canvas = Canvas.blank(WIDTH, HEADER + 2 * (height + GAP), INK, language)
    heading(canvas, caption("How to race"), caption("Fewest moves wins"))
    for n, (picture, title, text) in enumerate(lessons):
        box = Box(GAP + n % 2 * (_PANEL + GAP), HEADER + n // 2 * (height + GAP), _PANEL, height)
        panel = canvas.part(box)
        panel.fill(SLATE)
        write(panel, str(n + 1), (14, 28), 32, GOLD, bold=True)
        write(panel, title, (44, 28), 32, WHITE, bold=True, room=room - 30)
        own = height_of(worded(text, language), 28, False, room)
        write(panel, text, (14, _TITLE + own / 2), 28, MIST, room=room, height=own)
        picture(panel.part(Box(0, height - _PAPER, _PANEL, _PAPER)))
    return canvas.png()


def _momentum(canvas: Canvas) -> None:
    view = View.close(canvas, _STRAIGHT, 56, (10, 4))
    view.trails(Trail(((4, 6), (7, 5), (10, 4)), seat=_SEAT))
    view.canvas.line(view.pixel((10, 4)), view.pixel((13, 3)), view.colour(_SEAT), view.pen, 18)
    view.cars([Token(_SEAT, (10, 4))])
    symbols.landing(view.canvas, view.pixel((13, 3)), 50, Fate.SAFE, (0, 0))
    symbols.tag(view.canvas, view.pixel((7.9, 5.5)), caption("last move"), lean=1)
    symbols.tag(view.canvas, view.pixel((12, 2.5)), caption("next move"), room=340, lean=-1)


def _steering(canvas: Canvas) -> None:
    view = View.close(canvas, _STRAIGHT, 56, (12.2, 4))
    view.trails(Trail(((5, 4), (9, 4)), seat=_SEAT))
    draw_choice(view, _choice(_STRAIGHT, (9, 4), (4, 0)), ())
    symbols.tag(view.canvas, view.pixel((12.5, 2)), caption("slower"), room=250, lean=-1)
    symbols.tag(view.canvas, view.pixel((13.5, 2)), caption("faster"), room=170, lean=1)
    symbols.tag(view.canvas, view.pixel((13, 6)), caption("up or down steers"))


def _braking(canvas: Canvas) -> None:
    view = View.close(canvas, _CORNER, 36, (6, 3))
    view.trails(Trail(((-4, 2), (1, 2)), seat=_SEAT))
    stops = (5, 2), (8, 2), (10, 2), (11, 2)
    view.braking(Focus(_SEAT, "", (1, 2), (5, 0), (), stops))
    for point in stops[:-1]:
        view.canvas.stamp(view.pixel(point), (disc(14), view.colour(_SEAT)))
    view.cars([Token(_SEAT, (1, 2))])
    for x, speed in ((3, "4"), (6.5, "3"), (9, "2"), (10.5, "1")):
        symbols.tag(view.canvas, view.pixel((x, 1)), speed)
    symbols.tag(
        view.canvas, view.pixel((6, 3.4)), caption("10 squares to stop from speed 5"), room=450
    )


def _walls(canvas: Canvas) -> None:
    view = View.close(canvas, _CORNER, 56, (9.8, 3))
    view.trails(Trail(((7, 1), (9, 2)), seat=_SEAT))
    draw_choice(view, _choice(_CORNER, (9, 2), (2, 1)), ())


def _choice(track: Track, at: Point, velocity: Vector) -> Focus:
    landings = []
    for arrow in _ARROWS:
        move = plus(velocity, arrow)
        point = plus(at, move)
        if track.road.wall_met(at, move) is not None:
            fate = Fate.CRASH
        elif all(track.road.wall_met(point, plus(move, it)) is not None for it in _ARROWS):
            fate = Fate.DOOMED
        else:
            fate = Fate.SAFE
        landings.append(Landing(point, arrow, fate))
    return Focus(_SEAT, "", at, velocity, tuple(landings))
