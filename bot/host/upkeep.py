"""What only a bot that runs in real time needs: to notice a sleep, and to shrink when quiet."""

import asyncio
import gc

from bot.core import memory
from bot.core.service import Service
from bot.core.times import MINUTE

TICK = 10  # seconds
IDLE = 5 * MINUTE


async def keep_up(service: Service) -> None:
    service.timer.tick = TICK
    gc.freeze()  # a full collection would hold up every press while it walked all that is imported
    while True:
        await asyncio.sleep(MINUTE)
        service.workers.dismiss(IDLE)
        service.solutions.shed(IDLE)
        await asyncio.to_thread(memory.give_back)
