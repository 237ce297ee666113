"""What a series does by itself from race to race. Each step follows from what is stored."""

import random
from copy import deepcopy

from bot.ballots import service as ballots
from bot.core import deadlines
from bot.core.database import Transaction
from bot.core.service import Service
from bot.core.times import DAY, MINUTE
from bot.game.rules import MAX_PAR
from bot.grand_prix import store
from bot.grand_prix.model.scoring import in_turn, scoring_places
from bot.grand_prix.model.series import POLL, STEWARD, Entry, Phase, Series, Unfit
from bot.grand_prix.service.calendars import lot, save_with_layouts
from bot.grand_prix.service.entries import edit, fixture_on, rules_on, timed_out, track_of
from bot.grand_prix.service.motions import decide_by_default
from bot.races.model.heat import CLOCKS, Exit, Heat, Seat
from bot.races.model.heat import Phase as HeatPhase
from bot.races.service import heats, lobby, motions
from bot.races.service.editing import edit_heat, save_heat
from bot.servers import service as settings
from tracks.track import Track, TrackError

INTERVAL = MINUTE
SHORTEST_ANSWER, LONGEST_ANSWER = 10 * MINUTE, 2 * DAY
STALL = 7 * DAY
ASKING = Phase.UNDECIDED, Phase.PICKING, Phase.STALLED


def wait_of(series: Series) -> int | None:
    """How long this phase lasts, from when the channel is told of it."""
    answer = min(max(series.turn_clock or LONGEST_ANSWER, SHORTEST_ANSWER), LONGEST_ANSWER)
    return {
        Phase.UNDECIDED: answer,
        Phase.PICKING: answer,
        Phase.STALLED: STALL,
        Phase.INTERVAL: INTERVAL,
        Phase.FINAL: 0,
    }.get(series.phase)


def is_due(series: Series, now: int) -> bool:
    return series.posted == series.notice and series.due is not None and series.due <= now


async def race_ended(service: Service, transaction: Transaction, heat: Heat) -> None:
    """Note a race's places in the transaction that ends it."""
    series = await store.load(transaction, heat.series) if heat.series else None
    if series and not series.live and heat.phase is HeatPhase.FINISHED:
        await _score_last_race(transaction, series, heat)
    if series is None or series.phase is not Phase.RACING:
        return
    if heat.race is None:
        await store.delete(transaction, series.id)
        return
    now = service.now()
    for entrant in await timed_out(transaction, series, heat):
        entrant.entry = Entry.SITTING_OUT
    series.back = []
    if heat.phase is HeatPhase.FINISHED:
        series.score_race(scoring_places(heat.race))
        series.enter(Phase.BETWEEN, now, table=True)
    elif heat.phase is HeatPhase.ENDED:
        series.enter(Phase.UNDECIDED, now)
    else:
        series.wind_up(Phase.FORGOTTEN, now)
    await store.save(transaction, series)
    await service.timer.put(transaction, STEWARD, series.id, now)
    await ballots.review(service.timer, transaction, POLL, series.id)


async def _score_last_race(transaction: Transaction, series: Series, heat: Heat) -> None:
    """A finish stands though its series was ended first, and may be what wins the title."""
    series.score_race(scoring_places(heat.the_race))
    if series.is_settled:
        series.phase = Phase.FINISHED  # the last notice is still to be posted
    await store.save(transaction, series)


async def settle_race(service: Service, series: Series) -> None:
    """Stop the race of a series that has ended, and retire the cars of people who have gone."""
    if series.in_lobby or await heats.live_in(service.db, series.channel) != series.heat:
        return
    async with edit_heat(service, series.heat) as heat:
        if not series.live and heat.live:
            heat.phase = HeatPhase.ENDED
        for seat, number in enumerate(series.calendar[series.run].seats):
            entrant = series.entrants[number]
            # A computer that made room for a late entrant still finishes its race.
            if entrant.entry is Entry.REMOVED or (entrant.gone and not entrant.level):
                left = entrant.entry is Entry.WITHDRAWN
                motions.withdraw(heat, seat, None if left else Exit.REMOVED)


async def advance(service: Service, before: Series) -> bool:
    """Take the next step, if one is due. True if the series should be looked at again."""
    if not before.live or before.phase is Phase.RACING:
        return False
    series = deepcopy(before)
    heat = await _step(service, series)
    if series == before:
        return False
    # A step may solve a track, so it is worked out first and kept only if nothing has moved.
    async with service.db.transaction() as transaction:
        if await store.load(transaction, series.id) == before:
            if heat:
                # Its own clock opens the first turns, and the first board follows from that.
                await save_heat(service, transaction, heat, changed=False)
                await service.timer.put(transaction, CLOCKS, heat.id, service.now())
                series.heat = series.calendar[series.run].heat = heat.id
            await save_with_layouts(transaction, series)
            await ballots.review(service.timer, transaction, POLL, series.id)
    return True


async def rest(service: Service, series: Series, until: int | None) -> bool:
    """Sleep until then, or until something happens. False if the series has changed meanwhile."""
    async with service.db.transaction() as transaction:
        if await store.load(transaction, series.id) != series:
            return False
        if until is None:
            await deadlines.clear(transaction, STEWARD, series.id)
        else:
            await service.timer.put(transaction, STEWARD, series.id, until)
    return True


async def ask_again(service: Service, transaction: Transaction, server: int) -> None:
    """Start every wait for an answer afresh, in a server where none could be given."""
    for series in await store.running(transaction, server):
        if series.phase in ASKING and series.posted == series.notice:
            series.enter(series.phase, service.now())
            await store.save(transaction, series)
            await service.timer.put(transaction, STEWARD, series.id, service.now())


async def give_up(service: Service, series_id: int) -> None:
    """Close a series whose channel cannot be told anything. A title that was won stands."""
    async with edit(service, series_id, wake=False) as series:
        if series.live:
            series.wind_up(Phase.FORGOTTEN, service.now())
        series.posted = series.notice


async def _step(service: Service, series: Series) -> Heat | None:
    welcome = []
    for entrant in series.may_return:
        if not await settings.is_barred(service.db, series.server, entrant.user or 0):
            welcome.append(entrant)
        elif not entrant.gone:
            entrant.entry = Entry.WITHDRAWN
    now, phase = service.now(), series.phase
    due, manned = is_due(series, now), any(entrant.user for entrant in series.starters)
    if phase is Phase.FINAL:
        if due:
            series.enter(Phase.FINISHED, now)
    elif series.run == series.races:
        series.enter(Phase.FINAL, now)
    elif not welcome:
        series.wind_up(Phase.FORGOTTEN, now)
    elif due and phase in ASKING and _fell_in_outage(service, series):
        series.enter(phase, now)
    elif phase is Phase.UNDECIDED:
        if due:
            decide_by_default(series, now)
    elif not manned:
        if phase is not Phase.STALLED:
            series.enter(Phase.STALLED, now)
        elif due:
            series.wind_up(Phase.FORGOTTEN, now)
    elif phase is Phase.PICKING and series.entrants[series.picker] in series.starters:
        if due:
            await _draw_track(service, series, None)
    elif phase is not Phase.INTERVAL:
        await _find_track(service, series)
    elif due:
        return await _line_up(service, series)
    return None


def _fell_in_outage(service: Service, series: Series) -> bool:
    """Nobody loses their say because the bot could not be reached."""
    return (series.due or 0) <= (service.timer.running_since or 0)


async def _find_track(service: Service, series: Series) -> None:
    if series.run == len(series.calendar):
        people = (entrant.number for entrant in series.humans)
        series.picker = in_turn(people, after=series.picker)[0]
        series.enter(Phase.PICKING, service.now())
        return
    track = await track_of(service.db, series.calendar[series.run])
    if await _par(service, series, track):
        series.enter(Phase.INTERVAL, service.now())
    else:
        await _draw_track(service, series, track)


async def _draw_track(service: Service, series: Series, instead_of: Track | None) -> None:
    series.unfit = None
    if instead_of:
        _, room = await _fit(service, series, instead_of)
        series.unfit = Unfit(instead_of.name, room)
    for track in lot(series):
        if await _par(service, series, track):
            series.calendar[series.run : series.run + 1] = [fixture_on(track)]
            series.drawn = series.run
            series.enter(Phase.INTERVAL, service.now())
            return
    series.wind_up(Phase.FORGOTTEN, service.now())


async def _line_up(service: Service, series: Series) -> Heat | None:
    fixture, now = series.calendar[series.run], service.now()
    track = await track_of(service.db, fixture)
    if (par := await _par(service, series, track)) is None:  # someone has joined since
        await _draw_track(service, series, track)
        return None
    led = series.calendar[series.run - 1].seats[0] if series.run else -1
    fixture.seats = in_turn((entrant.number for entrant in series.starters), after=led)
    series.hand_out_liveries()
    drivers = [series.entrants[number] for number in fixture.seats]
    heat = Heat(
        0,
        series.server,
        series.channel,
        track,
        rules_on(track, series.rules),
        par,
        series.turn_clock,
        seed=random.getrandbits(62),
        seats=[Seat(d.user, d.name, d.level, livery=series.livery_of(d.number)) for d in drivers],
        active_at=now,
        series=series.id,
    )
    await lobby.line_up(service, heat)
    series.enter(Phase.RACING, now)
    return heat


async def _par(service: Service, series: Series, track: Track) -> int | None:
    """Par, or None unless the whole field can race there under the series' rules."""
    par, room = await _fit(service, series, track)
    return par if room >= len(series.starters) else None


async def _fit(service: Service, series: Series, track: Track) -> tuple[int | None, int]:
    """Par under the series' rules, and how many cars can race there."""
    rules = rules_on(track, series.rules)
    try:
        par = (await service.solutions.get(track, rules)).par
    except TrackError:  # too hard to solve
        return None, 0
    if par is None or par > MAX_PAR:
        return None, 0
    return par, len(await lobby.usable_starts(service, track, rules))
