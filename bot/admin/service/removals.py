"""A server's data goes some time after it removes the bot, unless the bot is added again."""

import logging
from collections.abc import Callable

from bot.admin.model import PURGE
from bot.admin.store import removals
from bot.core import deadlines
from bot.core.deadlines import Job
from bot.core.service import Service
from bot.core.times import DAY
from bot.servers.service import BOT_RETURNED

log = logging.getLogger(__name__)

KEPT_DAYS = 30


async def note_removal(service: Service, server: int) -> None:
    async with service.db.transaction() as transaction:
        if not await deadlines.is_pending(transaction, PURGE, server):
            log.info("server %d removed the bot: its data goes in %d days", server, KEPT_DAYS)
            due = service.now() + KEPT_DAYS * DAY
            await service.timer.put(transaction, PURGE, server, due)


async def note_return(service: Service, server: int) -> None:
    if not await deadlines.is_pending(service.db, PURGE, server):
        return
    async with service.db.transaction() as transaction:
        await deadlines.clear(transaction, PURGE, server)
        await service.timer.retry(transaction, server)
        for hear in service.plugged(BOT_RETURNED):
            await hear(service, transaction, server)


async def roll_call(service: Service, present: Callable[[int], bool]) -> None:
    """Catch up with the servers that came and went while the bot was down."""
    removed = await removals.removed(service.db)
    for server in await removals.stored(service.db, _tables(service)) | removed:
        if server in removed and present(server):
            await note_return(service, server)
        elif server not in removed and not present(server):
            await note_removal(service, server)


async def is_held(service: Service, job: Job, subject: int) -> bool:
    """Whether a deadline would post in a server that has removed the bot.

    Nobody times out on a turn that was not shown, so the race is there if the bot comes back.
    """
    server = await service.owners.of(job.table, subject) if job.table else None
    return server is not None and await deadlines.is_pending(service.db, PURGE, server)


async def purge(service: Service, server: int, present: Callable[[int], bool]) -> None:
    row = await deadlines.find(service.db, PURGE, server)
    if row and service.outages.excuse(row.due) > row.due and not present(server):
        # It fell due in a gap. If the clock is wrong, it has a day in which to be put right.
        await service.timer.put(service.db, PURGE, server, service.now() + DAY)
        return
    more = True
    while more:
        if present(server):
            await note_return(service, server)
            return
        async with service.db.transaction() as transaction:
            more = await removals.delete_some(
                transaction, server, _tables(service), service.timer.handlers
            )
    async with service.db.transaction() as transaction:
        await deadlines.clear(transaction, PURGE, server)
        await service.scrubber.owe(transaction)
    log.info("server %d: its data has been deleted", server)


def _tables(service: Service) -> dict[str, str]:
    return {name: column for f in service.features for name, column in f.tables.items()}
