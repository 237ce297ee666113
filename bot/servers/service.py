"""Changing a server's settings. The caller checks who is asking."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from typing import Any

from bot.core.database import Sql, Transaction
from bot.core.people import languages
from bot.core.people.languages import Speaker
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from bot.servers import store
from bot.servers.model import No, PlayerSettings
from bot.servers.store import bar as bar
from bot.servers.store import barred_in as barred_in
from bot.servers.store import is_barred as is_barred
from bot.servers.store import of_player as of_player
from bot.servers.store import of_server as of_server
from bot.servers.store import unbar as unbar
from words import Language

# Hears of a server whose boards, and other live messages, have the wrong controls or language.
BOARDS_OUTDATED = Seam[Callable[[Service, int], Awaitable[None]]]()
# Runs in the transaction that changes a server's daily channel, hour or time zone.
DAILY_CHANGED = Seam[Callable[[Service, Transaction, int], Awaitable[None]]]()
# Runs in the transaction that notes that a server has added the bot again.
BOT_RETURNED = Seam[Callable[[Service, Transaction, int], Awaitable[None]]]()

_OF_THE_DAILY = "daily_channel", "daily_hour", "zone"


async def check_not_barred(sql: Sql, server: int, user: int) -> None:
    if await is_barred(sql, server, user):
        raise Refusal(No.BARRED)


async def change(service: Service, server: int, **changes: Any) -> None:
    async with service.db.transaction() as transaction:
        before = await store.of_server(transaction, server)
        after = before.changed(service.now(), **changes)
        await store.save_server(transaction, server, after)
        if any(getattr(after, it) != getattr(before, it) for it in _OF_THE_DAILY):
            for tell in service.plugged(DAILY_CHANGED):
                await tell(service, transaction, server)
    if after.controls is not before.controls:
        await _redraw(service, server)


async def change_language(service: Service, server: int, language: Language) -> None:
    if language != await languages.of_server(service.db, server):
        await languages.save_server(service.db, server, language)
        await _redraw(service, server)


async def _redraw(service: Service, server: int) -> None:
    for hear in service.plugged(BOARDS_OUTDATED):
        await hear(service, server)


async def change_speaker(service: Service, user: int, **changes: Any) -> Speaker:
    """Returns what was known of their language before."""
    async with service.db.transaction() as transaction:
        before = await languages.of_person(transaction, user) or Speaker()
        await languages.save_person(transaction, user, before._replace(**changes))
    return before


async def change_player(service: Service, user: int, **changes: Any) -> PlayerSettings:
    """Returns the player's settings as they were."""
    async with service.db.transaction() as transaction:
        before = await store.of_player(transaction, user)
        if (after := replace(before, **changes)) != before:
            await store.save_player(transaction, user, after)
    return before


async def export(service: Service, user: int) -> dict[str, object]:
    return {
        "settings": asdict(await store.of_player(service.db, user)),
        "barred_from": await store.barred_from(service.db, user),
    }
