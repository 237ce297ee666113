"""What only a bot that runs in real time needs: to notice a sleep, and to shrink when quiet."""

import asyncio

from bot.core import memory
from bot.core.service import Service
from bot.core.times import MINUTE

TICK = 10  # seconds
IDLE = 5 * MINUTE


async def keep_up(service: Service) -> None:
    service.timer.tick = TICK
    while True:
        await asyncio.sleep(MINUTE)
        service.workers.dismiss(IDLE)
        service.solutions.shed(IDLE)
        await asyncio.to_thread(memory.give_back)
