"""The one way to change a series, and what one driver can do in it: join, withdraw, pick."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.catalogue.store import layouts
from bot.core.database import Sql
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.game.race import Hand, Outcome, Status
from bot.game.rules import MAX_CARS, Rules
from bot.grand_prix import store
from bot.grand_prix.model.series import Entrant, Entry, Fixture, Series, Stage
from bot.races import store as heats
from bot.races.model import Heat, Phase
from bot.races.service import lobby
from tracks.track import Track


class SeriesGone(Refusal):
    def __init__(self) -> None:
        super().__init__("That Grand Prix is no longer stored. Start another with `/gp new`.")


async def load(sql: Sql, series_id: int) -> Series:
    if (series := await store.load(sql, series_id)) is None:
        raise SeriesGone
    return series


async def series_in(service: Service, channel: int) -> Series:
    if (series := await store.live_in(service.db, channel)) is None:
        raise Refusal(
            "There is no Grand Prix in this channel. `/gp list` shows where there is one, "
            "and `/gp new` starts one."
        )
    return series


@asynccontextmanager
async def edit(service: Service, series_id: int, *, wake: bool = True) -> AsyncIterator[Series]:
    """Change a series in one transaction. Its deadline's handler then does whatever follows.

    That handler passes `wake=False`: a fresh deadline would forget that it has been failing.
    """
    async with service.db.transaction() as transaction:
        series = await load(transaction, series_id)
        yield series
        await store.save(transaction, series)
        if wake:
            await service.timer.put(transaction, store.DEADLINE, series_id, service.now())


def check_under_way(series: Series) -> None:
    if not series.live or series.run == series.races:
        raise Refusal("That Grand Prix is over. Start another with `/gp new`.")
    if series.in_lobby:
        raise Refusal("This Grand Prix has not started. Use its lobby: `/race board` shows it.")


async def join(service: Service, series_id: int, person: Person) -> Entrant | None:
    """Join late, or come back. Returns the computer that gave up its place, if one did."""
    heat = await service.heat((await load(service.db, series_id)).heat)
    await lobby.new_seat(service, heat.server, person)
    # The clock may have retired them from the race still being run, before they sit out.
    seat = heat.seat_of(person.id) if heat.phase is Phase.RUNNING else None
    retired = seat is not None and heat.started.cars[seat].status is Status.RETIRED
    async with edit(service, series_id) as series:
        check_under_way(series)
        entrant = series.entrant_of(person.id)
        if (
            entrant
            and entrant.entry is Entry.RACING
            and (not retired or entrant.number in series.back)
        ):
            raise Refusal("You are already in. You will be pinged when it is your move.")
        if entrant and entrant.entry is Entry.REMOVED:
            raise Refusal("You were removed from this Grand Prix. `/gp new` starts another.")
        if series.stage is Stage.RACING and series.run + 1 == series.races:
            raise Refusal("The last race has started. Catch the next Grand Prix.")
        computer = None
        if entrant not in series.starters and len(series.starters) >= MAX_CARS:
            computer = next((other for other in reversed(series.starters) if other.level), None)
            if computer is None:
                raise Refusal(f"The field is full at {MAX_CARS}. `/gp new` starts another series.")
            computer.entry = Entry.WITHDRAWN  # a person matters more
        if entrant:
            entrant.name, entrant.entry = person.name, Entry.RACING
            series.back += [entrant.number] * (retired and series.stage is Stage.RACING)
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
    if entrant is None or entrant.gone:
        raise Refusal("You are not in this Grand Prix. `/gp join` enters you.")
    return entrant


async def withdraw(service: Service, series_id: int, user: int) -> None:
    """Leave a series and retire from its race. Points already won stay in the table."""
    async with edit(service, series_id) as series:
        check_can_withdraw(series, user).entry = Entry.WITHDRAWN


async def withdraw_everywhere(service: Service, user: int, server: int | None = None) -> None:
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
        raise Refusal("This calendar was set at the start. `/gp standings` shows it.")
    if not _is_picking(series, user):
        raise Refusal("It is not your turn to pick a track. You will be pinged when it is.")


async def pick(service: Service, series_id: int, by: Person, track: Track) -> None:
    series = await load(service.db, series_id)
    check_can_pick(series, by.id)
    await check_track(service, track, series.rules, len(series.starters))
    async with service.db.transaction() as transaction:
        series = await load(transaction, series_id)
        check_can_pick(series, by.id)
        series.calendar.append(fixture_on(track))
        series.enter(Stage.INTERVAL, service.now())
        await layouts.save(transaction, track)
        await store.save(transaction, series)
        await service.timer.put(transaction, store.DEADLINE, series_id, service.now())


async def check_track(service: Service, track: Track, rules: Rules, cars: int) -> None:
    """Refuse a track that someone has chosen, if the field could not race on it."""
    rules = rules_on(track, rules)
    await service.solutions.par(track, rules)
    room = len(await lobby.usable_starts(service, track, rules))
    if room < cars:
        raise Refusal(f"That track has room for {room} of the {cars} cars. Pick another.")


def rules_on(track: Track, rules: Rules) -> Rules:
    return rules if track.line else replace(rules, laps=1)


def fixture_on(track: Track) -> Fixture:
    return Fixture(track.digest, track.name)


def _is_picking(series: Series, user: int) -> bool:
    return series.stage is Stage.PICKING and series.entrants[series.picker].user == user
