"""The key along the foot of a board, which says what its marks mean."""

from collections.abc import Callable, Collection, Sequence

from renderers import palette
from renderers.boards import symbols
from renderers.kit import shapes
from renderers.kit.canvas import Canvas
from renderers.kit.page import GAP
from renderers.kit.shapes import Polygon, Rounded, Spot
from renderers.kit.text import measure, write
from renderers.palette import INK, MIST
from renderers.scene import Fate, Scene, Stroke

KEY = 44  # its height

_Sample = Callable[[Canvas, Spot], None]
Meaning = tuple[str, _Sample]

_FATES = {
    Fate.SAFE: "safe",
    Fate.FINISH: "finish",
    Fate.DOOMED: "crash next move",
    Fate.CRASH: "crash",
    Fate.REFUSED: "not allowed",
}


def meanings(scene: Scene, hidden_stops: Collection[int] = ()) -> list[Meaning]:
    """The marks in a scene that need a word, the most pressing first.

    `hidden_stops` are the seats whose mark for the end of braking is covered.
    """
    fates = {landing.fate for focus in scene.focus for landing in focus.landings}
    found = [(words, _landing(fate)) for fate, words in _FATES.items() if fate in fates]
    braking = [focus for focus in scene.focus if focus.braking and focus.seat not in hidden_stops]
    for late in sorted({focus.brakes_too_late for focus in braking}, reverse=True):
        alone = len(scene.focus) == 1
        colour = scene.liveries[scene.focus[0].seat].colour if alone else palette.GREY
        found.append(("too fast to stop" if late else "braking ends", _stop(colour, late)))
    strokes = {trail.stroke: scene.liveries[trail.seat] for trail in scene.trails}
    if Stroke.PLANNED in strokes:
        found.append(("plan", _line(strokes[Stroke.PLANNED].colour, 12)))
    if Stroke.BEST in strokes:
        found.append(("best line", _line(INK, 12)))
        if Stroke.DRIVEN in strokes:
            found.append(("your line", _line(strokes[Stroke.DRIVEN].colour, 0)))
    if Stroke.GHOST in strokes:
        found.append(("ghost", _line(strokes[Stroke.GHOST].ghost_colour, 0)))
    if scene.narrow:
        found.append(("narrow", _swatch(palette.WARNING)))
    if any(focus.checkpoint is not None for focus in scene.focus):
        found.append(("next checkpoint", _swatch(palette.NEXT)))
    elif scene.track.checkpoints:
        found.append(("checkpoint", _swatch(palette.GATE)))
    if scene.track.has_oil:
        found.append(("oil", _swatch(palette.OIL, shapes.WAVE, palette.OIL_SHEEN)))
    if scene.track.has_hill:
        found.append(("uphill", _swatch(palette.HILL, shapes.CHEVRON, palette.HILL_INK)))
    return found


def draw_key(canvas: Canvas, key: Sequence[Meaning]) -> None:
    """As many meanings as fit."""
    left, middle = GAP + 4, canvas.height - KEY / 2 - 4
    for words, sample in key:
        if left + 40 + measure(words, 24) > canvas.width - GAP:
            break
        sample(canvas, (left + 15, middle))
        left += 40 + write(canvas, words, (left + 40, middle), 24, MIST) + 20


def _landing(fate: Fate) -> _Sample:
    return lambda canvas, at: symbols.landing(canvas, at, 32, fate)


def _stop(colour: str, too_late: bool) -> _Sample:
    return lambda canvas, at: symbols.stop(canvas, at, 20, colour, too_late)


def _swatch(fill: str, motif: tuple[Spot, ...] = (), colour: str = INK) -> _Sample:
    def sample(canvas: Canvas, at: Spot) -> None:
        canvas.stamp(at, (Rounded(30, 28, 4), fill))
        if motif:
            canvas.on(fill).stamp(at, (Polygon(20, motif), colour))

    return sample


def _line(colour: str, dash: int) -> _Sample:
    def sample(canvas: Canvas, at: Spot) -> None:
        _swatch(palette.PAPER)(canvas, at)
        canvas.on(palette.PAPER).line((at[0] - 12, at[1]), (at[0] + 11, at[1]), colour, 4, dash)

    return sample
