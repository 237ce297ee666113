"""A server's data goes some time after it removes the bot, unless the bot is added again."""

import logging
from collections.abc import Awaitable, Callable

from bot.admin.store import personal, removals
from bot.core import deadlines
from bot.core.service import Service
from bot.grand_prix.service import flow as series_flow
from bot.races.service.turns import DAY

log = logging.getLogger(__name__)

KEPT_DAYS = 30


async def note_removal(service: Service, server: int) -> None:
    async with service.db.transaction() as transaction:
        if not await removals.is_removed(transaction, server):
            log.info("server %d removed the bot: its data goes in %d days", server, KEPT_DAYS)
            due = service.now() + KEPT_DAYS * DAY
            await service.timer.put(transaction, removals.DEADLINE, server, due)


async def note_return(service: Service, server: int) -> None:
    if not await removals.is_removed(service.db, server):
        return
    async with service.db.transaction() as transaction:
        await removals.release(transaction, server, service.now())
        await series_flow.ask_again(service, transaction, server)
    service.timer.expect(service.now())


async def roll_call(service: Service, present: Callable[[int], bool]) -> None:
    """Catch up with the servers that came and went while the bot was down."""
    removed = await removals.removed(service.db)
    for server in await removals.stored(service.db) | removed:
        if server in removed and present(server):
            await note_return(service, server)
        elif server not in removed and not present(server):
            await note_removal(service, server)


async def unless_removed(
    service: Service, kind: str, handler: Callable[[int], Awaitable[None]], subject: int
) -> None:
    """Leave a deadline waiting, as Discord would refuse its every request.

    Nobody times out on a turn that was not shown, so the race is there if the bot comes back.
    """
    if not await removals.is_held(service.db, kind, subject):
        await handler(subject)


async def purge(service: Service, server: int, present: Callable[[int], bool]) -> None:
    more = True
    while more:
        if present(server):
            await note_return(service, server)
            return
        async with service.db.transaction() as transaction:
            more = await removals.delete_some(transaction, server)
    await deadlines.clear(service.db, removals.DEADLINE, server)
    await personal.scrub(service.db)
    log.info("server %d: its data has been deleted", server)
