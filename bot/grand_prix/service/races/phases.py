"""Reading a series of races, and moving it from phase to phase."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.core.database import Sql
from bot.core.service import Service
from bot.core.times import DAY, MINUTE
from bot.grand_prix.model.fixtures import Lineup, Progress
from bot.grand_prix.model.races import Phase, Races
from bot.grand_prix.model.series import Series
from bot.grand_prix.service.editing import edit, load, of_format

INTERVAL = MINUTE
SHORTEST_ANSWER, LONGEST_ANSWER = 10 * MINUTE, 2 * DAY
STALL = 7 * DAY
ASKING = Phase.UNDECIDED, Phase.PICKING, Phase.STALLED


async def load_races(sql: Sql, series_id: int) -> Series[Races]:
    return of_format(await load(sql, series_id), Races)


@asynccontextmanager
async def edit_races(
    service: Service, series_id: int, *, wake: bool = True
) -> AsyncIterator[Series[Races]]:
    async with edit(service, series_id, wake=wake) as series:
        yield of_format(series, Races)


def enter(series: Series[Races], phase: Phase, now: int) -> None:
    series.state.phase, series.state.due = phase, None
    if phase is not Phase.BETWEEN:
        series.owe_notice(now)


def time_to_answer(turn_clock: int | None) -> int:
    return min(max(turn_clock or LONGEST_ANSWER, SHORTEST_ANSWER), LONGEST_ANSWER)


def wait_of(races: Races) -> int | None:
    """How long this phase lasts, from when the channel is told of it."""
    answer = time_to_answer(races.turn_clock)
    return {
        Phase.UNDECIDED: answer,
        Phase.PICKING: answer,
        Phase.STALLED: STALL,
        Phase.INTERVAL: INTERVAL,
    }.get(races.phase)


def is_due(series: Series[Races], now: int) -> bool:
    return not series.owes_notice and series.state.due is not None and series.state.due <= now


def heats_that_are(series: Series[Races], progress: Progress) -> list[Lineup]:
    """Of the race that is under way, if one is."""
    heats = series.fixture.heats if series.state.is_racing else []
    return [lineup for lineup in heats if lineup.progress is progress]


def heats_to_place(series: Series[Races]) -> list[int]:
    """The numbers of those that are waiting for a thread, or for the channel."""
    heats = series.fixture.heats if series.live and series.state.is_racing else []
    return [number for number, lineup in enumerate(heats) if lineup.needs_place]


def in_question(series: Series[Races]) -> Lineup | None:
    """The heat that the channel is being asked about."""
    undecided = heats_that_are(series, Progress.UNDECIDED)
    return next((lineup for lineup in undecided if lineup.heat == series.state.asking), None)


def after_heat(series: Series[Races], now: int) -> None:
    """Close the race once all its heats are over. Until then, ask about one heat at a time."""
    if all(lineup.is_over for lineup in series.fixture.heats):
        series.done += 1
        enter(series, Phase.BETWEEN, now)
    elif series.state.phase is Phase.UNDECIDED and in_question(series):
        return
    elif undecided := heats_that_are(series, Progress.UNDECIDED):
        series.state.asking = undecided[0].heat or 0
        enter(series, Phase.UNDECIDED, now)
    elif series.state.phase is Phase.UNDECIDED:
        enter(series, Phase.RACING, now)
