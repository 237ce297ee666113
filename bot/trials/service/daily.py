"""The day's trial, its track, and streaks."""

from bot.core.database import Sql
from bot.core.service import Service
from bot.servers import service as settings
from bot.servers.model import Day
from bot.trials.model.daily import Streak, streak
from bot.trials.model.trial import DAILY, Run, Trial
from bot.trials.service import months
from bot.trials.service.trials import fresh_course, is_making_course, open_trial
from bot.trials.store import daily, next_tracks, runs, trials


async def today_in(service: Service, sql: Sql, server: int) -> Day:
    return (await settings.of_server(sql, server)).day_at(service.now())


async def todays_trial(service: Service, server: int) -> Trial:
    """Opened when it is first wanted."""
    async with service.locks["daily", server]:
        while True:
            today = await today_in(service, service.db, server)
            if trial := await trials.numbered(service.db, server, DAILY, today.number):
                return trial
            made_ahead = await next_tracks.find(service.db, server, today.date)
            course = made_ahead or await fresh_course(service, today.date)
            async with service.db.transaction() as transaction:
                if await today_in(service, transaction, server) == today:  # still
                    trial = Trial(
                        server, DAILY, course, today.ends, number=today.number, date=today.date
                    )
                    await open_trial(service, transaction, trial)
                    await next_tracks.delete_up_to(transaction, server, today.date)
                    await months.begin(service, transaction, server, today)


async def run_in_grace(service: Service, server: int, user: int) -> Run | None:
    """Someone's run in yesterday's daily, while they can still finish it in time."""
    today = await today_in(service, service.db, server)
    yesterday = await trials.numbered(service.db, server, DAILY, today.number - 1)
    if yesterday is None or yesterday.final:
        return None
    run = await runs.first(service.db, yesterday, user)
    return run if run and not run.race.over else None


async def prepare_track(service: Service, server: int, day: Day) -> bool:
    """See that a day has its track. False if that would mean queueing for the worker.

    Deadlines that queued could take all of the timer's slots, and keep players waiting too.
    """
    if not await next_tracks.has_track(service.db, server, day.date):
        if is_making_course(service):
            return False
        await next_tracks.save(service.db, server, day.date, await fresh_course(service, day.date))
    return True


async def streak_of(service: Service, server: int, user: int) -> Streak:
    driven = await daily.days_driven(service.db, server, [user])
    return streak(driven[user], await today_in(service, service.db, server), service.outages)
