"""What people do to a season: start it, enter it by driving, end it, remove a driver."""

from bot.core.database import Sql, Transaction
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Entrant, Entry
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.season import ORGANISER, Plan, Season, Tracks
from bot.grand_prix.model.series import Series, SeriesMotion, Status
from bot.grand_prix.service.calendars import fixture_on, lot, save_with_layouts, world_tour
from bot.grand_prix.service.editing import (
    check_no_series,
    check_under_way,
    edit,
    load,
    of_format,
    wake_up,
)
from bot.grand_prix.service.season.flow import open_trial_of
from bot.servers.service import check_not_barred, of_server
from bot.trials.model.trial import STAGE, Run
from bot.trials.service import runs, tables, trials


async def planned(service: Service, plan: Plan, server: int, channel: int) -> Series[Season]:
    """The season that a plan would give, if it started now."""
    zone, now = (await of_server(service.db, server)).zone, service.now()
    season = Season.starting(plan, zone, now)
    series = Series(0, server, channel, season, plan.seed, now, plan.stages)
    if plan.tracks is not Tracks.FRESH:
        tracks = world_tour() if plan.tracks is Tracks.WORLD_TOUR else lot(series)[: plan.stages]
        series.calendar, series.length = [fixture_on(track) for track in tracks], len(tracks)
    return series


async def check_can_start(sql: Sql, server: int, channel: int, by: Person) -> None:
    await check_not_barred(sql, server, by.id)
    await check_no_series(sql, channel)


async def start(service: Service, server: int, channel: int, by: Person, plan: Plan) -> None:
    series = await planned(service, plan, server, channel)
    series.entrants = [Entrant(ORGANISER, by.id, by.name, entry=Entry.ORGANISING)]
    async with service.db.transaction() as transaction:
        await check_can_start(transaction, server, channel, by)
        await save_with_layouts(transaction, series)
        await wake_up(service, transaction, series)


async def run_started(_: Service, transaction: Transaction, run: Run) -> None:
    """Setting out in a stage enters someone, or brings them back."""
    if run.trial.purpose == STAGE and run.user:
        entry = await store.enter_by_driving(transaction, run.trial.id, run.id, run.user, run.name)
        if entry is Entry.REMOVED:
            raise Refusal(No.REMOVED)


async def come_back(service: Service, series: Series[Season], person: Person) -> bool:
    """False unless they had withdrawn."""
    await check_not_barred(service.db, series.server, person.id)
    async with edit(service, series.id, wake=False) as stored:
        check_under_way(stored)
        entrant = stored.entrant_of(person.id)
        if entrant and entrant.entry is Entry.REMOVED:
            raise Refusal(No.REMOVED)
        if entrant is None or entrant.entry is not Entry.WITHDRAWN:
            return False
        entrant.entry = Entry.RACING
    return True


async def check_order(
    sql: Sql, series: Series[Season], by: Person, motion: SeriesMotion, subject: int
) -> None:
    """Nobody can hold a season up, so there is nothing to vote on: it takes a moderator."""
    check_under_way(series)
    if motion is SeriesMotion.REMOVE:
        if not by.moderator:
            raise Refusal(No.MODERATORS_REMOVE)
        if series.entrants[subject].entry is Entry.REMOVED:
            raise Refusal(No.ALREADY_REMOVED)
    elif not by.moderator:
        organised = series.entrants[ORGANISER].user == by.id
        if not organised or await _has_been_driven(sql, series, by):
            raise Refusal(No.MODERATORS_END)


async def order(
    service: Service, series_id: int, by: Person, motion: SeriesMotion, subject: int
) -> Series[Season]:
    async with service.db.transaction() as transaction:
        series = of_format(await load(transaction, series_id), Season)
        await check_order(transaction, series, by, motion, subject)
        trial = open_trial_of(series)
        if motion is SeriesMotion.REMOVE:
            series.entrants[subject].entry = Entry.REMOVED
            if trial and (user := series.entrants[subject].user):
                await runs.strike_driver(transaction, trial, user)
        else:
            if trial:
                await trials.close_now(service, transaction, trial)
            series.wind_up(Status.ENDED, service.now())
        await store.save(transaction, series)
        await wake_up(service, transaction, series)
    return series


async def _has_been_driven(sql: Sql, series: Series[Season], organiser: Person) -> bool:
    """A rival's finish counts before its stage closes, as the organiser may have seen it."""
    if any(result.keys() - {ORGANISER} for result in series.results):
        return True
    trial = open_trial_of(series)
    placed = await tables.placings(sql, trial, 0, 2) if trial else []
    return any(placing.user != organiser.id for placing in placed)
