"""What a heat's drivers are called in messages, menus and pictures."""

from collections import Counter
from collections.abc import Iterable

from bot.chat.controls import Short
from bot.chat.text import drivers
from bot.core.database import Sql
from bot.core.people import names
from bot.game.race import Status
from bot.races.model.heat import Exit, Heat
from words import Text, brief, caption, listed

# Translators: beside a name, a driver who was taken out of the race
_REMOVED = caption("removed")
# Translators: beside a name, a car that was still running when the race was ended
_STOPPED = caption("stopped")


def in_messages(heat: Heat) -> list[Text]:
    return drivers([(seat.user, seat.name) for seat in heat.seats])


def car_of(heat: Heat, seat: int) -> Text:
    return f"{heat.liveries[seat].emoji} " + in_messages(heat)[seat]


def cars_of(heat: Heat, seats: Iterable[int]) -> Text:
    return listed(car_of(heat, seat) for seat in seats)


def in_menus(heat: Heat) -> list[Short]:
    """Namesakes get their car's number or, in a lobby, their place in its list."""
    alike = Counter(name.casefold() for name in heat.names)
    return [
        brief("{name} ({number})", name=name, number=livery.number)
        if name and alike[name.casefold()] > 1
        else name or names.FORMER_DRIVER
        for name, livery in zip(heat.names, heat.liveries, strict=True)
    ]


async def in_pictures(sql: Sql, heat: Heat) -> list[Text]:
    return await names.for_pictures(sql, [(seat.user, seat.name) for seat in heat.seats])


def statuses_of(heat: Heat) -> dict[int, Text]:
    """A word for each car that is retired without its driver having retired."""
    return {
        number: _REMOVED if seat.exit is Exit.REMOVED else _STOPPED
        for number, (seat, car) in enumerate(zip(heat.seats, heat.the_race.cars, strict=True))
        if seat.exit and car.status is Status.RETIRED
    }
