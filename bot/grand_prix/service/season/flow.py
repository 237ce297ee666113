"""What a season does by itself from stage to stage. Each step follows from what is stored."""

from random import randint

from bot.core.database import Sql, Transaction
from bot.core.refusal import No as Core
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.core.times import HOUR
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Entry
from bot.grand_prix.model.scoring import places_without
from bot.grand_prix.model.season import PATIENCE, Phase, Season, StageNews
from bot.grand_prix.model.series import CARRY_ON, Series, Status, is_of
from bot.grand_prix.service.calendars import fixture_on, track_of
from bot.grand_prix.service.editing import load, of_format, wake_up
from bot.trials.model.trial import STAGE, Course, Trial
from bot.trials.service import tables, trials

TRY_AGAIN = 5, 45  # seconds, when another fresh track is being made
MENTIONS = 70  # to a message, which holds 2,000 characters


def open_trial_of(series: Series[Season]) -> int | None:
    return series.fixture.trial if series.live and series.state.phase is Phase.OPEN else None


async def advance(service: Service, before: Series[Season]) -> bool:
    """Take the next step, if one is due. True if the series should be looked at again."""
    is_open = before.state.phase is Phase.OPEN
    if not before.live or (before.owes_notice and not is_open):
        return False
    course = None if is_open or _has_run_its_course(before) else await _next_course(service, before)
    async with service.db.transaction() as transaction:
        series = of_format(await load(transaction, before.id), Season)
        if not series.live:
            return True
        if course:
            await _open_stage(service, transaction, series, course)
        elif not is_open:
            series.wind_up(Status.FORGOTTEN, service.now())
        elif not await _follow_stage(service, transaction, series):
            return False
        await store.save(transaction, series)
    return True


async def trial_changed(service: Service, transaction: Transaction, trial: Trial) -> None:
    """A stage has closed or been extended."""
    if trial.purpose == STAGE and (series := await store.of_trial(transaction, trial.id)):
        await wake_up(service, transaction, series)


async def round_close_up(sql: Sql, trial: Trial, earliest: int) -> int:
    """A stage that is put off for over an hour closes at its season's time of day."""
    is_long = trial.purpose == STAGE and earliest > trial.closes + HOUR
    series = await store.of_trial(sql, trial.id) if is_long else None
    return series.state.hour_from(earliest) if is_of(series, Season) else earliest


def _has_run_its_course(series: Series[Season]) -> bool:
    deserted = series.done >= PATIENCE and not any(series.results[-PATIENCE:])
    return deserted or series.done == series.length


async def _next_course(service: Service, series: Series[Season]) -> Course:
    if series.done < len(series.calendar):
        return await trials.course_on(service, await track_of(service.db, series.fixture))
    if trials.is_making_course(service):  # a queue of these would hold up every other deadline
        # Seasons that close together would back off in step, and open one at each try.
        soon = service.now() + randint(*TRY_AGAIN)
        await service.timer.put(service.db, CARRY_ON, series.id, soon)
        raise Refusal(Core.WORKERS_BUSY)
    return await trials.fresh_course(service)


async def _open_stage(
    service: Service, transaction: Transaction, series: Series[Season], course: Course
) -> None:
    season, now, stage = series.state, service.now(), series.done + 1
    season.phase, season.closes = Phase.OPEN, season.close_for(now)
    season.news, season.reminding, season.reminded = StageNews.OPENED, [], False
    trial = Trial(
        series.server,
        STAGE,
        course,
        season.closes,
        series.channel,
        stage=stage,
        stages=series.length,
    )
    series.calendar[series.done : stage] = [fixture_on(course.track)]
    series.fixture.trial = (await trials.open_trial(service, transaction, trial)).id
    series.owe_notice(now)


async def _follow_stage(service: Service, transaction: Transaction, series: Series[Season]) -> bool:
    """Score, extend or remind of the open stage. False if there is nothing to do yet."""
    season, now = series.state, service.now()
    trial = await trials.load(transaction, series.fixture.trial or 0)
    unheard_of = series.owes_notice and season.news is StageNews.OPENED
    if trial.final:
        await _score(transaction, series, trial, now)
    elif unheard_of and trial.closes < season.close_for(now):  # nobody can drive it until then
        season.closes = season.close_for(now)
        await trials.extend(service, transaction, trial.id, season.closes)
    elif trial.closes != season.closes:
        season.closes = trial.closes
        if not unheard_of:  # or else the notice that is owed gives the new time
            season.news = StageNews.EXTENDED
            series.owe_notice(now)
    elif season.reminds_at <= now and not (season.reminded or series.owes_notice):
        await _remind(transaction, series, trial, now)
    else:
        return False
    return True


async def _remind(sql: Sql, series: Series[Season], trial: Trial, now: int) -> None:
    """Owe a reminder to as many more entrants as one message can mention."""
    season, done = series.state, await tables.done(sql, trial.id)
    last = max(season.reminding, default=-1)
    waiting = [
        entrant.number
        for entrant in series.entrants[last + 1 :]
        if entrant.entry is Entry.RACING
        and entrant.user not in done
        and series.done - (entrant.last_driven or 0) <= PATIENCE
        and trial.is_open(now)
    ]
    season.reminding, season.reminded = waiting[:MENTIONS], len(waiting) <= MENTIONS
    if waiting:
        season.news = StageNews.REMINDER
        series.owe_notice(now)


async def _score(sql: Sql, series: Series[Season], trial: Trial, now: int) -> None:
    placings = await tables.placings(sql, trial.id)
    owners = await store.entrants_of(sql, [placing.run for placing in placings])
    places = {owners[it.run]: it.place for it in placings if it.run in owners}
    removed = {entrant.number for entrant in series.entrants if entrant.entry is Entry.REMOVED}
    series.fixture.places = places_without(places, removed)
    series.done, series.state.phase = series.done + 1, Phase.SCORED
    series.owe_notice(now)
