"""Filling the caches after a restart, in the seconds that it takes to reach the gateway."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.races import store as heats
from bot.races.model import Heat
from bot.races.service.turns import HOUR

if TYPE_CHECKING:
    from bot.chat.client import RacetrackClient

RACES = 200


async def warm_up(bot: "RacetrackClient") -> None:
    """Draw and solve for the races that were being played. Nothing is sent or stored."""
    service = bot.service

    async def solve(heat: Heat) -> None:
        if any(seat.level for seat in heat.seats):
            await service.solutions.get(heat.track, heat.rules)

    async def until_online(prepare: Callable[[Heat], Awaitable[object]]) -> None:
        with suppress(StorageError, Refusal):
            for heat_id in await heats.lately_played(service.db, service.now() - HOUR, RACES):
                if bot.online:
                    return
                await prepare(await service.heat(heat_id))

    await asyncio.gather(until_online(solve), until_online(bot.boards.post_for))
