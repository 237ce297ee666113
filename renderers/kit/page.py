"""What all pictures share: their width, their heading, and the dot that stands for a car."""

from renderers.kit.canvas import Canvas, Layer
from renderers.kit.shapes import Spot, disc
from renderers.kit.text import Lettering, measure, write
from renderers.palette import INK, MIST, SILVER, WHITE, Livery, lettering
from words import Text, worded

WIDTH, GAP, HEADER = 960, 12, 60
INNER = WIDTH - 2 * GAP


def heading(canvas: Canvas, title: Text, note: Text) -> None:
    room, middle = canvas.width - 2 * GAP - 8, HEADER / 2 + 1
    spare = max(room - measure(worded(title, canvas.language), 36, True) - 24, room * 3 // 5)
    room -= write(
        canvas, note, (canvas.width - GAP - 4, middle), 28, MIST, align="right", room=spare
    )
    write(canvas, title, (GAP + 4, middle), 36, WHITE, bold=True, room=room - 20)


def badge(
    canvas: Canvas, at: Spot, size: int, livery: Livery, wrecked: bool = False, ghost: bool = False
) -> None:
    """A numbered dot. A wreck's is hollow, and a ghost's pale."""
    digits = str(livery.number)
    number = Lettering(digits, size // 5 * 4 if len(digits) == 1 else size * 4 // (3 * len(digits)))
    if ghost:
        body: list[Layer] = [(disc(size), livery.ghost_colour), (number, INK)]
    elif wrecked:
        body = [(disc(size), livery.colour), (disc(size - 6), SILVER), (number, INK)]
    else:
        body = [(disc(size), livery.colour), (number, lettering(livery.colour))]
    canvas.stamp(at, (disc(size + 4), WHITE), *body)
