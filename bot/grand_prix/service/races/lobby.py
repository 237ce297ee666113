"""Setting up a series of races. Its lobby becomes its first race, unless the field is split."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.catalogue.service import layouts
from bot.core import deadlines
from bot.core.database import Transaction
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.game.rules import MAX_CARS, Rules
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Entrant, Lineup, Progress
from bot.grand_prix.model.heats import LARGEST_HEAT, MAX_FIELD
from bot.grand_prix.model.races import Phase, Races
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.scoring import read_points
from bot.grand_prix.model.series import Series
from bot.grand_prix.service.calendars import (
    fixture_on,
    is_world_tour,
    lot,
    save_with_layouts,
    world_tour,
)
from bot.grand_prix.service.editing import check_no_series, wake_up
from bot.grand_prix.service.races.heats import draw_heats
from bot.grand_prix.service.races.phases import load_races
from bot.grand_prix.service.races.tracks import check_track
from bot.races.model.heat import BOARD, Heat
from bot.races.service import heats, lobby
from bot.races.service.editing import edit_heat, save_heat
from tracks.track import Track


async def open_series(
    service: Service,
    server: int,
    channel: int,
    host: Person,
    track: Track,
    rules: Rules,
    turn_clock: int | None,
    *,
    races: int,
    most: int,
) -> Heat:
    """`most` is how many drivers the channel can hold, which depends on its having threads."""
    heat = await lobby.new_lobby(service, server, channel, host, track, rules, turn_clock)
    seed = random.getrandbits(62)
    series = Series(0, server, channel, Races(most=most), seed, service.now(), races)
    heat.places = _places(series.state, heat)
    async with service.db.transaction() as transaction:
        await lobby.check_free(service, transaction, channel)
        await check_no_series(transaction, channel)
        await store.save(transaction, series)
        heat.series = series.id
        await save_heat(service, transaction, heat, by=host)
        series.state.heat = heat.id
        await _save(transaction, series, heat)
    return heat


async def grow(service: Service, heat_id: int) -> None:
    """Lift the limit of a lobby that was opened when its channel could have no threads."""
    async with edit_heat(service, heat_id) as heat, service.db.transaction() as transaction:
        series = await load_races(transaction, heat.series or 0)
        if series.state.in_lobby:
            series.state.most = MAX_FIELD
            heat.places = _places(series.state, heat)
            await store.save(transaction, series)


async def set_races(service: Service, heat_id: int, by: Person, races: int) -> None:
    async with _editing(service, heat_id, by) as series:
        series.length = races


async def set_points(service: Service, heat_id: int, by: Person, typed: str) -> None:
    async with _editing(service, heat_id, by) as series:
        series.state.points = read_points(typed)


async def set_drivers_pick(service: Service, heat_id: int, by: Person, drivers_pick: bool) -> None:
    async with _editing(service, heat_id, by) as series:
        series.state.drivers_pick = drivers_pick
        if is_world_tour(series):
            del series.calendar[1:]
            series.state.chosen = set()


async def set_world_tour(service: Service, heat_id: int, by: Person) -> None:
    tracks = world_tour()
    await lobby.set_track(service, heat_id, by, tracks[0])
    async with _editing(service, heat_id, by) as series:
        series.state.drivers_pick, series.length = False, len(tracks)
        series.calendar = [fixture_on(track) for track in tracks]


async def set_track(service: Service, heat_id: int, by: Person, race: int, track: Track) -> None:
    """Races count from 0."""
    heat = await heats.load(service.db, heat_id)
    lobby.check_is_host(heat, by)
    await check_track(service, track, heat.rules, len(heat.seats))
    if not race:
        await lobby.set_track(service, heat_id, by, track)
    async with _editing(service, heat_id, by, track) as series:
        if race >= len(series.calendar):
            raise Refusal(No.OFF_CALENDAR)
        series.calendar[race] = fixture_on(track)
        series.state.chosen.add(race)


async def takes_start(service: Service, heat: Heat) -> bool:
    if splits := heat.series is not None and len(heat.seats) > MAX_CARS:
        await check_track(service, heat.track, heat.rules, len(heat.seats))
    return splits


async def enrol(service: Service, transaction: Transaction, heat: Heat) -> None:
    """Take a series' entrants and rules from its lobby, as that starts."""
    if heat.series is None:
        return
    series = await load_races(transaction, heat.series)
    races = series.state
    if not races.in_lobby:
        return
    series.entrants = [Entrant(n, s.user, s.name, s.level) for n, s in enumerate(heat.seats)]
    series.calendar[0] = fixture_on(heat.track)
    races.rules, races.turn_clock = heat.rules, heat.turn_clock
    races.points = races.points_for(len(heat.seats))
    races.picker = next(number for number, seat in enumerate(heat.seats) if seat.host)
    if heat.race:  # the lobby has become the one heat
        races.phase, series.since, series.fixture.par = Phase.RACING, service.now(), heat.par
        series.fixture.heats = [Lineup(list(range(len(heat.seats))), Progress.RUNNING, heat.id)]
    else:
        await draw_heats(transaction, series, heat.par, service.now())
        await wake_up(service, transaction, series)
    await store.save(transaction, series)


def _places(races: Races, heat: Heat) -> int | None:
    """A lobby takes more than its grid only if it could be split into heats on its track."""
    return races.most if races.most > MAX_CARS and heat.grid >= LARGEST_HEAT else None


@asynccontextmanager
async def _editing(
    service: Service, heat_id: int, by: Person, adding: Track | None = None
) -> AsyncIterator[Series[Races]]:
    async with (
        lobby.in_lobby(service, heat_id, by, as_host=True) as heat,
        service.db.transaction() as transaction,
    ):
        series = await load_races(transaction, heat.series or 0)
        yield series
        if adding:
            await layouts.save(transaction, adding)
        await _save(transaction, series, heat)
        heat.places = _places(series.state, heat)
        heat.revision += 1  # the lobby shows its series, which a heat cannot see change
        await service.timer.put(transaction, BOARD, heat.id, service.now() + deadlines.SHOW_GRACE)


async def _save(transaction: Transaction, series: Series[Races], heat: Heat) -> None:
    """Write a series, with its calendar cut or drawn to length. No drawn track is a repeat."""
    races = series.state
    length = 1 if races.drivers_pick else series.length
    series.calendar = [fixture_on(heat.track), *series.calendar[1:length]]
    races.chosen &= set(range(length))
    for race in range(1, length):
        used = [fixture.layout for fixture in series.calendar]
        if race == len(used) or (race not in races.chosen and used.count(used[race]) > 1):
            series.calendar[race : race + 1] = [fixture_on(lot(series)[0])]
    await save_with_layouts(transaction, series)
