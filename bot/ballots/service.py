"""What a race or a series tells its ballots."""

from bot.ballots import store
from bot.ballots.model import REVIEW
from bot.core.database import Sql
from bot.core.service import Service
from bot.core.timer import Timer


async def review(timer: Timer, sql: Sql, poll: str, subject: int) -> None:
    """Have ballots looked at again, since who may vote, or on what, has changed."""
    for ballot in await store.open_in(sql, poll, subject):
        await timer.put(sql, REVIEW, ballot.id, timer.now())


async def redraw(service: Service, server: int) -> None:
    async with service.db.transaction() as transaction:
        for ballot in await store.on_server(transaction, server):
            await service.timer.put(transaction, REVIEW, ballot.id, service.now())
