"""Joining a series of races late, and coming back to it."""

from bot.core.database import Sql
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.game.rules import MAX_CARS
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Entrant, Entry
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.series import Series, is_of
from bot.grand_prix.service.editing import check_under_way
from bot.grand_prix.service.races.motions import absence_in
from bot.grand_prix.service.races.phases import edit_races, load_races
from bot.races.service import lobby


async def claim_channel(sql: Sql, channel: int) -> None:
    """A series of races keeps its channel, and its heats' threads. A season shares its channel."""
    if is_of(series := await store.live_in(sql, channel), Races):
        raise lobby.ChannelTaken(No.BETWEEN_RACES, heat=series.state.heat)


async def join(service: Service, series_id: int, person: Person) -> Entrant | None:
    """Returns the computer that gave up its place, if one did."""
    series = await load_races(service.db, series_id)
    await lobby.new_seat(service, series.server, person)
    # The clock may have retired them from a heat that is still being run, before they sit out.
    timed_out = (await absence_in(service, series)).timed_out
    async with edit_races(service, series_id) as series:
        check_under_way(series)
        entrant = series.entrant_of(person.id)
        if entrant in series.starters and entrant and entrant.number not in timed_out:
            raise Refusal(No.ALREADY_IN)
        if entrant and entrant.entry is Entry.REMOVED:
            raise Refusal(No.REMOVED)
        if series.state.is_racing and series.on_last_fixture:
            raise Refusal(No.LAST_RACE_STARTED)
        if entrant and entrant in series.starters:
            series.state.back.append(entrant.number)
            return None
        computer = _make_room(series)
        if entrant:
            entrant.entry = Entry.RACING
        else:
            series.entrants.append(Entrant(len(series.entrants), person.id, person.name))
    return computer


def _make_room(series: Series[Races]) -> Entrant | None:
    """A computer gives way to a person, sooner than the field be split or the person refused."""
    field, most = len(series.starters), series.state.most
    computer = next((other for other in reversed(series.starters) if other.level), None)
    if computer and field in (MAX_CARS, most):
        computer.entry = Entry.WITHDRAWN
        return computer
    if field >= most:
        raise Refusal(No.FIELD_FULL, n=most)
    return None
