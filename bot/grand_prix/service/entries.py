"""The one way to change a series, and what one driver can do in it: join, withdraw, pick."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.ballots import service as ballots
from bot.catalogue.service import layouts
from bot.core.database import Sql
from bot.core.refusal import Gone, Person, Refusal
from bot.core.service import Service
from bot.game.race import Hand, Outcome, Status
from bot.game.rules import MAX_CARS, Rules
from bot.grand_prix import store
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.series import POLL, STEWARD, Entrant, Entry, Fixture, Phase, Series
from bot.races.model.heat import Heat
from bot.races.model.heat import Phase as HeatPhase
from bot.races.service import heats, lobby
from tracks.track import Track


async def load(sql: Sql, series_id: int) -> Series:
    if (series := await store.load(sql, series_id)) is None:
        raise Gone(No.SERIES_GONE)
    return series


async def series_in(service: Service, channel: int) -> Series:
    if (series := await store.live_in(service.db, channel)) is None:
        raise Refusal(No.NO_SERIES_HERE)
    return series


async def claim_channel(sql: Sql, channel: int) -> None:
    """A series of races keeps its channel between them. A season shares its channel."""
    if (series := await store.live_in(sql, channel)) and not series.season:
        raise lobby.ChannelTaken(No.BETWEEN_RACES, heat=series.heat)


async def check_no_series(sql: Sql, channel: int) -> None:
    if series := await store.live_in(sql, channel):
        raise lobby.ChannelTaken(No.SERIES_HERE, heat=series.heat)


async def export(service: Service, user: int) -> dict[str, object]:
    return {"series": await store.entries_of(service.db, user)}


@asynccontextmanager
async def edit(service: Service, series_id: int, *, wake: bool = True) -> AsyncIterator[Series]:
    """Change a series in one transaction. Its deadline's handler then does whatever follows.

    That handler passes `wake=False`: a fresh deadline would forget that it has been failing.
    """
    async with service.db.transaction() as transaction:
        series = await load(transaction, series_id)
        voting = series.phase, [entrant.entry for entrant in series.entrants]
        yield series
        if voting != (series.phase, [entrant.entry for entrant in series.entrants]):
            await ballots.review(service.timer, transaction, POLL, series_id)
        await store.save(transaction, series)
        if wake:
            await service.timer.put(transaction, STEWARD, series_id, service.now())


def check_under_way(series: Series) -> None:
    if not series.live or series.run == series.races:
        raise Refusal(No.SERIES_OVER)
    if series.in_lobby:
        raise Refusal(No.NOT_STARTED)


async def join(service: Service, series_id: int, person: Person) -> Entrant | None:
    """Join late, or come back. Returns the computer that gave up its place, if one did."""
    heat = await heats.load(service.db, (await load(service.db, series_id)).heat)
    await lobby.new_seat(service, heat.server, person)
    # The clock may have retired them from the race still being run, before they sit out.
    seat = heat.seat_of(person.id) if heat.phase is HeatPhase.RUNNING else None
    retired = seat is not None and heat.the_race.cars[seat].status is Status.RETIRED
    async with edit(service, series_id) as series:
        check_under_way(series)
        entrant = series.entrant_of(person.id)
        if (
            entrant
            and entrant.entry is Entry.RACING
            and (not retired or entrant.number in series.back)
        ):
            raise Refusal(No.ALREADY_IN)
        if entrant and entrant.entry is Entry.REMOVED:
            raise Refusal(No.REMOVED)
        if series.phase is Phase.RACING and series.run + 1 == series.races:
            raise Refusal(No.LAST_RACE_STARTED)
        computer = None
        if entrant not in series.starters and len(series.starters) >= MAX_CARS:
            computer = next((other for other in reversed(series.starters) if other.level), None)
            if computer is None:
                raise Refusal(No.FIELD_FULL, limit=MAX_CARS)
            computer.entry = Entry.WITHDRAWN  # a person matters more
        if entrant:
            entrant.name, entrant.entry = person.name, Entry.RACING
            if retired and series.phase is Phase.RACING:
                series.back.append(entrant.number)
        else:
            series.entrants.append(Entrant(len(series.entrants), person.id, person.name))
    return computer


async def timed_out(sql: Sql, series: Series, heat: Heat) -> list[Entrant]:
    """Those whom the clock has retired from the current race, and who have not rejoined."""
    retired = {
        series.calendar[series.run].seats[event.seat]
        for event in await heats.events(sql, heat)
        if event.outcome is Outcome.RETIRED and event.hand is Hand.AUTOPILOT
    }
    return [e for e in series.starters if e.number in retired and e.number not in series.back]


def check_can_withdraw(series: Series, user: int) -> Entrant:
    check_under_way(series)
    entrant = series.entrant_of(user)
    if entrant is None or entrant.gone or entrant.entry is Entry.ORGANISING:
        raise Refusal(No.NOT_ENTERED)
    return entrant


async def withdraw(service: Service, series_id: int, user: int) -> None:
    """Leave a series and retire from its race. Points already won stay in the table."""
    async with edit(service, series_id) as series:
        check_can_withdraw(series, user).entry = Entry.WITHDRAWN


async def withdraw_everywhere(service: Service, user: int, server: int | None) -> None:
    """Withdraw a player from every series that has started. A lobby is left as any heat is."""
    for series in await store.entered_by(service.db, user, server, live=True):
        with suppress(Refusal):  # they are out of it already
            await withdraw(service, series.id, user)


async def awaiting_pick(service: Service, server: int, channel: int, user: int) -> int | None:
    """The series that a player's pick is for: this channel's, or with none here their only one."""
    here = await store.live_in(service.db, channel)
    entered = [here] if here else await store.entered_by(service.db, user, server, live=True)
    waiting = [series.id for series in entered if _is_picking(series, user)]
    return waiting[0] if len(waiting) == 1 else None


def check_can_pick(series: Series, user: int) -> None:
    check_under_way(series)
    if not series.drivers_pick:
        raise Refusal(No.CALENDAR_SET)
    if not _is_picking(series, user):
        raise Refusal(No.NOT_YOUR_PICK)


async def pick(service: Service, series_id: int, by: Person, track: Track) -> None:
    series = await load(service.db, series_id)
    check_can_pick(series, by.id)
    await check_track(service, track, series.rules, len(series.starters))
    async with service.db.transaction() as transaction:
        series = await load(transaction, series_id)
        check_can_pick(series, by.id)
        series.calendar.append(fixture_on(track))
        series.enter(Phase.INTERVAL, service.now())
        await layouts.save(transaction, track)
        await store.save(transaction, series)
        await service.timer.put(transaction, STEWARD, series_id, service.now())


async def check_track(service: Service, track: Track, rules: Rules, cars: int) -> None:
    """Refuse a track that someone has chosen, if the field could not race on it."""
    rules = rules_on(track, rules)
    await service.solutions.par(track, rules)
    room = len(await lobby.usable_starts(service, track, rules))
    if room < cars:
        raise Refusal(No.TRACK_TOO_SMALL, room=room, cars=cars)


def rules_on(track: Track, rules: Rules) -> Rules:
    return rules if track.line else replace(rules, laps=1)


def fixture_on(track: Track) -> Fixture:
    return Fixture(track.digest, track.name)


async def track_of(sql: Sql, fixture: Fixture) -> Track:
    return replace(await layouts.load(sql, fixture.layout), name=fixture.track_name)


def _is_picking(series: Series, user: int) -> bool:
    return series.phase is Phase.PICKING and series.entrants[series.picker].user == user
