"""What people do to a season: start it, enter it by driving, end it, remove a driver."""

from bot.core.database import Sql, Transaction
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.season import ORGANISER, STAGE, Plan, Season, Tracks, first_close
from bot.grand_prix.model.series import STEWARD, Entrant, Entry, Phase, Series, SeriesMotion
from bot.grand_prix.service.calendars import lot, save_with_layouts, world_tour
from bot.grand_prix.service.entries import check_no_series, check_under_way, fixture_on, load
from bot.servers.service import check_not_barred
from bot.trials.model.trial import Run
from bot.trials.service.trials import close_now
from bot.trials.store import runs, table


def planned(plan: Plan, server: int, channel: int, now: int) -> Series:
    """The season that a plan would give, if it started now."""
    series = Series(0, server, channel, plan.seed, now, phase=Phase.BETWEEN, races=plan.stages)
    series.season = Season(plan.cadence, first_close(plan, now))
    if plan.tracks is not Tracks.FRESH:
        tracks = world_tour() if plan.tracks is Tracks.WORLD_TOUR else lot(series)[: plan.stages]
        series.calendar, series.races = [fixture_on(track) for track in tracks], len(tracks)
    return series


async def check_can_start(sql: Sql, server: int, channel: int, by: Person) -> None:
    await check_not_barred(sql, server, by.id)
    await check_no_series(sql, channel)


async def start(service: Service, server: int, channel: int, by: Person, plan: Plan) -> Series:
    series = planned(plan, server, channel, service.now())
    series.entrants = [Entrant(ORGANISER, by.id, by.name, entry=Entry.ORGANISING)]
    async with service.db.transaction() as transaction:
        await check_can_start(transaction, server, channel, by)
        await save_with_layouts(transaction, series)
        await service.timer.put(transaction, STEWARD, series.id, service.now())
    return series


async def run_started(_: Service, transaction: Transaction, run: Run) -> None:
    """Setting out in a stage enters someone, or brings them back."""
    if run.trial.purpose == STAGE and run.user:
        entry = await store.enter_by_driving(transaction, run.trial.id, run.user, run.name)
        if entry is Entry.REMOVED:
            raise Refusal(No.REMOVED)


async def come_back(service: Service, series_id: int, person: Person) -> bool:
    """False unless they had withdrawn."""
    async with service.db.transaction() as transaction:
        series = await load(transaction, series_id)
        await check_not_barred(transaction, series.server, person.id)
        entrant = series.entrant_of(person.id)
        if entrant is None or entrant.entry is not Entry.WITHDRAWN:
            return False
        entrant.entry = Entry.RACING
        await store.save(transaction, series)
    return True


async def check_order(
    sql: Sql, series: Series, by: Person, motion: SeriesMotion, subject: int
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
) -> Series:
    async with service.db.transaction() as transaction:
        series = await load(transaction, series_id)
        await check_order(transaction, series, by, motion, subject)
        if motion is SeriesMotion.REMOVE:
            series.entrants[subject].entry = Entry.REMOVED
            if series.phase is Phase.OPEN and (user := series.entrants[subject].user):
                await runs.strike_driver(transaction, series.open_trial, user)
        else:
            if series.phase is Phase.OPEN:
                await close_now(service, transaction, series.open_trial)
            series.wind_up(Phase.ENDED, service.now())
        await store.save(transaction, series)
        await service.timer.put(transaction, STEWARD, series_id, service.now())
    return series


async def _has_been_driven(sql: Sql, series: Series, organiser: Person) -> bool:
    """A rival's finish counts before its stage closes, as the organiser may have seen it."""
    if any(result.keys() - {ORGANISER} for result in series.results):
        return True
    if series.phase is not Phase.OPEN:
        return False
    return any(it.user != organiser.id for it in await table.placings(sql, series.open_trial, 0, 2))
