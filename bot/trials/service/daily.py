"""The day's trial, streaks, the month's table, and when the daily post is owed."""

from datetime import UTC, datetime
from random import Random

from bot.core import deadlines
from bot.core.database import Sql, Transaction
from bot.core.service import Service
from bot.core.times import DAY, MINUTE
from bot.servers import service as settings
from bot.servers.model import Day, ServerSettings
from bot.trials.model.daily import BULLETIN, TURN, MonthLine, Streak, streak
from bot.trials.model.trial import DAILY, Run, Trial
from bot.trials.service.tables import may_read
from bot.trials.service.trials import fresh_course, open_trial
from bot.trials.store import daily, trials

QUIET_DAYS = 7  # with nobody driving, after which the post falls silent
SPREAD = 10 * MINUTE  # over which servers that chose one hour post, so that no race waits on them


async def today_in(service: Service, sql: Sql, server: int) -> Day:
    return (await settings.of_server(sql, server)).day_at(service.now())


async def todays_trial(service: Service, server: int) -> Trial:
    """Made when it is first wanted."""
    async with service.locks["daily", server]:
        while True:
            today = await today_in(service, service.db, server)
            if trial := await trials.numbered(service.db, server, DAILY, today.number):
                return trial
            date = _date(today.ends - DAY).date()
            course = await fresh_course(service, date)
            trial = Trial(server, DAILY, course, today.ends, number=today.number, date=date)
            async with service.db.transaction() as transaction:
                await open_trial(service, transaction, trial)


async def streak_of(service: Service, server: int, user: int) -> Streak:
    driven = await daily.days_driven(service.db, server, user)
    today = await today_in(service, service.db, server)
    return streak(driven, today, service.outages)


async def this_month(service: Service, server: int) -> int:
    """Months are numbered on from year 0, and a day belongs to the one in which it begins."""
    began = _date((await today_in(service, service.db, server)).ends - DAY)
    return began.year * 12 + began.month - 1


def first_of(month: int) -> datetime:
    return datetime(month // 12, month % 12 + 1, 1, tzinfo=UTC)


async def began_before(service: Service, server: int, month: int) -> bool:
    closes = await daily.first_close(service.db, server)
    return closes is not None and _date(closes - DAY) < first_of(month)


async def month_table(
    service: Service, server: int, month: int, reader: int
) -> tuple[list[MonthLine], bool]:
    """The table, and whether today was left out because `reader` may not see it yet."""
    since, until = (int(first_of(it).timestamp()) + DAY for it in (month, month + 1))
    today = await today_in(service, service.db, server)
    trial = await trials.numbered(service.db, server, DAILY, today.number)
    if trial and trial.closes < until and not await may_read(service.db, trial, reader):
        return await daily.month(service.db, server, since, trial.closes), True
    return await daily.month(service.db, server, since, until), False


async def run_started(service: Service, transaction: Transaction, run: Run) -> None:
    """Keep the daily post awake, or wake it."""
    if run.trial.purpose != DAILY:
        return
    server = run.trial.server
    chosen = await settings.of_server(transaction, server)
    if chosen.daily_channel:
        bulletin = await daily.want_bulletin(transaction, server, run.trial.number or 0)
        if not await deadlines.is_pending(transaction, TURN, bulletin):
            await _plan_turn(service, transaction, bulletin, server, chosen)


async def settings_changed(service: Service, transaction: Transaction, server: int) -> None:
    chosen = await settings.of_server(transaction, server)
    bulletin = await daily.want_bulletin(transaction, server, chosen.day_at(service.now()).number)
    if chosen.daily_channel:
        await _plan_turn(service, transaction, bulletin, server, chosen)
    else:
        await deadlines.clear(transaction, TURN, bulletin)
        await deadlines.clear(transaction, BULLETIN, bulletin)


async def turn(service: Service, bulletin_id: int) -> None:
    """Owe today's post, however many days have been missed, and plan tomorrow's."""
    async with service.db.transaction() as transaction:
        bulletin = await daily.bulletin(transaction, bulletin_id)
        chosen = await settings.of_server(transaction, bulletin.server)
        today = chosen.day_at(service.now()).number
        if not chosen.daily_channel or today > bulletin.wanted + QUIET_DAYS:
            await deadlines.clear(transaction, TURN, bulletin_id)
            return
        if today > bulletin.posted:
            await daily.set_posted(transaction, bulletin_id, today)
            await service.timer.put(transaction, BULLETIN, bulletin_id, service.now())
        await _plan_turn(service, transaction, bulletin_id, bulletin.server, chosen)


async def _plan_turn(
    service: Service, transaction: Transaction, bulletin: int, server: int, chosen: ServerSettings
) -> None:
    delay = Random(server).randrange(SPREAD)
    due = chosen.next_hour(service.now() - delay) + delay  # today's, if that is still to come
    await service.timer.put(transaction, TURN, bulletin, due)


def _date(time: int) -> datetime:
    return datetime.fromtimestamp(time, UTC)
