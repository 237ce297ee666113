"""Barring people, and striking results and records. The caller checks who is asking."""

from bot.admin.model import No
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.grand_prix.service import titles
from bot.races.model.heat import Heat
from bot.records.model import Record
from bot.records.service import results, times
from bot.servers import service as settings


async def bar(service: Service, server: int, user: int) -> None:
    async with service.db.transaction() as transaction:
        await settings.bar(transaction, server, user)
    for feature in service.features:
        if feature.withdraw:
            await feature.withdraw(service, user, server)


async def unbar(service: Service, server: int, user: int) -> None:
    if not await settings.unbar(service.db, server, user):
        raise Refusal(No.NOT_BARRED)


async def strike_result(service: Service, heat: Heat) -> None:
    async with service.db.transaction() as transaction:
        if await results.struck_among(transaction, [heat.id]):
            raise Refusal(No.ALREADY_STRUCK)
        await titles.strike_race(service, transaction, heat)
        await results.strike(service, transaction, heat)


async def strike_record(service: Service, heat: Heat, place: int) -> tuple[str, Record]:
    """Take away the record that this place in a race holds. The next best time inherits it."""
    async with service.db.transaction() as transaction:
        for track, record in await times.held_by(transaction, heat):
            if record.place == place:
                await times.strike(transaction, heat.id, place)
                return track, record
    raise Refusal(No.NOT_THE_RECORD)
