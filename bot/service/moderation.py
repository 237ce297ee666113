"""Barring people, and striking results and records. The caller checks who is asking."""

from bot.service import motions, ratings, series
from bot.service.refusal import Refusal
from bot.service.service import Service
from bot.store import heats, records, results, settings
from bot.store.heat import Heat
from bot.store.records import Record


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
