"""The key to a board, which says what its marks mean."""

from collections.abc import Callable, Collection, Sequence

from renderers import palette
from renderers.boards import symbols
from renderers.kit import shapes
from renderers.kit.canvas import Canvas
from renderers.kit.shapes import Polygon, Rounded, Spot
from renderers.kit.text import SMALLEST, measure, write
from renderers.palette import INK, MIST
from renderers.scene import CarRow, Fate, Scene, Stroke
from words import Language, Text, caption, worded

KEY_ROW = 34
_SAMPLE, _APART = 40, 20

_Sample = Callable[[Canvas, Spot], None]
Meaning = tuple[Text, _Sample]

_FATES = {
    # Translators: in the key, what comes of landing on a point. So are the four after it
    Fate.SAFE: caption("safe"),
    Fate.FINISH: caption("finish"),
    Fate.DOOMED: caption("crash next move"),
    Fate.CRASH: caption("crash"),
    Fate.REFUSED: caption("not allowed"),
}


def meanings(scene: Scene, hidden_stops: Collection[int] = ()) -> list[Meaning]:
    """The marks in a scene that need a word, the most pressing first.

    `hidden_stops` are the seats whose mark for the end of braking is covered.
    """
    fates = {landing.fate for focus in scene.focus for landing in focus.landings}
    found: list[Meaning] = [
        (words, _landing(fate)) for fate, words in _FATES.items() if fate in fates
    ]
    braking = [focus for focus in scene.focus if focus.braking and focus.seat not in hidden_stops]
    for late in sorted({focus.brakes_too_late for focus in braking}, reverse=True):
        alone = len(scene.focus) == 1
        colour = scene.liveries[scene.focus[0].seat].colour if alone else palette.GREY
        # Translators: the marks for where a car would stop, if it braked from now on
        words = caption("too fast to stop") if late else caption("braking ends")
        found.append((words, _stop(colour, late)))
    strokes = {trail.stroke: scene.liveries[trail.seat] for trail in scene.trails}
    if Stroke.PLANNED in strokes:
        found.append((caption("plan"), _line(strokes[Stroke.PLANNED].colour, 12)))
    if Stroke.BEST in strokes:
        found.append((caption("best line"), _line(INK, 12)))
        if Stroke.DRIVEN in strokes:
            found.append((caption("your line"), _line(strokes[Stroke.DRIVEN].colour, 0)))
    if Stroke.GHOST in strokes:
        found.append((caption("ghost"), _line(strokes[Stroke.GHOST].ghost_colour, 0)))
    found += tie_break(scene.standings)
    if scene.narrow:
        found.append((caption("narrow"), _swatch(palette.WARNING)))
    if any(focus.checkpoint is not None for focus in scene.focus):
        found.append((caption("next checkpoint"), _swatch(palette.NEXT)))
    elif scene.track.checkpoints:
        found.append((caption("checkpoint"), _swatch(palette.GATE)))
    if scene.track.has_oil:
        found.append((caption("oil"), _swatch(palette.OIL, shapes.WAVE, palette.OIL_SHEEN)))
    if scene.track.has_hill:
        found.append((caption("uphill"), _swatch(palette.HILL, shapes.CHEVRON, palette.HILL_INK)))
    return found


def tie_break(car_rows: Sequence[CarRow]) -> list[Meaning]:
    if all(car.beyond is None for car in car_rows):
        return []
    # Translators: explains the figure in brackets after two drivers' equal moves
    return [(caption("squares past the line, which break a tie"), _brackets)]


def key_height(scene: Scene, width: int, language: Language) -> int:
    """Along the foot. It keeps one height from move to move, so that the pad under it stays put."""
    key = meanings(scene)
    if scene.focus:
        return max(len(_rows(key, SMALLEST, width, language)), 2) * KEY_ROW
    return len(_rows(key, 24, width, language)) * KEY_ROW


def draw_key(canvas: Canvas, key: Sequence[Meaning]) -> None:
    """Every meaning: on a row each if there is room, or else run together."""
    size, rows = 24, [[meaning] for meaning in key]
    if canvas.width > canvas.height * 2 or len(rows) * KEY_ROW > canvas.height:
        for size in range(24, SMALLEST - 1, -2):
            rows = _rows(key, size, canvas.width, canvas.language)
            if len(rows) * KEY_ROW <= canvas.height:
                break
    for n, row in enumerate(rows):
        left, middle = 4, (n + 0.5) * min(canvas.height / len(rows), KEY_ROW + 10)
        for words, sample in row:
            sample(canvas, (left + 15, middle))
            left += _SAMPLE
            left += write(canvas, words, (left, middle), size, MIST, room=canvas.width - left)
            left += _APART


def _rows(key: Sequence[Meaning], size: int, width: int, language: Language) -> list[list[Meaning]]:
    rows: list[list[Meaning]] = []
    left = width
    for meaning in key:
        needed = _SAMPLE + measure(worded(meaning[0], language), size)
        if left + needed > width:
            rows.append([])
            left = 4
        rows[-1].append(meaning)
        left += needed + _APART
    return rows


def _brackets(canvas: Canvas, at: Spot) -> None:
    write(canvas, "( )", at, 24, MIST, align="centre")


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
