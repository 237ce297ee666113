"""What all pictures share: their width, their heading, and the marks for a car and a place."""

from renderers.kit.canvas import Canvas, Layer
from renderers.kit.shapes import Rounded, Spot, disc
from renderers.kit.text import Lettering, measure, write
from renderers.palette import INK, MIST, PLACE_COLOURS, SILVER, WHITE, Livery, lettering
from words import Text, caption, worded

WIDTH, GAP, HEADER = 960, 12, 60
INNER = WIDTH - 2 * GAP
PLATE = 64  # the width of a place's


def heading(canvas: Canvas, title: Text, note: Text) -> None:
    room, middle = canvas.width - 2 * GAP - 8, HEADER / 2 + 1
    spare = max(room - measure(worded(title, canvas.language), 36, True) - 24, room // 2)
    at = canvas.width - GAP - 4, middle
    room -= write(canvas, note, at, 28, MIST, align="right", room=spare, height=HEADER - 4) + 20
    write(canvas, title, (GAP + 4, middle), 36, WHITE, bold=True, room=room, height=HEADER - 4)


def place_name(place: int) -> Text:
    # Translators: a place in a race or a table, on a plate that is four characters wide
    return caption("#{place}", place=place)


def place_plate(canvas: Canvas, at: Spot, place: int, size: int = 24, room: int = PLATE) -> None:
    """The first three have a plate of their metal."""
    colour = MIST
    if metal := PLACE_COLOURS.get(place):
        canvas.stamp(at, (Rounded(PLATE, size + 10, 6), metal))
        canvas, colour, room = canvas.on(metal), INK, PLATE - 4
    write(canvas, place_name(place), at, size, colour, bold=True, align="centre", room=room)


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
