"""Barring people, and striking results and records. The caller checks who is asking."""

from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.grand_prix.service import entries as series
from bot.races import store as heats
from bot.races.model import Heat
from bot.races.service import motions
from bot.records.service import ratings
from bot.records.store import results
from bot.records.store import times as records
from bot.records.store.times import Record
from bot.servers import store as settings


async def bar(service: Service, server: int, user: int) -> None:
    async with service.db.transaction() as transaction:
        await settings.bar(transaction, server, user)
    await series.withdraw_everywhere(service, user, server)
    for heat_id in await heats.live_of(service.db, user):
        if (await service.heat(heat_id)).server == server:
            await motions.remove_absent(service, heat_id, user)


async def unbar(service: Service, server: int, user: int) -> None:
    if not await settings.unbar(service.db, server, user):
        raise Refusal("They are not barred here. `/settings unbar` by itself lists who is.")


async def strike_result(service: Service, heat: Heat) -> None:
    async with service.db.transaction() as transaction:
        if await results.is_struck(transaction, heat.id):
            raise Refusal("That result is already struck out, so there is nothing more to do.")
        if await results.strike(transaction, heat.id):
            await ratings.start_recount(service, transaction, heat.server)


async def strike_record(service: Service, heat: Heat, place: int) -> Record:
    """Take away the record that this place in a race holds. The next best time inherits it."""
    async with service.db.transaction() as transaction:
        for record in await records.held_by(transaction, heat):
            if record.place == place:
                await records.strike(transaction, heat.id, place)
                return record
    raise Refusal("That time no longer holds the record. `/track show` has the present one.")
