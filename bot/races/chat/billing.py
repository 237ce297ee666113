"""How a race and its cars are presented, which differs when it is part of something bigger."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.chat.controls import Control
from bot.chat.text import told_apart
from bot.core.database import Sql
from bot.core.service import Seam, Service
from bot.driving.chat import words
from bot.races.model.heat import Exit, Heat

_EXITS = {Exit.REMOVED: "removed", Exit.STOPPED: "stopped"}


class Billing(NamedTuple):
    heading: list[str]  # above its lobby
    button: Control  # on its closing message, where a race of its own offers a rematch


class RaceName(NamedTuple):
    full: str  # enough to tell it from every other race
    caption: str = ""  # for its own board

    @property
    def heading(self) -> str:
        return self.full[0].upper() + self.full[1:]


# The names of those of these heats that are part of something.
RACE_NAMES = Seam[Callable[[Sql, Sequence[int]], Awaitable[dict[int, RaceName]]]]()
BILLINGS = Seam[Callable[[Service, Heat], Awaitable[Billing | None]]]()


async def billing_of(service: Service, heat: Heat) -> Billing | None:
    for bill in service.plugged(BILLINGS):
        if billing := await bill(service, heat):
            return billing
    return None


async def names_of(service: Service, heat_ids: Sequence[int]) -> dict[int, RaceName]:
    names = {heat_id: RaceName(f"race {heat_id}") for heat_id in heat_ids}
    for ask in service.plugged(RACE_NAMES):
        names |= await ask(service.db, heat_ids)
    return names


async def name_of(service: Service, heat: Heat) -> RaceName:
    if heat.series is None:  # which spares every board of such a race a query
        return RaceName(f"race {heat.id}")
    return (await names_of(service, [heat.id]))[heat.id]


def car_of(heat: Heat, seat: int) -> str:
    return words.car(heat.seats[seat].name, heat.liveries[seat])


def driver_labels(heat: Heat, show: Callable[[str], str] = str) -> list[str]:
    """Each seat's name as `show` writes it, with a tag where two are the same."""
    tags = [words.badge(it) if heat.race else f"({it.number} in the list)" for it in heat.liveries]
    return told_apart([show(text) for text in heat.names], tags)


def statuses_of(heat: Heat) -> dict[int, str]:
    """A word for each car that is retired without its driver having retired."""
    return {number: _EXITS[seat.exit] for number, seat in enumerate(heat.seats) if seat.exit}
