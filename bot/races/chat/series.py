"""What higher features add to a heat's messages: its series, its name and news of its result."""

from collections.abc import Awaitable, Callable, Sequence
from math import ceil
from typing import NamedTuple

from bot.chat.context import Chat
from bot.chat.controls import Control, Short
from bot.core.database import Sql
from bot.core.service import Seam, Service
from bot.core.times import DAY, HOUR, MINUTE
from bot.races.model.heat import Heat
from bot.races.service.estimate import time_by_post
from words import Text, brief, duration


class SeriesView(NamedTuple):
    heading: Sequence[Text]  # above its lobby
    # In place of Rematch. The heat's messages are known by it, so no other may have its custom id.
    button: Control
    races: int = 1  # for the lobby's estimate
    details: Sequence[Text] = ()  # under Rules
    started: Text = ""  # what a lobby says once it is handed over
    replay: bool = True  # whether the heat posts its own
    heat_size: int | None = None  # of its largest heat, once its lobby will be split
    longest: int | None = None  # how many seconds it may take in all, if its heats have an end
    when_full: Text | None = None  # advice for someone who cannot join its lobby
    grow: Callable[[], Awaitable[None]] | None = None  # if its lobby could hold more than it does


def time_in_all(heat: Heat, series: SeriesView | None, *, queueing: bool = False) -> Text:
    """Roughly how long a lobby's race, or its whole series, takes by post."""
    if series and series.longest and not queueing:  # rounded up, since people plan by it
        unit = next(unit for unit in (DAY, HOUR, MINUTE) if unit <= series.longest)
        return duration(ceil(series.longest / unit) * unit)
    races, drivers = (series.races, series.heat_size) if series else (1, None)
    return duration(races * time_by_post(heat, drivers, queueing=queueing))


class RaceName(NamedTuple):
    full: Short  # enough to tell it from every other race
    caption: Text = ""  # for its own board


SERIES_VIEW = Seam[Callable[[Chat, Heat], Awaitable[SeriesView | None]]]()
# The names of those of these heats that are part of a series.
RACE_NAMES = Seam[Callable[[Sql, Sequence[int]], Awaitable[dict[int, RaceName]]]]()
# Lines to go under a finished heat's places.
RESULT_LINES = Seam[Callable[[Service, Heat], Awaitable[list[Text]]]]()


async def view_of(chat: Chat, heat: Heat) -> SeriesView | None:
    for ask in chat.service.plugged(SERIES_VIEW) if heat.series else ():
        if view := await ask(chat, heat):
            return view
    return None


async def names_of(service: Service, heat_ids: Sequence[int]) -> dict[int, RaceName]:
    names = {heat_id: _numbered(heat_id) for heat_id in heat_ids}
    for ask in service.plugged(RACE_NAMES):
        names |= await ask(service.db, heat_ids)
    return names


async def name_of(service: Service, heat: Heat) -> RaceName:
    if heat.series is None:  # which spares every board of such a race a query
        return _numbered(heat.id)
    return (await names_of(service, [heat.id]))[heat.id]


def _numbered(heat_id: int) -> RaceName:
    return RaceName(brief("Race {number}", number=heat_id))
