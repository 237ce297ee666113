"""Ctrl-C and SIGTERM both mean: finish tidily."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress


def run_until_stopped(work: Coroutine[object, object, None]) -> None:
    """The first signal cancels `work`. Later ones leave its clean-up alone."""

    async def supervise() -> None:
        task = asyncio.create_task(work)

        def stop(*_: object) -> None:
            if not task.done() and not task.cancelling():
                task.cancel()
                task.get_loop().call_soon_threadsafe(lambda: None)  # wakes the loop

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(supervise())
