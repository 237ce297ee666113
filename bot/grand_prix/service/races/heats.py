"""A race's heats: drawing them, starting each, and taking its result."""

import random
from copy import deepcopy
from dataclasses import replace

from bot.ballots import service as ballots
from bot.core.database import Sql, Transaction
from bot.core.service import Service
from bot.core.times import DAY, MINUTE
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Entrant, Entry, Lineup, Progress
from bot.grand_prix.model.heats import LARGEST_HEAT, grouped, moves_taken, sizes, spread
from bot.grand_prix.model.races import Overview, Phase, Races
from bot.grand_prix.model.scoring import in_turn, scoring_places
from bot.grand_prix.model.series import POLL, Series, Status, is_of
from bot.grand_prix.service.calendars import track_of
from bot.grand_prix.service.editing import of_format, wake_up
from bot.grand_prix.service.races.phases import (
    INTERVAL,
    after_heat,
    edit_races,
    enter,
    heats_that_are,
    load_races,
    time_to_answer,
)
from bot.grand_prix.service.races.tracks import par_of, rules_on
from bot.races.model.heat import Exit, Heat, Seat
from bot.races.model.heat import Phase as HeatPhase
from bot.races.service import heats, lobby, motions, outages
from bot.races.service.editing import add_heat, edit_heat, flag_the_rest, serve_clocks
from bot.races.service.estimate import time_by_post
from bot.races.service.turns import MAX_TIMEOUTS
from bot.records.service.ratings import FIRST_POINTS, points_of

SLACK = 1.5  # a heat that others wait for gets this many times the usual length of one
SHORTEST_LIMIT = 10 * MINUTE


async def draw_heats(sql: Sql, series: Series[Races], par: int, now: int) -> None:
    """Seat everyone for the next race. Storing that is what starts it."""
    races, starters = series.state, [entrant.number for entrant in series.starters]
    last = series.calendar[series.done - 1].heats if series.done else []
    if len(sizes(len(starters))) == 1:
        drawn = [in_turn(starters, after=last[0].seats[0] if last and last[0].seats else -1)]
    else:
        rank = {row.driver: rank for rank, row in enumerate(series.table)}
        if rank:
            drawn = grouped(sorted(starters, key=lambda driver: rank.get(driver, len(rank))))
        else:
            drawn = spread(await _by_rating(sql, series))
        lot = random.Random(f"{series.seed}.{series.done}")
        drawn = [lot.sample(seats, len(seats)) for seats in drawn]
    raced_last = {driver for lineup in last for driver in lineup.seats}
    for seats in drawn:
        races.hand_out_liveries(seats, raced_last, len(series.entrants))
    series.fixture.par, series.fixture.heats = par, [Lineup(seats) for seats in drawn]
    races.overview, races.no_threads = Overview(), False
    enter(series, Phase.RACING, now)


async def _by_rating(sql: Sql, series: Series[Races]) -> list[int]:
    """The best first. Computers come last, so that they are dealt to different heats."""
    points = await points_of(sql, series.server, [e.user for e in series.starters if e.user])

    def rating(entrant: Entrant) -> tuple[bool, int]:
        return entrant.user is None, -points.get(entrant.user or 0, FIRST_POINTS)

    return [entrant.number for entrant in sorted(series.starters, key=rating)]


async def place_heat(
    service: Service, series: Series[Races], number: int, thread: int | None
) -> None:
    """Start a heat in a thread or, with None, in the series' channel. One that is running moves."""
    if not (lineup := series.fixture.heats[number]).lost_thread:
        await _start_heat(service, series, number, thread)
        return
    await outages.move(service, lineup.heat or 0, thread or series.channel)
    async with edit_races(service, series.id, wake=False) as stored:
        moved = stored.calendar[series.done].heats[number]
        moved.thread, moved.lost_thread = thread, False
        stored.state.heat = stored.state.heat if thread else moved.heat or 0


async def keeps_heat(service: Service, heat: Heat) -> bool:
    """Whether a heat whose channel is gone was in a thread, and so will be given another."""
    if heat.series is None:
        return False
    async with edit_races(service, heat.series) as series:
        for lineup in heats_that_are(series, Progress.RUNNING):
            if lineup.heat == heat.id and series.live and (lineup.thread or lineup.lost_thread):
                lineup.thread, lineup.lost_thread = None, True
                return True
    return False


async def _start_heat(
    service: Service, before: Series[Races], number: int, thread: int | None
) -> None:
    """Make a heat that is waiting, in the transaction that records where it is.

    Nothing is stored if the series has changed meanwhile.
    """
    series, now = deepcopy(before), service.now()
    lineup = series.fixture.heats[number]
    lineup.seats = [seat for seat in lineup.seats if series.entrants[seat] in series.starters]
    heat = await _lined_up(service, series, lineup, thread) if lineup.seats else None
    async with service.db.transaction() as transaction:
        if await store.load(transaction, series.id) != before:
            return
        lineup.thread, lineup.progress = thread, Progress.RUNNING if heat else Progress.VOID
        if heat:
            await add_heat(service, transaction, heat)
            lineup.heat = heat.id
            series.state.heat = series.state.heat if thread else heat.id
        after_heat(series, now)
        await store.save(transaction, series)


async def _lined_up(
    service: Service, series: Series[Races], lineup: Lineup, thread: int | None
) -> Heat:
    races, track = series.state, await track_of(service.db, series.fixture)
    drivers = [series.entrants[number] for number in lineup.seats]
    heat = Heat(
        0,
        series.server,
        thread or series.channel,
        track,
        rules_on(track, races.rules),
        series.fixture.par,
        races.turn_clock,
        seed=random.getrandbits(62),
        seats=[Seat(d.user, d.name, d.level, livery=races.livery_of(d.number)) for d in drivers],
        active_at=service.now(),
        series=series.id,
    )
    for seat in heat.humans:
        seat.newcomer = not await heats.has_raced(service.db, seat.user or 0)
    if series.fixture.is_split:
        heat.ends_at = service.now() + time_limit(heat)
    await lobby.line_up(service, heat)
    return heat


def time_limit(heat: Heat) -> int:
    """The same for every heat of a race, and long enough for two of its slowest turns."""
    usual = round(SLACK * time_by_post(heat, drivers=LARGEST_HEAT))
    return max(usual, 2 * min(heat.turn_clock or DAY, DAY), SHORTEST_LIMIT)


async def longest_time(service: Service, series: Series[Races], lobby: Heat) -> int:
    """How long a split lobby's races may take. One with no track yet counts as the first."""
    tracks = [await track_of(service.db, fixture) for fixture in series.calendar[1:]]
    pars = [await par_of(service, lobby.rules, track) or lobby.par for track in tracks]
    to_pick = series.length - len(series.calendar)
    racing = sum(time_limit(replace(lobby, par=par)) + INTERVAL for par in pars)
    picked = to_pick * (time_to_answer(lobby.turn_clock) + INTERVAL + time_limit(lobby))
    return time_limit(lobby) + racing + picked


async def give_time_back(service: Service) -> None:
    """After an outage, so that each board and the list of heats show their later end at once."""
    for series in await store.in_heats(service.db):
        for lineup in heats_that_are(of_format(series, Races), Progress.RUNNING):
            await serve_clocks(service, lineup.heat or 0)
        async with service.db.transaction() as transaction:
            await wake_up(service, transaction, series)


async def heat_ended(service: Service, transaction: Transaction, heat: Heat) -> None:
    """Note a heat's result in the transaction that ends it."""
    series = await store.load(transaction, heat.series) if heat.series else None
    if not is_of(series, Races):
        return
    if series.state.in_lobby:
        await store.delete(transaction, series.id)
        return
    running = heats_that_are(series, Progress.RUNNING)
    if (lineup := next((it for it in running if it.heat == heat.id), None)) is None:
        return
    _take_result(series, lineup, heat)
    if not series.live:
        _count_last_race(series)
    elif heat.phase is HeatPhase.FORGOTTEN and not series.fixture.is_split:
        series.wind_up(Status.FORGOTTEN, service.now())
    else:
        after_heat(series, service.now())
    await store.save(transaction, series)
    await wake_up(service, transaction, series)
    await ballots.review(service.timer, transaction, POLL, series.id)


def _take_result(series: Series[Races], lineup: Lineup, heat: Heat) -> None:
    for entrant in timed_out(series, lineup, heat):
        entrant.entry = Entry.SITTING_OUT
    series.state.back = [driver for driver in series.state.back if driver not in lineup.seats]
    if heat.phase is HeatPhase.FINISHED:
        lineup.progress, lineup.places = Progress.SCORED, scoring_places(heat.the_race)
        lineup.moves = moves_taken(heat.the_race)
    else:
        lineup.progress = Progress.UNDECIDED
    lineup.lost_thread = False


def _count_last_race(series: Series[Races]) -> None:
    """A race stands though its series was ended first, if no heat is left without a result."""
    if all(lineup.is_over for lineup in series.fixture.heats):
        series.done, series.state.phase = series.done + 1, Phase.BETWEEN
        if series.is_settled:
            series.status = Status.FINISHED  # the last notice is still to be posted


def timed_out(series: Series[Races], lineup: Lineup, heat: Heat) -> list[Entrant]:
    """Those whom the clock has stopped in a heat, and who have not rejoined."""
    seated = zip(lineup.seats, heat.seats, strict=True)
    out = {driver for driver, seat in seated if seat.timeouts >= MAX_TIMEOUTS}
    return [e for e in series.starters if e.number in out and e.number not in series.state.back]


async def once_ended(sql: Sql, series_id: int) -> Series[Races]:
    """The series as it would be if it were ended now, which keeps the result of a heat won."""
    series = await load_races(sql, series_id)
    for lineup in heats_that_are(series, Progress.RUNNING):
        if (heat := await heats.load(sql, lineup.heat or 0)).keeps_result:
            await flag_the_rest(sql, heat)
            _take_result(series, lineup, heat)
    if series.state.is_racing:
        _count_last_race(series)
    return series


async def settle(service: Service, series: Series[Races]) -> bool:
    """Stop the heats of a series that has ended, and retire the cars of people who have gone.

    True if the series should be looked at again.
    """
    running = heats_that_are(series, Progress.RUNNING)
    for lineup in running:
        drivers = enumerate(series.entrants[number] for number in lineup.seats)
        # A computer that made room for a late entrant still finishes its race.
        gone = [(n, e) for n, e in drivers if e.entry is Entry.REMOVED or (e.gone and not e.level)]
        if series.live and not gone:
            continue
        async with edit_heat(service, lineup.heat or 0) as heat:
            if not series.live and heat.live:
                heat.phase = HeatPhase.ENDED
            for seat, entrant in gone:
                left = entrant.entry is Entry.WITHDRAWN
                motions.withdraw(heat, seat, None if left else Exit.REMOVED)
    return bool(running) and await store.load(service.db, series.id) != series
