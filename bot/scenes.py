"""From the game's values to the plain scenes that `renderers` draws."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType

from bot.game.braking import braking
from bot.game.race import Car, Event, Outcome, Pick, Race, Status
from bot.game.referee import Ruling, Verdict, judge, rulings, to_move
from bot.game.result import places, running_order, to_go
from renderers.canvas import Spot
from renderers.scene import (
    Crash,
    Fate,
    Focus,
    Landing,
    Leg,
    Replay,
    Scene,
    Standing,
    Stroke,
    Token,
    Trail,
)
from tracks.flood import NO_WAY, SQUARE
from tracks.geometry import STILL, Point, minus
from tracks.track import Track

RECENT_ROUNDS = 6
_ROLLS = "ABC"


def board_scene(
    race: Race, names: Sequence[str], events: Sequence[Event], focus: Sequence[int]
) -> Scene:
    """The shared board, with a close-up for each seat in `focus`; or the final picture."""
    focused = tuple(
        _focus(race, seat, seat, names[seat], "to move") for seat in focus if not race.over
    )
    return Scene(
        race.track,
        race.track.name,
        _stage(race, [race.cars[seat] for seat in focus] or race.cars),
        _tokens(race, events),
        _trails(race, events if race.over else _recent(race, events)),
        _crashes(race, events),
        focused,
        _standings(race, names),
    )


def car_scene(
    race: Race, names: Sequence[str], events: Sequence[Event], seat: int, plan: Sequence[Car] = ()
) -> Scene:
    """One driver's private view. `plan` is their car after each queued move."""
    car, name = race.cars[seat], names[seat]
    tip = plan[-1] if plan else car
    if not plan and seat in to_move(race):
        focus = _focus(race, seat, seat, name, "to move")
    else:
        focus = _focus(race.alone(tip), 0, seat, name, "after the plan" if plan else "")
    trails = _trails(race, _recent(race, events))
    if plan:
        trails += (Trail(tuple(step.position for step in (car, *plan)), Stroke.PLANNED, seat),)
    return Scene(
        race.track,
        race.track.name,
        _stage(race, [car]),
        _tokens(race, events),
        trails,
        _crashes(race, events),
        (focus,),
    )


def track_scene(
    track: Track,
    *,
    caption: str = "",
    start_labels: Mapping[Point, str] = MappingProxyType({}),
    line: Sequence[Point] = (),
    narrow: Sequence[Point] = (),
) -> Scene:
    """A track by itself, with lettered start points, a best line and warnings."""
    return Scene(
        track,
        track.name,
        caption,
        trails=(Trail(tuple(line), Stroke.BEST),) if line else (),
        starts=tuple(start_labels.items()),
        narrow=tuple(narrow),
    )


def analysis_scene(
    race: Race,
    names: Sequence[str],
    events: Sequence[Event],
    seat: int,
    best: Sequence[Point],
    marks: Mapping[Point, str],
) -> Scene:
    """One driver's line against the best one."""
    own = [event for event in events if event.seat == seat]
    return Scene(
        race.track,
        race.track.name,
        names[seat],
        tuple(token for token in _tokens(race, own) if token.seat == seat),
        (Trail(tuple(best), Stroke.BEST), *_trails(race, own)),
        _crashes(race, own),
        remarks=tuple(marks.items()),
    )


def replay_scene(race: Race, names: Sequence[str], events: Sequence[Event]) -> Replay:
    starts = {event.seat: event.before.position for event in reversed(events)}
    return Replay(
        race.track,
        tuple(starts.get(seat, car.position) for seat, car in enumerate(race.cars)),
        tuple(
            Leg(e.round, e.seat, e.before.position, _end(race, e), e.crash, not e.after.running)
            for e in events
            if e.crash or e.pick
        ),
        _standings(race, names),
    )


def _stage(race: Race, cars: Sequence[Car]) -> str:
    if race.over:
        return f"Result · {_count(race.round, 'round')}"
    laps = race.rules.laps
    lap = min(max(car.progress.laps for car in cars) + 1, laps)
    return f"Round {race.round}" + f" · Lap {lap} of {laps}" * (laps > 1)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _recent(race: Race, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.round >= race.round - RECENT_ROUNDS]


def _along(start: Point, end: Point, moment: Fraction) -> Spot:
    across, down = minus(end, start)
    return float(start[0] + across * moment), float(start[1] + down * moment)


def _end(race: Race, event: Event) -> Spot:
    """Where an event's path ended: short of its landing point in a crash or a sprint's finish."""
    cut_short = event.crash or race.track.line is None
    if cut_short and event.landing is not None and event.moment is not None:
        return _along(event.before.position, event.landing, event.moment)
    return event.after.position


def _tokens(race: Race, events: Sequence[Event]) -> tuple[Token, ...]:
    """The cars on the track. The final picture has every car, where its race ended."""
    finishes = {e.seat: _end(race, e) for e in events if e.outcome is Outcome.FINISHED}
    return tuple(
        Token(seat, finishes.get(seat, car.position), car.status is Status.OUT, car.shaken)
        for seat, car in enumerate(race.cars)
        if race.over or car.status in (Status.RUNNING, Status.OUT)
    )


def _trails(race: Race, events: Sequence[Event]) -> tuple[Trail, ...]:
    lines: dict[int, list[Spot]] = {}
    for event in events:
        if event.outcome in (Outcome.MOVED, Outcome.FINISHED):
            lines.setdefault(event.seat, [event.before.position]).append(_end(race, event))
    return tuple(Trail(tuple(points), seat=seat) for seat, points in sorted(lines.items()))


def _crashes(race: Race, events: Sequence[Event]) -> tuple[Crash, ...]:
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


def _focus(race: Race, judged: int, seat: int, name: str, moment: str) -> Focus:
    """The close-up of the car in `race`'s seat `judged`, which races as `seat`."""
    car = race.cars[judged]
    if not car.running:
        return Focus(seat, name, car.position, car.velocity, ())
    rolls = iter(_ROLLS)
    landings = tuple(
        Landing(it.landing, next(rolls) if it.pick.roll else it.pick.adjust, _fate(it))
        for it in rulings(race, judged)
    )
    brakes = braking(race, car)
    path: list[Spot] = [*brakes.points]
    if brakes.points:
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


def _fate(ruling: Ruling) -> Fate:
    if ruling.after:
        return Fate.SAFE if ruling.after.running else Fate.FINISH
    return Fate.CRASH if ruling.verdict is Verdict.CRASH else Fate.REFUSED


def _standings(race: Race, names: Sequence[str]) -> tuple[Standing, ...]:
    order = running_order(race)
    placed = places(race) if race.over else None
    return tuple(
        Standing(seat, names[seat], _detail(race, seat, order[0]), placed[seat] if placed else None)
        for seat in order
    )


def _detail(race: Race, seat: int, leader: int) -> str:
    car, first = race.cars[seat], race.cars[leader]
    if car.status is Status.FINISHED:
        return _count(car.moves, "move") if race.over else "finished"
    if not car.running:
        return "last running" if car.classified else car.status.value
    if car.shaken and car.round > race.round:
        return "crashed"
    if to_go(race, car) >= NO_WAY // SQUARE:
        return ""
    if seat == leader or not first.running:
        return f"{to_go(race, car)} to go"
    gap = to_go(race, car) - to_go(race, first)
    return f"+{gap}" if gap else "level"
