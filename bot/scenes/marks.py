"""What stands on the paper: cars, their lines, their crashes and their picks."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from bot.game.braking import braking
from bot.game.race import Event, Outcome, Pick, Race, Status
from bot.game.referee import Ruling, Verdict, is_doomed, judge, rulings
from renderers.kit.shapes import Spot
from renderers.scene import Crash, Fate, Focus, Landing, Token, Trail
from tracks.geometry import STILL, Point, minus
from tracks.progress import Progress, advance
from tracks.track import Track
from words import Text

_ROLLS = "ABC"


def _along(start: Point, end: Point, moment: Fraction) -> Spot:
    across, down = minus(end, start)
    return float(start[0] + across * moment), float(start[1] + down * moment)


def end_of(race: Race, event: Event) -> Spot:
    """Where an event's path ended: short of its landing point in a crash or a sprint's finish."""
    cut_short = event.crash or race.track.line is None
    if cut_short and event.landing is not None and event.moment is not None:
        return _along(event.before.position, event.landing, event.moment)
    return event.after.position


def to_the_finish(
    track: Track, points: Sequence[Point], progress: Progress | None = None
) -> tuple[Spot, ...]:
    """A line of landing points. On a sprint it stops where it touches the finish."""
    progress = progress or Progress()
    for moves, (start, end) in enumerate(pairwise(() if track.line else points), 1):
        progress, moment = advance(track, progress, start, minus(end, start), 1)
        if moment is not None:
            return (*points[:moves], _along(start, end, moment))
    return tuple(points)


def tokens_of(race: Race, events: Sequence[Event]) -> tuple[Token, ...]:
    """The cars on the track. The final picture has every car, where its race ended."""
    finishes = {e.seat: end_of(race, e) for e in events if e.outcome is Outcome.FINISHED}
    return tuple(
        Token(seat, finishes.get(seat, car.position), car.status is Status.OUT, car.shaken)
        for seat, car in enumerate(race.cars)
        if race.over or car.status in (Status.RUNNING, Status.OUT)
    )


def trails_of(race: Race, events: Sequence[Event]) -> tuple[Trail, ...]:
    lines: dict[int, list[Spot]] = {}
    for event in events:
        if event.outcome in (Outcome.MOVED, Outcome.FINISHED):
            lines.setdefault(event.seat, [event.before.position]).append(end_of(race, event))
    return tuple(Trail(tuple(points), seat=seat) for seat, points in sorted(lines.items()))


def crashes_of(race: Race, events: Sequence[Event]) -> tuple[Crash, ...]:
    crashes = []
    for event in events:
        if event.crash:
            start, aim, moment = event.before.position, event.landing, event.moment
            if event.outcome is Outcome.STUCK:  # it made no move, so show where it was heading
                coasting = judge(race.alone(event.before), 0, Pick(STILL))
                aim, moment = coasting.landing, None if coasting.safe else coasting.moment
            at = _along(start, aim or start, moment or Fraction(0))
            crashes.append(Crash(event.seat, start, at))
    return tuple(dict.fromkeys(crashes))


def focus_of(race: Race, judged: int, seat: int, name: Text, moment: Text) -> Focus:
    """The close-up of the car in `race`'s seat `judged`, which races as `seat`."""
    car = race.cars[judged]
    if not car.running:
        return Focus(seat, name, car.position, car.velocity, ())
    rolls = iter(_ROLLS)
    landings = tuple(
        Landing(it.landing, next(rolls) if it.pick.roll else it.pick.adjust, _fate(race, it))
        for it in rulings(race, judged)
    )
    brakes = braking(race, car)
    _, *path = to_the_finish(race.track, (car.position, *brakes.points), car.progress)
    if brakes.crashes and path:
        start, end = (car.position, *brakes.points)[-2:]
        if wall := race.track.road.wall_met(start, minus(end, start)):
            path[-1] = _along(start, end, wall)
    taken = car.progress.checkpoints
    checkpoint = taken if taken < len(race.track.checkpoints) else None
    return Focus(
        seat,
        name,
        car.position,
        car.velocity,
        landings,
        tuple(path),
        brakes.crashes,
        checkpoint,
        moment,
    )


def _fate(race: Race, ruling: Ruling) -> Fate:
    if ruling.after is None:
        return Fate.CRASH if ruling.verdict is Verdict.CRASH else Fate.REFUSED
    if not ruling.after.running:
        return Fate.FINISH
    # One move ahead and no further: judging when to brake is the game.
    return Fate.DOOMED if is_doomed(race, ruling.after) else Fate.SAFE
