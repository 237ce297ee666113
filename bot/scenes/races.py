"""Pictures of a race: its board, a driver's own view, an analysis and the replay.

`liveries` and `statuses` go by seat, and a `caption` is short, such as "Race 2 of 5".
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.game.race import Car, Event, Outcome, Race
from bot.game.referee import to_move
from bot.scenes.car_rows import car_rows_of
from bot.scenes.marks import crashes_of, end_of, focus_of, to_the_finish, tokens_of, trails_of
from renderers.palette import BY_SEAT, Livery
from renderers.scene import Leg, Replay, Scene, Stroke, Trail
from tracks.geometry import Point
from words import Text, caption, dotted

RECENT_ROUNDS = 6
MOST_CLOSEUPS = 3  # with more cars due, the board is for watching and each driver has My car

# Translators: beside a name, whose turn it is
_TO_MOVE = caption("to move")
# Translators: beside a name, where the car will be after the moves that are planned
_PLANNED = caption("after the plan")


def board_scene(
    race: Race,
    names: Sequence[Text],
    events: Sequence[Event],
    focus: Sequence[int],
    *,
    liveries: Sequence[Livery] = (),
    statuses: Mapping[int, Text] | None = None,
    caption: Text = "",
) -> Scene:
    """The shared board, on which the seats in `focus` are due; or the final picture."""
    due = () if race.over else focus
    focused = tuple(
        focus_of(race, seat, seat, names[seat], _TO_MOVE if len(due) == 1 else "")
        for seat in due
        if len(due) <= MOST_CLOSEUPS
    )
    return Scene(
        race.track,
        race.track.name,
        dotted(caption, progress_of(race, [race.cars[seat] for seat in due] or race.cars)),
        tokens_of(race, events),
        trails_of(race, _not_taken_back(events) if race.over else _recent(race, events)),
        crashes_of(race, events),
        focused,
        car_rows_of(race, names, statuses, due),
        liveries=tuple(liveries) or BY_SEAT,
    )


def car_scene(
    race: Race,
    names: Sequence[Text],
    events: Sequence[Event],
    seat: int,
    plan: Sequence[Car] = (),
    *,
    liveries: Sequence[Livery] = (),
    caption: Text = "",
) -> Scene:
    """One driver's private view. `plan` is their car after each queued move."""
    car, name = race.cars[seat], names[seat]
    tip = plan[-1] if plan else car
    if not plan and seat in to_move(race):
        focus = focus_of(race, seat, seat, name, _TO_MOVE)
    else:
        focus = focus_of(race.alone(tip), 0, seat, name, _PLANNED if plan else "")
    trails = trails_of(race, _recent(race, events))
    if plan:
        line = to_the_finish(race.track, [step.position for step in (car, *plan)], car.progress)
        trails += (Trail(line, Stroke.PLANNED, seat),)
        focus = replace(focus, at=line[-1])
    return Scene(
        race.track,
        race.track.name,
        dotted(caption, progress_of(race, [car])),
        tokens_of(race, events),
        trails,
        crashes_of(race, events),
        (focus,),
        liveries=tuple(liveries) or BY_SEAT,
    )


def analysis_scene(
    race: Race,
    names: Sequence[Text],
    events: Sequence[Event],
    seat: int,
    best: Sequence[Point],
    marks: Mapping[Point, Text],
    *,
    liveries: Sequence[Livery] = (),
) -> Scene:
    """One driver's line against the best one."""
    own = [event for event in events if event.seat == seat]
    return Scene(
        race.track,
        race.track.name,
        names[seat],
        tuple(token for token in tokens_of(race, own) if token.seat == seat),
        (Trail(to_the_finish(race.track, best), Stroke.BEST), *trails_of(race, own)),
        crashes_of(race, own),
        remarks=tuple(marks.items()),
        liveries=tuple(liveries) or BY_SEAT,
    )


def replay_scene(
    race: Race,
    names: Sequence[Text],
    events: Sequence[Event],
    *,
    liveries: Sequence[Livery] = (),
    statuses: Mapping[int, Text] | None = None,
    caption: Text = "",
) -> Replay:
    starts = {event.seat: event.before.position for event in reversed(events)}
    return Replay(
        race.track,
        tuple(starts.get(seat, car.position) for seat, car in enumerate(race.cars)),
        tuple(
            Leg(e.round, e.seat, e.before.position, end_of(race, e), e.crash, not e.after.running)
            for e in _not_taken_back(events)
            if e.crash or e.pick
        ),
        car_rows_of(race, names, statuses),
        liveries=tuple(liveries) or BY_SEAT,
        caption=caption,
    )


def progress_of(race: Race, cars: Sequence[Car], *, solo: bool = False) -> Text:
    """How far the race has got for the foremost of `cars`."""
    if race.over:
        return caption("Result")
    step = (
        caption("Move {move}", move=race.round)
        if solo
        else caption("Round {round}", round=race.round)
    )
    if (laps := race.rules.laps) == 1:
        return step
    lap = min(max(car.progress.laps for car in cars) + 1, laps)
    return dotted(step, caption("Lap {lap} of {laps}", lap=lap, laps=laps))


def _recent(race: Race, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.round >= race.round - RECENT_ROUNDS]


def _not_taken_back(events: Sequence[Event]) -> list[Event]:
    """A flagged car loses its move in the round that was cut short."""
    cut_short = {(it.seat, it.round) for it in events if it.outcome is Outcome.FLAGGED}
    return [it for it in events if it.crash or (it.seat, it.round) not in cut_short]
