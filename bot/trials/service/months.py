"""A month's dailies taken together: its table, its close and its champions."""

from datetime import date

from bot.core import deadlines
from bot.core.database import Sql, Transaction
from bot.core.service import Service
from bot.servers import service as settings
from bot.servers.model import Day, hour_on
from bot.trials.model.month import (
    MONTH_END,
    PODIUM,
    Month,
    MonthLine,
    champions_of,
    month_after,
    month_before,
    month_containing,
)
from bot.trials.model.trial import GRACE, Trial
from bot.trials.service.tables import may_read
from bot.trials.store import months, trials
from bot.trials.store.months import champions_in as champions_in


async def this_month(service: Service, sql: Sql, server: int) -> date:
    return month_containing((await settings.of_server(sql, server)).day_at(service.now()).date)


async def whole_table(sql: Sql, server: int, month: date) -> list[MonthLine]:
    return await months.table(sql, server, month, month_after(month))


async def table_for(
    service: Service, server: int, month: date, reader: int
) -> tuple[list[MonthLine], bool]:
    """The table, and whether it stops short of a daily that `reader` may not read yet."""
    until = month_after(month)
    for daily in await trials.dailies_not_final(service.db, server, month, until):
        if daily.date and not await may_read(service.db, daily, reader):
            return await months.table(service.db, server, month, daily.date), True
    return await months.table(service.db, server, month, until), False


async def begin(service: Service, transaction: Transaction, server: int, today: Day) -> None:
    """Call this with each new daily, so that its month will be closed."""
    if month_id := await months.add(transaction, server, month_containing(today.date)):
        await service.timer.put(transaction, MONTH_END, month_id, today.ends + GRACE)


async def close(service: Service, month_id: int) -> None:
    """Give the title once the month's last daily is final."""
    async with service.db.transaction() as transaction:
        month = await months.load(transaction, month_id)
        chosen = await settings.of_server(transaction, month.server)
        today = chosen.day_at(service.now())
        until = month_after(month.first)
        if today.date < until:
            # Months have 28 days at least. From then on it looks each day, as the hour may change.
            nearly = hour_on("UTC", 0, month.first.replace(day=27))
            await service.timer.put(
                transaction, MONTH_END, month_id, max(today.ends, nearly) + GRACE
            )
        elif not await trials.dailies_not_final(transaction, month.server, month.first, until):
            await months.save(transaction, month._replace(closed=True))
            await _crown(transaction, month)
            await deadlines.clear(transaction, MONTH_END, month_id)
            if month.first == month_before(month_containing(today.date)):  # or it is old news
                await service.timer.put(transaction, PODIUM, month_id, service.now())


async def amend(service: Service, transaction: Transaction, daily: Trial) -> None:
    """Call this when a daily's run has been struck. The channel hears if the title moves."""
    assert daily.date
    month = await months.find(transaction, daily.server, month_containing(daily.date))
    if month and month.closed and await _crown(transaction, month):
        await months.save(transaction, month._replace(amendments=month.amendments + 1))
        await service.timer.put(transaction, PODIUM, month.id, service.now())


async def podium_due(service: Service, server: int, user: int) -> Month | None:
    """Last month, if someone has yet to see how it ended and no channel was told."""
    chosen = await settings.of_server(service.db, server)
    if chosen.daily_channel:
        return None
    last = month_before(month_containing(chosen.day_at(service.now()).date))
    month = await months.find(service.db, server, last)
    is_due = month and month.closed and await months.is_podium_due(service.db, month, user)
    return month if is_due else None


async def _crown(sql: Sql, month: Month) -> bool:
    """Whether that changed who the champions are."""
    table = await whole_table(sql, month.server, month.first)
    return await months.set_champions(sql, month, champions_of(table))
