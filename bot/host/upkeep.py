"""What only a bot that runs in real time needs: to notice an outage, and to shrink when quiet."""

import asyncio
import gc
from contextlib import suppress
from itertools import count

from bot.chat.context import Chat
from bot.core import memory, sends
from bot.core.database import StorageError
from bot.core.times import MINUTE

TICK = 10  # seconds
IDLE = 5 * MINUTE
STORE_EVERY = 5  # minutes


async def keep_up(chat: Chat) -> None:
    service = chat.service
    service.timer.tick = TICK
    gc.freeze()  # a full collection would hold up every press while it walked all that is imported
    gc.set_threshold(20_000)  # more than a move makes, so that most of it is gone before any look
    for minutes in count():
        await asyncio.sleep(MINUTE)
        chat.reach.doubt()  # a quiet bot makes no request that could fail
        if minutes % STORE_EVERY == 0:
            with suppress(StorageError):  # both can wait
                await service.timer.save_outages()
                await sends.forget_old(service.db, service.now())
        service.workers.dismiss(IDLE)
        service.solutions.shed(IDLE)
        await asyncio.to_thread(memory.give_back)
