"""A player's own data: a copy of it, and its erasure."""

import asyncio
import json

from bot.admin.store import personal
from bot.core.service import Service
from bot.grand_prix.service import entries as series
from bot.races import store as heats
from bot.races.model import Seat
from bot.races.service import motions
from bot.workshop.service import drafts as workshop


async def copy_for(service: Service, user: int) -> bytes:
    stored = await personal.read(service.db, user)
    return await asyncio.to_thread(
        lambda: json.dumps(stored, ensure_ascii=False, indent=1).encode()
    )


async def erase(service: Service, user: int) -> None:
    while True:
        await series.withdraw_everywhere(service, user)
        for heat_id in await heats.live_of(service.db, user):
            await motions.remove_absent(service, heat_id, user)
            # Under the heat's lock, or a move in flight would write the old seat back.
            async with service.edit(heat_id) as heat:
                if (number := heat.seat_of(user)) is not None:
                    heat.seats[number] = Seat(None, personal.NOBODY)
        # After any track that they are making, which would otherwise be stored under their id.
        async with workshop.benches[user], service.db.transaction() as transaction:
            if not await heats.live_of(transaction, user):  # unless they joined one meanwhile
                await personal.erase(transaction, user)
                break
    await personal.scrub(service.db)
