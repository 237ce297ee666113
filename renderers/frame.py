"""What stands round the paper: the heading, the running order and the key."""

import math
from collections.abc import Callable, Collection, Sequence

from renderers import palette, shapes, symbols
from renderers.canvas import Box, Canvas, Spot
from renderers.layout import GAP, HEADER, ROW
from renderers.palette import CAR_COLOURS, INK, MIST, SLATE, WHITE
from renderers.scene import Fate, Scene, Standing, Stroke
from renderers.text import measure, write

KEY = 44  # the height of the key
MEDALS = {1: palette.GOLD, 2: palette.SILVER, 3: palette.BRONZE}
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}

Entry = tuple[str, Callable[[Canvas, Spot], None]]


def heading(canvas: Canvas, title: str, note: str) -> None:
    room, middle = canvas.width - 2 * GAP - 8, HEADER / 2 + 1
    spare = max(room - measure(title, 36, True) - 24, room // 2)
    room -= write(
        canvas, note, (canvas.width - GAP - 4, middle), 28, MIST, align="right", room=spare
    )
    write(canvas, title, (GAP + 4, middle), 36, WHITE, bold=True, room=room - 20)


def running_order(canvas: Canvas, standings: Sequence[Standing], due: Collection[int] = ()) -> None:
    if due and canvas.height >= (len(standings) + 1) * ROW:
        write(canvas, "Running order", (8, ROW / 2), 24, MIST, bold=True)
        write(canvas, "squares", (canvas.width - 8, ROW / 2), 24, MIST, align="right")
        canvas = canvas.part(Box(0, ROW, canvas.width, canvas.height))
    columns = 1 if canvas.height >= len(standings) * ROW else 2
    rows = math.ceil(len(standings) / columns)
    width, height = (canvas.width + GAP) // columns - GAP, min(canvas.height // rows, 56)
    for n, standing in enumerate(standings):
        row = canvas.part(Box(n // rows * (width + GAP), n % rows * height, width, height - 2))
        left, middle, lit = 24, row.height / 2, standing.seat in due
        if lit:
            row.fill(SLATE)
        if standing.place:
            medal = MEDALS.get(standing.place)
            row.stamp(shapes.rounded(56, 34, 6), (28, middle), medal or SLATE)
            place = f"{standing.place}{_ENDINGS.get(standing.place, 'th')}"
            write(row, place, (28, middle), 24, INK if medal else WHITE, bold=True, align="centre")
            left += 58
        symbols.car(row, (left, middle), 30, standing.seat)
        detail = write(row, standing.detail, (width - 8, middle), 24, MIST, align="right")
        room = width - left - detail - 42
        write(row, standing.name, (left + 24, middle), 28, WHITE, bold=lit, room=room)


def key_entries(scene: Scene) -> list[Entry]:
    """The marks in a scene that need a word, the most pressing first."""
    entries: list[Entry] = []
    fates = {landing.fate for focus in scene.focus for landing in focus.landings}
    words = {
        Fate.SAFE: "safe",
        Fate.FINISH: "finish",
        Fate.CRASH: "crash",
        Fate.REFUSED: "not allowed",
    }
    entries += [(words[fate], _landing(fate)) for fate in Fate if fate in fates]
    for late in sorted({focus.brakes_too_late for focus in scene.focus if focus.braking})[::-1]:
        colour = CAR_COLOURS[scene.focus[0].seat] if len(scene.focus) == 1 else palette.GREY
        entries.append(("too fast to stop" if late else "braking ends", _stop(colour, late)))
    strokes = {trail.stroke: trail.seat for trail in scene.trails}
    if Stroke.PLANNED in strokes:
        entries.append(("plan", _line(CAR_COLOURS[strokes[Stroke.PLANNED]], 12)))
    if Stroke.BEST in strokes:
        entries.append(("best line", _line(INK, 12)))
        if Stroke.DRIVEN in strokes:
            entries.append(("your line", _line(CAR_COLOURS[strokes[Stroke.DRIVEN]], 0)))
    if scene.narrow:
        entries.append(("narrow", _swatch(palette.WARNING)))
    if any(focus.checkpoint is not None for focus in scene.focus):
        entries.append(("next checkpoint", _swatch(palette.NEXT)))
    elif scene.track.checkpoints:
        entries.append(("checkpoint", _swatch(palette.GATE)))
    if scene.track.has_oil:
        entries.append(("oil", _swatch(palette.OIL, shapes.WAVE, palette.OIL_SHEEN)))
    if scene.track.has_hill:
        entries.append(("uphill", _swatch(palette.HILL, shapes.CHEVRON, palette.HILL_INK)))
    return entries


def key(canvas: Canvas, entries: Sequence[Entry]) -> None:
    """As many entries as fit along the foot of a picture."""
    left, middle = GAP + 4, canvas.height - KEY / 2 - 4
    for words, symbol in entries:
        if left + 40 + measure(words, 24) > canvas.width - GAP:
            break
        symbol(canvas, (left + 15, middle))
        left += 40 + write(canvas, words, (left + 40, middle), 24, MIST) + 20


def _landing(fate: Fate) -> Callable[[Canvas, Spot], None]:
    return lambda canvas, at: symbols.landing(canvas, at, 32, fate)


def _stop(colour: str, too_late: bool) -> Callable[[Canvas, Spot], None]:
    return lambda canvas, at: symbols.stop(canvas, at, 20, colour, too_late)


def _swatch(
    fill: str, motif: tuple[Spot, ...] = (), colour: str = INK
) -> Callable[[Canvas, Spot], None]:
    def symbol(canvas: Canvas, at: Spot) -> None:
        canvas.stamp(shapes.rounded(30, 28, 4), at, fill)
        if motif:
            canvas.stamp(shapes.polygon(20, motif), at, colour)

    return symbol


def _line(colour: str, dash: int) -> Callable[[Canvas, Spot], None]:
    def symbol(canvas: Canvas, at: Spot) -> None:
        _swatch(palette.PAPER)(canvas, at)
        canvas.line((at[0] - 12, at[1]), (at[0] + 11, at[1]), colour, 4, dash)

    return symbol
