"""What a season does by itself from stage to stage. Each step follows from what is stored."""

from random import randint

from bot.core.database import Sql, Transaction
from bot.core.refusal import No as Core
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.core.times import HOUR, MINUTE
from bot.grand_prix import store
from bot.grand_prix.model.season import HALF_DAY, PATIENCE, STAGE, StageNews
from bot.grand_prix.model.series import STEWARD, Entry, Phase, Series
from bot.grand_prix.service.entries import fixture_on, load, track_of
from bot.trials.model.trial import Course, Trial
from bot.trials.service import trials
from bot.trials.store import table

# A season looks in on its stage, and a look that comes late tells of time that drivers lost.
LOOK_EVERY, LATE = HOUR, 20 * MINUTE
# Only near the close can a short outage cost anyone their run, so the looks come oftener.
NEAR_THE_CLOSE, LOOK_OFTEN = 3 * HOUR, 10 * MINUTE
TRY_AGAIN = 5, 45  # seconds, when another fresh track is being made
MENTIONS = 70  # to a message, which holds 2,000 characters


async def advance(service: Service, before: Series) -> bool:
    """Take the next step, if one is due. True if the series should be looked at again."""
    if not before.live or (before.phase is not Phase.OPEN and before.posted < before.notice):
        return False
    opens = before.phase is not Phase.OPEN and not _has_run_its_course(before)
    course = await _next_course(service, before) if opens else None
    async with service.db.transaction() as transaction:
        series = await load(transaction, before.id)
        if series.phase is not before.phase:
            return True
        if course:
            await _open_stage(service, transaction, series, course)
        elif series.phase is not Phase.OPEN:
            series.wind_up(Phase.FORGOTTEN, service.now())
        elif not await _watch(service, transaction, series):
            return False
        await store.save(transaction, series)
    return True


def next_look(series: Series) -> int | None:
    if series.phase is not Phase.OPEN:
        return None
    season = series.the_season
    next_event = season.closes if season.reminded else season.reminds_at
    is_near = season.closes - season.looked <= NEAR_THE_CLOSE
    return min(next_event, season.looked + (LOOK_OFTEN if is_near else LOOK_EVERY))


def _has_run_its_course(series: Series) -> bool:
    deserted = series.run >= PATIENCE and not any(series.results[-PATIENCE:])
    return deserted or series.run == series.races


async def _next_course(service: Service, series: Series) -> Course:
    if series.run < len(series.calendar):
        track = await track_of(service.db, series.calendar[series.run])
        return await trials.course_on(service, track)
    if trials.is_making_course(service):  # a queue of these would hold up every other deadline
        # Seasons that close together would back off in step, and open one at each try.
        soon = service.now() + randint(*TRY_AGAIN)
        await service.timer.put(service.db, STEWARD, series.id, soon)
        raise Refusal(Core.WORKERS_BUSY)
    return await trials.fresh_course(service)


async def _open_stage(
    service: Service, transaction: Transaction, series: Series, course: Course
) -> None:
    season, now = series.the_season, service.now()
    season.closes, season.looked, season.driveable_for = season.close_for(now), now, 0
    season.news, season.reminding, season.reminded = StageNews.OPENED, [], False
    trial = Trial(
        series.server,
        STAGE,
        course,
        season.closes,
        series.channel,
        stage=series.run + 1,
        stages=series.races,
    )
    fixture = fixture_on(course.track)
    fixture.trial = (await trials.open_trial(service, transaction, trial)).id
    series.calendar[series.run : series.run + 1] = [fixture]
    series.enter(Phase.OPEN, now)


async def _watch(service: Service, transaction: Transaction, series: Series) -> bool:
    """Extend, close or remind of the open stage, whichever is due. False if it is too soon."""
    season, now = series.the_season, service.now()
    due = max(next_look(series) or now, season.looked)
    announced = series.posted == series.notice
    if now < due or (now == season.looked and not announced):
        return False
    unheard_of = not announced and season.news is StageNews.OPENED
    if unheard_of or now - due > LATE:
        await _make_up(
            service, transaction, series, HALF_DAY if unheard_of else now - season.looked
        )
    else:
        season.driveable_for += now - season.looked
    season.looked = now
    if now >= season.closes:
        await _score(transaction, series, now)
    elif now >= season.reminds_at and not season.reminded and series.posted == series.notice:
        await _remind(transaction, series)
    return True


async def _make_up(service: Service, transaction: Transaction, series: Series, lost: int) -> None:
    season = series.the_season
    closes = season.close_making_up(lost, service.now())
    if closes != season.closes:
        season.closes = closes
        await trials.extend(service, transaction, series.open_trial, closes)
        if series.posted == series.notice:  # or else the notice that is owed gives the new time
            season.news, series.notice = StageNews.EXTENDED, series.notice + 1


async def _remind(sql: Sql, series: Series) -> None:
    """Owe a reminder to as many more entrants as one message can mention."""
    season, done = series.the_season, await table.done(sql, series.open_trial)
    last = max(season.reminding, default=-1)
    waiting = [
        entrant.number
        for entrant in series.entrants[last + 1 :]
        if entrant.entry is Entry.RACING
        and entrant.user not in done
        and series.run - (entrant.last_driven or 0) <= PATIENCE
    ]
    season.reminding, season.reminded = waiting[:MENTIONS], len(waiting) <= MENTIONS
    if waiting:
        season.news, series.notice = StageNews.REMINDER, series.notice + 1


async def _score(sql: Sql, series: Series, now: int) -> None:
    numbers = {entrant.user: entrant.number for entrant in series.entrants if entrant.user}
    placed = [it for it in await table.placings(sql, series.open_trial) if it.user in numbers]
    fixture = series.calendar[series.run]
    fixture.seats = [numbers[placing.user or 0] for placing in placed]
    fixture.places = [placing.place for placing in placed]
    series.run += 1
    series.posted = series.notice  # a reminder that is still owed would now be of no use
    series.enter(Phase.SCORED if placed else Phase.BETWEEN, now)
