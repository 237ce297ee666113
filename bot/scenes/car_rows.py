"""The running order or the result, with a few words on each car."""

from collections.abc import Mapping, Sequence

from bot.game.race import Race, Status
from bot.game.result import places, running_order, to_go
from renderers.scene import CarRow
from tracks.flood import NO_WAY, SQUARE
from words import Text


def car_rows_of(
    race: Race, names: Sequence[Text], statuses: Mapping[int, Text] | None
) -> tuple[CarRow, ...]:
    """`statuses` has the words for any seat of which the race alone would say the wrong thing."""
    order, given = running_order(race), statuses or {}
    placed = places(race) if race.over else None
    return tuple(
        CarRow(
            seat,
            names[seat],
            given.get(seat) or _status(race, seat, order[0]),
            placed[seat] if placed else None,
        )
        for seat in order
    )


def _status(race: Race, seat: int, leader: int) -> str:
    car, first = race.cars[seat], race.cars[leader]
    if car.status is Status.FINISHED:
        # Its round, not its picks: a crash's penalty counts, as it does in the records.
        return "1 move" if car.round == 1 else f"{car.round} moves"
    if car.status is Status.SURVIVED and first.status is not Status.FINISHED:
        return "last running"
    if car.status in (Status.OUT, Status.RETIRED):
        return car.status.value
    if car.shaken and car.round > race.round:
        return "crashed"
    if to_go(race, car) >= NO_WAY // SQUARE:
        return ""
    if seat == leader or not first.running:
        return f"{to_go(race, car)} to go"
    gap = to_go(race, car) - to_go(race, first)
    return f"+{gap}" if gap else "level"
