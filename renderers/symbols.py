"""The marks that stand on the paper, each drawn round a spot in pixels."""

from renderers import shapes
from renderers.canvas import Canvas, Spot
from renderers.palette import (
    CAR_COLOURS,
    DANGER,
    GOLD,
    GREY,
    INK,
    MIST,
    SILVER,
    WHITE,
    lettering,
)
from renderers.scene import Fate
from renderers.shapes import disc, polygon, rounded
from renderers.text import measure, write
from tracks.geometry import STILL, Vector


def car(canvas: Canvas, at: Spot, size: int, seat: int, wrecked: bool = False) -> None:
    """A numbered dot; a wreck's is hollow."""
    colour = CAR_COLOURS[seat]
    canvas.stamp(disc(size + 4), at, WHITE)
    canvas.stamp(disc(size), at, colour)
    if wrecked:
        canvas.stamp(disc(size - 6), at, SILVER)
    figure = INK if wrecked else lettering(colour)
    write(canvas, str(seat + 1), at, size // 5 * 4, figure, bold=True, align="centre")


def landing(canvas: Canvas, at: Spot, size: int, fate: Fate, sign: Vector | str = "") -> None:
    """Safe is round, a finish square, a crash jagged, and a refused pick a faint diamond."""
    inner, colour = size // 6 * 4, INK
    if fate is Fate.SAFE:
        canvas.stamp(disc(size), at, INK)
        canvas.stamp(disc(size - 6), at, WHITE)
    elif fate is Fate.FINISH:
        canvas.stamp(rounded(size, size, 5), at, INK)
        canvas.stamp(rounded(size - 6, size - 6, 3), at, GOLD)
    elif fate is Fate.CRASH:
        canvas.stamp(polygon(size + 6, shapes.BURST), at, DANGER)
        colour = WHITE
    else:
        inner, colour = size // 4 * 2 - 2, GREY
        canvas.stamp(polygon(size, shapes.DIAMOND), at, MIST)
        canvas.stamp(polygon(size - 6, shapes.DIAMOND), at, SILVER)
    if isinstance(sign, str):
        write(canvas, sign, at, inner, colour, bold=True, align="centre")
    elif sign == STILL:
        canvas.stamp(disc(inner // 4 * 2), at, colour)
    else:
        canvas.stamp(polygon(inner, shapes.ARROW, sign), at, colour)


def crash(canvas: Canvas, at: Spot, size: int, colour: str) -> None:
    canvas.stamp(polygon(size + 8, shapes.CROSS), at, lettering(colour))
    canvas.stamp(polygon(size, shapes.CROSS), at, colour)


def stop(canvas: Canvas, at: Spot, size: int, colour: str, too_late: bool) -> None:
    """Where braking ends: a stop button, or a warning where it ends in a wall."""
    if too_late:
        canvas.stamp(polygon(size + 20, shapes.BURST), at, WHITE)
        canvas.stamp(polygon(size + 14, shapes.BURST), at, DANGER)
        write(canvas, "!", at, 24, WHITE, bold=True, align="centre")
    else:
        canvas.stamp(rounded(size + 4, size + 4, 5), at, WHITE)
        canvas.stamp(rounded(size, size, 3), at, colour)
        canvas.stamp(rounded(size - 10, size - 10, 1), at, WHITE)


def tag_width(text: str, size: int = 24) -> int:
    return max(size + 8, (measure(text, size, True) + 14) // 2 * 2)


def tag(canvas: Canvas, at: Spot, text: str, fill: str = WHITE, size: int = 24) -> None:
    """A short label on a plate, moved in if it would stick out of the canvas."""
    width, height = tag_width(text, size), size + 8
    at = inside(canvas, at, width / 2, height / 2)
    canvas.stamp(rounded(width, height, 8), at, GREY if fill == WHITE else INK)
    canvas.stamp(rounded(width - 4, height - 4, 6), at, fill)
    write(canvas, text, at, size, INK, bold=True, align="centre")


def inside(canvas: Canvas, at: Spot, across: float, down: float) -> Spot:
    """The nearest spot that is so far in from the edges."""
    return (
        min(max(at[0], across), canvas.width - across),
        min(max(at[1], down), canvas.height - down),
    )
