"""A player's own data: a copy of it, and its erasure."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from bot.admin.model import TIDY
from bot.admin.store import erasures
from bot.core import scrub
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


async def erase(service: Service, user: int, *, again: bool = False) -> None:
    while True:
        for feature in service.features:
            if feature.withdraw:
                await feature.withdraw(service, user, None)
        with suppress(TakingPart):
            # After any track that they are making, which would otherwise be stored under their id.
            async with service.locks["person", user], service.db.transaction() as transaction:
                for feature in service.features:
                    if feature.erase:
                        await feature.erase(service, transaction, user)
                if not again:
                    await erasures.note(transaction, user, service.now())
                    await service.scrubber.owe(transaction)
                    await _owe_tidy(service, transaction)
            return


async def erase_again(copy: Service, made: Mapping[bytes, int]) -> None:
    """Open a copy of the database, make the erasures that it has not seen, scrub it and close it.

    Someone who erased and then came back before the copy was taken keeps what it holds of them.
    """
    try:
        await copy.db.open()
        seen = await erasures.load(copy.db)
        missed = {person: at for person, at in made.items() if at > seen.get(person, 0)}
        for user in await erasures.users(copy.db):
            if erasures.fingerprint(user) in missed:
                await erase(copy, user, again=True)
        if missed:
            async with copy.db.transaction() as transaction:
                await erasures.save(transaction, missed)
                await _owe_tidy(copy, transaction)
        await scrub.rewrite_tables(copy.db)
        if not await scrub.empty_log(copy.db):
            raise StorageError("another program is reading it")
    finally:
        await copy.close()


async def _owe_tidy(service: Service, transaction: Transaction) -> None:
    await service.timer.put(transaction, TIDY, 0, 0)
