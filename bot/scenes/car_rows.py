"""The running order or the result, with a few words on each car."""

import math
from collections.abc import Collection, Mapping, Sequence

from bot.game.race import Car, Race, Status
from bot.game.result import places, running_order, to_go, winners
from renderers.scene import CarRow
from tracks.flood import NO_WAY, SQUARE
from words import Text, caption


def car_rows_of(
    race: Race,
    names: Sequence[Text],
    statuses: Mapping[int, Text] | None,
    due: Collection[int] = (),
) -> tuple[CarRow, ...]:
    """`statuses` has the words for any seat of which the race alone would say the wrong thing."""
    order, given = running_order(race), statuses or {}
    placed = places(race) if race.over and winners(race) else None
    won = winners(race) if race.over and len(race.cars) > 1 else []
    return tuple(
        CarRow(
            seat,
            names[seat],
            given.get(seat) or _status(race, seat, order[0]),
            placed[seat] if placed else None,
            due=seat in due,
            won=seat in won,
            beyond=_tie_break(race, race.cars[seat]) if race.over else None,
        )
        for seat in order
    )


def _tie_break(race: Race, car: Car) -> float | None:
    """How far it went past the line, if that parts it from a car that took as many moves."""
    level = [it for it in race.cars if it.status is Status.FINISHED and it.round == car.round]
    if car.status is Status.FINISHED and any(it.overshoot != car.overshoot for it in level):
        return round(math.sqrt(car.overshoot), 2)
    return None


def _status(race: Race, seat: int, leader: int) -> Text:
    car, first = race.cars[seat], race.cars[leader]
    if car.status is Status.FINISHED:
        # Its round, not its picks: a crash's penalty counts, as it does in the records.
        return caption("{n} move", "{n} moves", n=car.round)
    if car.status is Status.SURVIVED and first.status is not Status.FINISHED:
        # Translators: beside a name, in about 14 letters. So are "out", "retired" and "crashed"
        return caption("last car left")
    if car.status is Status.OUT:
        return caption("out")
    if car.status is Status.RETIRED:
        return caption("retired")
    if car.shaken and car.round > race.round and not race.over:
        return caption("crashed")
    if to_go(race, car) >= NO_WAY // SQUARE:
        return ""
    if seat == leader or not first.running:
        # Translators: squares left to drive
        return caption("{n} to go", "{n} to go", n=to_go(race, car))
    gap = to_go(race, car) - to_go(race, first)
    # Translators: no squares behind the leader
    return f"+{gap}" if gap else caption("level")
