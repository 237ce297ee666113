"""What a series' races and heats are called. Players read "race" for a fixture, never "round"."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.core.database import Sql
from bot.grand_prix import store
from bot.grand_prix.chat.browsing import NAME
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.scoring import Points
from bot.grand_prix.model.series import Series
from bot.races.chat.series import RaceName
from words import Brief, Later, brief, dotted


def race_title(race: int, races: int) -> Brief:
    """Races count from 0."""
    return brief("Race {race} of {races}", race=race + 1, races=races)


def heat_title(heat: int, race: int, races: int) -> Brief:
    if heat == 0 and race + 1 == races:
        # Translators: the heat in which the leaders meet, in the last race of a Grand Prix.
        return brief("Final")
    return brief("Heat {letter}", letter=ascii_uppercase[heat])


def title_of(series: Series[Races], heat: int) -> Later:
    """Of one of the present race's heats, such as "Race 2 of 3 · Heat B"."""
    return _title(series.done, series.length, heat, len(series.fixture.heats))


def title_of_heat(series: Series[Races], heat_id: int) -> Later:
    """Of any heat that is still on the calendar."""
    return next(
        _title(race, series.length, number, len(fixture.heats))
        for race, fixture in enumerate(series.calendar)
        for number, lineup in enumerate(fixture.heats)
        if lineup.heat == heat_id
    )


async def race_names(sql: Sql, heat_ids: Sequence[int]) -> dict[int, RaceName]:
    names = {}
    for heat_id, series, *where in await store.places_on_calendar(sql, heat_ids):
        title = _title(*where)
        names[heat_id] = RaceName(dotted(NAME.fill(number=series), title), title)
    return names


def spell_points(points: Points) -> str:
    return "-".join(map(str, (*points, 0)))


def _title(race: int, races: int, heat: int, heats: int) -> Later:
    return dotted(race_title(race, races), heat_title(heat, race, races) if heats > 1 else None)
