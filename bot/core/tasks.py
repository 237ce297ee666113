"""Background tasks that can be stopped together."""

import asyncio
from collections.abc import Coroutine
from contextvars import copy_context

from bot.core.database import inside


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[object, object, None]) -> asyncio.Task[None]:
        context = copy_context()
        context.run(inside.set, None)  # nobody waits for it, so it can wait for their transaction
        task = asyncio.create_task(work, context=context)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
