"""Remind me: one direct message on a day not driven, for those who ask."""

from random import Random

from bot.core import deadlines
from bot.core.database import Transaction
from bot.core.service import Service
from bot.core.times import HOUR
from bot.servers import service as settings
from bot.servers.model import Day
from bot.trials.model.daily import MOST_IGNORED, REMINDER, Reminder
from bot.trials.model.trial import GRACE
from bot.trials.store import daily, reminders

# Before the close. They are spread between the two, so that no race waits on a crowd of them.
EARLIEST, LATEST = 4 * HOUR, 3 * HOUR


async def start(service: Service, server: int, user: int, channel: int) -> None:
    async with service.db.transaction() as transaction:
        await settings.check_not_barred(transaction, server, user)
        await _plan(service, transaction, await reminders.add(transaction, server, user, channel))


async def stop(service: Service, server: int, user: int) -> None:
    async with service.db.transaction() as transaction:
        for reminder_id in await reminders.remove(transaction, server, user):
            await deadlines.clear(transaction, REMINDER, reminder_id)


async def day_owed(service: Service, reminder: Reminder) -> Day | None:
    """Today, if its reminder should go now. If not, the next is planned, or they stop."""
    server, user = reminder.server, reminder.user
    if reminder.ignored >= MOST_IGNORED or await settings.is_barred(service.db, server, user):
        await stop(service, server, user)
        return None
    async with service.db.transaction(synced=False) as transaction:
        today = (await settings.of_server(transaction, server)).day_at(service.now())
        is_time = service.now() >= _due(reminder, today)
        if is_time and not await daily.is_done_on(transaction, server, user, today.date):
            return today
        await _plan(service, transaction, reminder)
    return None


async def note_sent(service: Service, reminder: Reminder, today: Day) -> None:
    ignored = reminder.ignored + 1
    async with service.db.transaction() as transaction:
        await reminders.set_ignored(transaction, reminder.server, reminder.user, ignored)
        if ignored < MOST_IGNORED:
            await _plan(service, transaction, reminder)
        else:  # that was the last, unless they drive today
            await service.timer.put(transaction, REMINDER, reminder.id, today.ends + GRACE)


async def _plan(service: Service, transaction: Transaction, reminder: Reminder) -> None:
    chosen, now = await settings.of_server(transaction, reminder.server), service.now()
    day = chosen.day_at(now)
    if _due(reminder, day) <= now:
        day = chosen.day_at(day.ends)
    await service.timer.put(transaction, REMINDER, reminder.id, _due(reminder, day))


def _due(reminder: Reminder, day: Day) -> int:
    return day.ends - Random(reminder.id).randrange(LATEST, EARLIEST)
