"""The marks that stand on the paper, each drawn round a spot in pixels."""

from renderers.kit import shapes
from renderers.kit.canvas import Canvas, Layer
from renderers.kit.shapes import Polygon, Rounded, Shape, Spot, disc
from renderers.kit.text import Lettering, fitted
from renderers.palette import DANGER, GOLD, GREY, INK, MIST, SILVER, WARNING, WHITE, lettering
from renderers.scene import Fate
from tracks.geometry import STILL, Vector
from words import Text, worded


def landing(canvas: Canvas, at: Spot, size: int, fate: Fate, sign: Vector | str = "") -> None:
    """Each fate has an outline of its own, so that none is told by colour alone."""
    inner, colour = size // 6 * 4, INK
    plate: list[Layer]
    match fate:
        case Fate.SAFE:
            plate = [(disc(size), INK), (disc(size - 6), WHITE)]
        case Fate.FINISH:
            plate = [(Rounded(size, size, 5), INK), (Rounded(size - 6, size - 6, 3), GOLD)]
        case Fate.DOOMED:
            inner, side = size // 7 * 4, size // 10 * 12
            plate = [
                (Polygon(side, shapes.TRIANGLE), DANGER),
                (Polygon(side - 10, shapes.TRIANGLE), WARNING),
            ]
        case Fate.CRASH:
            plate, colour = [(Polygon(size + 6, shapes.BURST), DANGER)], WHITE
        case Fate.REFUSED:
            inner, colour = size // 4 * 2 - 2, GREY
            plate = [
                (Polygon(size, shapes.DIAMOND), MIST),
                (Polygon(size - 6, shapes.DIAMOND), SILVER),
            ]
    canvas.stamp(at, *plate, (_sign(sign, inner), colour))


def _sign(sign: Vector | str, size: int) -> Shape:
    if isinstance(sign, str):
        return Lettering(sign, size)
    return disc(size // 4 * 2) if sign == STILL else Polygon(size, shapes.ARROW, sign)


def crash(canvas: Canvas, at: Spot, size: int, colour: str) -> None:
    rim = Polygon(size + 8, shapes.CROSS), lettering(colour)
    canvas.stamp(at, rim, (Polygon(size, shapes.CROSS), colour))


def stop(canvas: Canvas, at: Spot, size: int, colour: str, too_late: bool) -> None:
    """Where braking ends: a stop button, or a warning where it ends in a wall."""
    if too_late:
        canvas.stamp(
            at,
            (Polygon(size + 20, shapes.BURST), WHITE),
            (Polygon(size + 14, shapes.BURST), DANGER),
            (Lettering("!", 24), WHITE),
        )
    else:
        canvas.stamp(
            at,
            (Rounded(size + 4, size + 4, 5), WHITE),
            (Rounded(size, size, 3), colour),
            (Rounded(size - 10, size - 10, 1), WHITE),
        )


def tag(
    canvas: Canvas,
    at: Spot,
    text: Text,
    fill: str = WHITE,
    size: int = 24,
    *,
    room: int = 400,
    lean: float = 0,
) -> None:
    """A short label on a plate, moved in if it would stick out of the canvas.

    Its middle is at `at`. With a `lean` of 1 it grows only to the right, and with -1 to the left.
    """
    [words] = fitted(worded(text, canvas.language), size, True, min(room, canvas.width) - 14)
    width, height = max(size + 8, (words.width + 14) // 2 * 2), size + 8
    canvas.stamp(
        inside(canvas, (at[0] + lean * (width - height) / 2, at[1]), width / 2, height / 2),
        (Rounded(width, height, 8), GREY if fill == WHITE else INK),
        (Rounded(width - 4, height - 4, 6), fill),
        (words, INK),
    )


def inside(canvas: Canvas, at: Spot, across: float, down: float) -> Spot:
    """The nearest spot that is so far in from the edges."""
    return (
        min(max(at[0], across), canvas.width - across),
        min(max(at[1], down), canvas.height - down),
    )
