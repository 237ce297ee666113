"""Pictures of a race: its board, a driver's own view, an analysis and the replay.

`liveries` and `statuses` go by seat, and a `caption` is short, such as "Race 2 of 5".
"""

from collections.abc import Mapping, Sequence

from bot.game.race import Car, Event, Race
from bot.game.referee import to_move
from bot.scenes.car_rows import car_rows_of
from bot.scenes.marks import crashes_of, end_of, focus_of, tokens_of, trails_of
from renderers.palette import BY_SEAT, Livery
from renderers.scene import Leg, Replay, Scene, Stroke, Trail
from tracks.geometry import Point
from words import Text, dotted

RECENT_ROUNDS = 6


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
    """The shared board, with a close-up for each seat in `focus`; or the final picture."""
    focused = tuple(
        focus_of(race, seat, seat, names[seat], "to move") for seat in focus if not race.over
    )
    return Scene(
        race.track,
        race.track.name,
        heading_note(race, [race.cars[seat] for seat in focus] or race.cars, caption),
        tokens_of(race, events),
        trails_of(race, events if race.over else _recent(race, events)),
        crashes_of(race, events),
        focused,
        car_rows_of(race, names, statuses),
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
        focus = focus_of(race, seat, seat, name, "to move")
    else:
        focus = focus_of(race.alone(tip), 0, seat, name, "after the plan" if plan else "")
    trails = trails_of(race, _recent(race, events))
    if plan:
        trails += (Trail(tuple(step.position for step in (car, *plan)), Stroke.PLANNED, seat),)
    return Scene(
        race.track,
        race.track.name,
        heading_note(race, [car], caption),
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
        (Trail(tuple(best), Stroke.BEST), *trails_of(race, own)),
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
            for e in events
            if e.crash or e.pick
        ),
        car_rows_of(race, names, statuses),
        liveries=tuple(liveries) or BY_SEAT,
        caption=caption,
    )


def heading_note(race: Race, cars: Sequence[Car], caption: Text, unit: str = "Round") -> Text:
    """The caption, then how far the race has got for the foremost of `cars`."""
    parts = [caption] if caption else []
    parts.append("Result" if race.over else f"{unit} {race.round}")
    if not race.over and (laps := race.rules.laps) > 1:
        lap = min(max(car.progress.laps for car in cars) + 1, laps)
        parts.append(f"Lap {lap} of {laps}")
    return dotted(*parts)


def _recent(race: Race, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.round >= race.round - RECENT_ROUNDS]
