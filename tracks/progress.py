"""How far along the route a car is, and what one path adds to that."""

from dataclasses import dataclass
from fractions import Fraction

from tracks.geometry import Point, Vector, plus, touches
from tracks.track import Track

_SET_OFF, _LANDED = Fraction(0), Fraction(1)  # the first and last moments of a path


@dataclass(frozen=True, slots=True)
class Progress:
    laps: int = 0  # completed
    checkpoints: int = 0  # taken in this lap
    behind: bool = False  # the next forward crossing of the line only cancels this


def at_start(track: Track, start: Point) -> Progress:
    return Progress(behind=track.line is not None and track.line.past(start) < 0)


def advance(
    track: Track, progress: Progress, start: Point, velocity: Vector, laps: int
) -> tuple[Progress, Fraction | None]:
    """Progress after a path, walls aside, and the moment of finishing if it finishes."""
    if track.line is None:
        areas = (*track.checkpoints, track.finish)
        taken, moment = _take(areas, progress.checkpoints, start, velocity, _SET_OFF, _LANDED)
        if taken == len(areas):
            return Progress(laps=1), moment
        return Progress(checkpoints=taken), None

    areas, done, behind = track.checkpoints, progress.laps, progress.behind
    taken, since = progress.checkpoints, _SET_OFF
    crossing = track.line.crossing(start, velocity)
    if crossing is not None:
        if track.line.past(start) >= 0:
            behind = True
        elif behind:
            behind = False
        elif _take(areas, taken, start, velocity, since, crossing)[0] == len(areas):
            done, taken, since = done + 1, 0, crossing
            if done >= laps:
                return Progress(laps=done), crossing
    return Progress(done, _take(areas, taken, start, velocity, since, _LANDED)[0], behind), None


def _take(
    areas: tuple[frozenset[Point], ...],
    taken: int,
    start: Point,
    velocity: Vector,
    since: Fraction,
    until: Fraction,
) -> tuple[int, Fraction]:
    """Touch areas in order between two moments: how many are then taken, and when the last was."""
    for area in areas[taken:]:
        moments = (
            max(touch.enter, since)
            for touch in touches(velocity)
            if plus(start, touch.offset) in area and touch.leave >= since and touch.enter <= until
        )
        moment = next(moments, None)
        if moment is None:
            break
        taken, since = taken + 1, moment
    return taken, since
