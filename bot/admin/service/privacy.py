"""A player's own data: a copy of it, and its erasure."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from bot.admin.model import TIDY
from bot.admin.store import erasure_file, erasures
from bot.core.database import StorageError, Transaction
from bot.core.service import Service, TakingPart


async def copy_for(service: Service, user: int) -> bytes:
    stored: dict[str, object] = {"user": user}
    for feature in service.features:
        if feature.export:
            stored |= await feature.export(service, user)
    return await asyncio.to_thread(
        lambda: json.dumps(stored, ensure_ascii=False, indent=1).encode()
    )


async def export(service: Service, user: int) -> dict[str, object]:
    at = await erasures.last_of(service.db, user)
    return {"last_erased": at} if at else {}


async def erase(service: Service, user: int) -> None:
    """The file hears of it first, so that no crash can leave an erasure that it does not know."""
    database = service.db.path
    # After any track that they are making, which would otherwise be stored under their id.
    async with service.locks["person", user], service.locks["erasures"]:
        # Each of a person's erasures is later than their last, whatever the clock says.
        at = max(service.now(), (await erasures.last_of(service.db, user) or 0) + 1)
        made = {erasures.fingerprint(user): at}
        length = await asyncio.to_thread(erasure_file.append, database, made)
        try:
            await _remove(service, user, made)
        except StorageError:
            await asyncio.to_thread(erasure_file.take_back, database, length)
            raise


async def honour_erasures(service: Service) -> None:
    """At every start, since the database may be an older copy."""
    database = service.db.path
    await asyncio.to_thread(erasure_file.take_in, database, await erasures.load(service.db))
    await catch_up(service, await asyncio.to_thread(erasure_file.load, database))


async def catch_up(service: Service, made: Mapping[bytes, int]) -> None:
    """Make the erasures that a database has not had.

    Someone who erased and then came back before it was copied keeps what it holds of them.
    """
    if missed := erasure_file.later(made, than=await erasures.load(service.db)):
        for user in await erasures.users(service.db):
            if erasures.fingerprint(user) in missed:
                await _remove(service, user, {})
        async with service.db.transaction() as transaction:
            await _note(service, transaction, missed)


async def _remove(service: Service, user: int, made: Mapping[bytes, int]) -> None:
    while True:
        for feature in service.features:
            if feature.withdraw:
                await feature.withdraw(service, user, None)
        with suppress(TakingPart):
            async with service.db.transaction() as transaction:
                for feature in service.features:
                    if feature.erase:
                        await feature.erase(service, transaction, user)
                await _note(service, transaction, made)
            return


async def _note(service: Service, transaction: Transaction, made: Mapping[bytes, int]) -> None:
    await erasures.save(transaction, made)
    await service.scrubber.owe(transaction)
    await service.timer.put(transaction, TIDY, 0, 0)
