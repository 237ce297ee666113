"""Setting up a series. Its lobby is that of its first race."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.catalogue.service import layouts
from bot.core.database import Transaction
from bot.core.deadlines import SHOW_GRACE
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.game.rules import Rules
from bot.grand_prix import store
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.scoring import read_points
from bot.grand_prix.model.series import Entrant, Fixture, Series
from bot.grand_prix.service.calendars import is_world_tour, lot, save_with_layouts, world_tour
from bot.grand_prix.service.entries import check_no_series, check_track, fixture_on, load
from bot.races.model.heat import BOARD, Heat
from bot.races.service import heats, lobby
from bot.races.service.editing import save_heat
from tracks.track import Track


async def open_series(
    service: Service,
    server: int,
    channel: int,
    host: Person,
    track: Track,
    rules: Rules,
    turn_clock: int | None,
    races: int,
) -> Heat:
    heat = await lobby.new_lobby(service, server, channel, host, track, rules, turn_clock)
    series = Series(0, server, channel, random.getrandbits(62), service.now(), races=races)
    async with service.db.transaction() as transaction:
        await lobby.check_free(service, transaction, channel)
        await check_no_series(transaction, channel)
        await store.save(transaction, series)
        heat.series = series.id
        await save_heat(service, transaction, heat, by=host)
        series.heat = heat.id
        await _save(transaction, series, heat)
    return heat


async def set_races(service: Service, heat_id: int, by: Person, races: int) -> None:
    async with _editing(service, heat_id, by) as series:
        series.races = races


async def set_points(service: Service, heat_id: int, by: Person, typed: str) -> None:
    async with _editing(service, heat_id, by) as series:
        series.points = read_points(typed)


async def set_drivers_pick(service: Service, heat_id: int, by: Person, drivers_pick: bool) -> None:
    async with _editing(service, heat_id, by) as series:
        series.drivers_pick = drivers_pick
        if is_world_tour(series):
            del series.calendar[1:]
            series.chosen = set()


async def set_world_tour(service: Service, heat_id: int, by: Person) -> None:
    tracks = world_tour()
    await lobby.set_track(service, heat_id, by, tracks[0])
    async with _editing(service, heat_id, by) as series:
        series.drivers_pick, series.races = False, len(tracks)
        series.calendar = [fixture_on(track) for track in tracks]


async def set_fixture(service: Service, heat_id: int, by: Person, race: int, track: Track) -> None:
    """Choose the track for a later race. Races count from 0."""
    heat = await heats.load(service.db, heat_id)
    lobby.check_is_host(heat, by)
    await check_track(service, track, heat.rules, len(heat.seats))
    async with _editing(service, heat_id, by, track) as series:
        if race >= len(series.calendar):
            raise Refusal(No.OFF_CALENDAR)
        series.calendar[race] = fixture_on(track)
        series.chosen.add(race)


async def set_first_track(service: Service, heat_id: int, by: Person, track: Track) -> None:
    await lobby.set_track(service, heat_id, by, track)
    async with _editing(service, heat_id, by):
        pass  # the calendar is drawn again round it


async def enrol(_: Service, transaction: Transaction, heat: Heat) -> None:
    """Take a series' entrants and rules from its first race, as that leaves its lobby."""
    if heat.series is None:
        return
    series = await load(transaction, heat.series)
    series.entrants = [Entrant(n, s.user, s.name, s.level) for n, s in enumerate(heat.seats)]
    series.calendar[0] = Fixture(
        heat.track.digest, heat.track.name, heat.id, list(range(len(heat.seats)))
    )
    series.rules, series.turn_clock = heat.rules, heat.turn_clock
    series.picker = next(number for number, seat in enumerate(heat.seats) if seat.host)
    await store.save(transaction, series)


@asynccontextmanager
async def _editing(
    service: Service, heat_id: int, by: Person, adding: Track | None = None
) -> AsyncIterator[Series]:
    async with (
        lobby.in_lobby(service, heat_id, by, as_host=True) as heat,
        service.db.transaction() as transaction,
    ):
        series = await load(transaction, heat.series or 0)
        yield series
        if adding:
            await layouts.save(transaction, adding)
        await _save(transaction, series, heat)
        heat.revision += 1  # the lobby shows its series, which a heat cannot see change
        await service.timer.put(transaction, BOARD, heat.id, service.now() + SHOW_GRACE)


async def _save(transaction: Transaction, series: Series, heat: Heat) -> None:
    """Write a series, with its calendar cut or drawn to length. No drawn track is a repeat."""
    length = 1 if series.drivers_pick else series.races
    series.calendar = [fixture_on(heat.track), *series.calendar[1:length]]
    series.chosen &= set(range(length))
    for race in range(1, length):
        used = [fixture.layout for fixture in series.calendar]
        if race == len(used) or (race not in series.chosen and used.count(used[race]) > 1):
            series.calendar[race : race + 1] = [fixture_on(lot(series)[0])]
    await save_with_layouts(transaction, series)
