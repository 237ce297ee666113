"""A player's own data: a copy of it, and its erasure."""

import asyncio
import json
from contextlib import suppress

from bot.core.service import Service, TakingPart


async def copy_for(service: Service, user: int) -> bytes:
    stored: dict[str, object] = {"user": user}
    for feature in service.features:
        if feature.export:
            stored |= await feature.export(service, user)
    return await asyncio.to_thread(
        lambda: json.dumps(stored, ensure_ascii=False, indent=1).encode()
    )


async def erase(service: Service, user: int) -> None:
    while True:
        for feature in service.features:
            if feature.withdraw:
                await feature.withdraw(service, user, None)
        with suppress(TakingPart):
            # After any track that they are making, which would otherwise be stored under their id.
            async with service.locks["person", user], service.db.transaction() as transaction:
                for feature in service.features:
                    if feature.erase:
                        await feature.erase(transaction, user)
            break
    await service.db.scrub()
