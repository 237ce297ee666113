"""The one way to change a heat: lock, check, commit."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from bot.ballots import service as ballots
from bot.catalogue.service import layouts
from bot.core import deadlines
from bot.core.database import Sql, Transaction
from bot.core.deadlines import SHOW_GRACE
from bot.core.refusal import Person, Refusal
from bot.core.service import Seam, Service
from bot.core.timer import Timer
from bot.game.play import flag
from bot.game.race import Event
from bot.races import store
from bot.races.model.heat import (
    BOARD,
    CLOCKS,
    NOTICE,
    POLL,
    QUIET_FOR,
    SWEEP,
    Heat,
    News,
    Phase,
)
from bot.races.model.reasons import No
from bot.races.service import turns
from bot.races.service.automatic import play_on

TRAIL_ROUNDS = 6

# Each runs in the transaction in which a race starts, a series takes over a lobby, or any other
# heat stops being live.
HANDED_OVER = Seam[Callable[[Service, Transaction, Heat], Awaitable[None]]]()
RACE_STARTED = Seam[Callable[[Service, Transaction, Heat], Awaitable[None]]]()
HEAT_ENDED = Seam[Callable[[Service, Transaction, Heat], Awaitable[None]]]()


async def heat_in(sql: Sql, channel: int) -> Heat:
    if (heat_id := await store.live_in(sql, channel)) is None:
        raise Refusal(No.NO_RACE_HERE)
    return await store.load(sql, heat_id)


async def recent_events(sql: Sql, heat: Heat) -> list[Event]:
    """The last few rounds and every earlier crash: as cheap in round 100 as in round 10."""
    since = heat.the_race.played - TRAIL_ROUNDS * len(heat.seats)
    return await store.events(sql, heat, since, crashes=True)


@asynccontextmanager
async def edit_heat(
    service: Service, heat_id: int, by: Person | None = None
) -> AsyncIterator[Heat]:
    """Change a heat, make the automatic moves that follow, and commit all or nothing.

    With `by`, the caller then shows the heat; without, the timer does so at once.
    """
    async with service.locks["heat", heat_id], _naming(heat_id):
        heat, now = await store.load(service.db, heat_id), service.now()
        was_live, in_lobby = heat.live, heat.race is None
        looked, voting = _look(heat), _electorate(heat, service.timer)
        if was_live:
            turns.give_time_back(heat, service.outages)
        yield heat
        if by and was_live and (number := heat.seat_of(by.id)) is not None:
            heat.seats[number].seen_at = now
            if in_lobby:
                heat.active_at = now
            elif heat.is_brisk or heat.waits_once:  # someone who is there is not retired
                heat.seats[number].timeouts = 0
        await play_on(heat, service.solutions, now)
        if was_live and not heat.live and (heat.keeps_result or heat.phase is Phase.FINISHED):
            await flag_the_rest(service.db, heat)
        if heat.unsaved:
            heat.active_at = now
        turns.open_turns(heat, now)
        if heat.race:
            turns.ping_ahead(heat, now)
        hooks = service.plugged(RACE_STARTED) if in_lobby and heat.race else []
        if was_live and not heat.live:
            hooks += service.plugged(HANDED_OVER if heat.phase is Phase.HANDED_OVER else HEAT_ENDED)
            heat.active_at, heat.paused_until = now, None
            for seat in heat.seats:
                seat.plan, seat.votes = [], {}
        async with service.db.transaction() as transaction:
            await save_heat(
                service, transaction, heat, changed=was_live and _look(heat) != looked, by=by
            )
            await save_notices(service, transaction, heat)
            if was_live and in_lobby and heat.phase is not Phase.LOBBY:
                await _sweep_notices(service, transaction, heat)
            for hook in hooks:
                await hook(service, transaction, heat)
            if voting and _electorate(heat, service.timer) != voting:
                await ballots.review(service.timer, transaction, POLL, heat.id)


async def add_heat(service: Service, transaction: Transaction, heat: Heat) -> None:
    """Store a heat that is already lined up. Its clock opens the first turns, and shows it."""
    heat.began_at = service.now()
    await layouts.save(transaction, heat.track)
    await save_heat(service, transaction, heat, changed=False)
    await service.timer.put(transaction, CLOCKS, heat.id, service.now())


async def save_heat(
    service: Service,
    transaction: Transaction,
    heat: Heat,
    *,
    changed: bool = True,
    by: Person | None = None,
) -> None:
    """Write a heat with its deadlines. Call this directly only for a new one."""
    now = service.now()
    if changed:
        heat.revision += 1
    await store.save(transaction, heat)
    if changed:
        await service.timer.put(transaction, BOARD, heat.id, now + SHOW_GRACE if by else now)
    if heat.live:
        await service.timer.put(transaction, CLOCKS, heat.id, turns.next_time(heat, now))
    else:
        await deadlines.clear(transaction, CLOCKS, heat.id)


async def save_notices(service: Service, transaction: Transaction, heat: Heat) -> None:
    for notice in heat.unsaved_notices:
        if notice.news is News.INVITED:
            since = service.now() - QUIET_FOR
        else:  # once for each absence
            since = next(seat.seen_at for seat in heat.seats if seat.user == notice.user)
        await store.add_notice(transaction, heat, notice, since)
    if heat.unsaved_notices:
        await service.timer.put(transaction, NOTICE, heat.id, service.now())


async def _sweep_notices(service: Service, transaction: Transaction, heat: Heat) -> None:
    """Have a lobby's invitations taken down, now that there is nothing to join or start."""
    if await deadlines.is_pending(transaction, NOTICE, heat.id):
        await service.timer.put(transaction, SWEEP, heat.id, service.now() + deadlines.FIRST_RETRY)


async def serve_clocks(service: Service, heat_id: int) -> None:
    async with edit_heat(service, heat_id) as heat:
        if heat.live:
            turns.serve_clocks(heat, service.timer)


async def flag_the_rest(sql: Sql, heat: Heat) -> None:
    """Stop and place any cars that are still running. Those that ran out of time are retired."""
    if not heat.the_race.over:
        events = [*await recent_events(sql, heat), *heat.unsaved]
        absent = [n for n, seat in enumerate(heat.seats) if seat.timeouts >= turns.MAX_TIMEOUTS]
        heat.record(flag(heat.the_race, events, absent))


def _electorate(heat: Heat, timer: Timer) -> object:
    """What an open vote depends on besides its votes, or None if there is no such vote."""
    if heat.race is None or not any(seat.votes for seat in heat.seats):
        return None
    absent = [heat.is_holding_up(seat, timer) for seat in heat.seats]
    return heat.paused_until, [car.status for car in heat.race.cars], absent


@asynccontextmanager
async def _naming(heat_id: int) -> AsyncIterator[None]:
    """So that whoever logs an error can say which race it befell."""
    try:
        yield
    except Exception as error:
        error.add_note(f"race {heat_id}")
        raise


def _look(heat: Heat) -> object:
    """Everything that the channel is shown, so that a change in it makes a new revision."""
    seats = [
        (
            (seat.user, seat.name, seat.level, seat.host, seat.start),
            seat.turn and (seat.turn.revision, seat.turn.deadline),
            seat.pinged,
        )
        for seat in heat.seats
    ]
    played = heat.race and heat.race.played
    setup = heat.track, heat.rules, heat.turn_clock, heat.room, heat.ends_at
    return heat.phase, played, heat.paused_until, heat.repost, setup, seats
