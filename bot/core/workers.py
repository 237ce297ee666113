"""Boards, searches, tracing and GIFs run in other processes, so that the event loop never waits."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from bot.core.refusal import No, Refusal
from renderers.boards import board
from renderers.scene import Scene

T = TypeVar("T")

MAX_QUEUE = 8


def _start_worker(lifeline: Connection, niceness: int) -> None:
    def die_with_the_bot() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=die_with_the_bot, daemon=True).start()


class Worker:
    """One process, started when first needed."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._queued = 0

    def admit(self) -> None:
        """Refuse work that a person can ask for again, if the queue is full."""
        if self._queued >= MAX_QUEUE:
            raise Refusal(No.WORKERS_BUSY)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(
                1, context, _start_worker, (self._lifeline[0], self._niceness)
            )
        pool = self._pool
        self._queued += 1
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenProcessPool:
            if pool is self._pool:
                self.close()
            raise Refusal(No.WORKER_DIED) from None
        finally:
            self._queued -= 1

    def close(self) -> None:
        for end in self._lifeline:
            end.close()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool, self._lifeline = None, ()


class Workers:
    """Separate lanes, so that a long job never holds up a race that needs a short one."""

    def __init__(self) -> None:
        self.quick = Worker(niceness=0)
        self.slow = Worker(niceness=10)
        self._easel = Worker(niceness=0)

    async def draw(self, scene: Scene) -> bytes:
        """For the pictures that every move needs. In a thread they hold the GIL for too long."""
        try:
            return await self._easel.run(board.draw, scene)
        except Refusal:  # its process died, and the move that this shows is already stored
            return await asyncio.to_thread(board.draw, scene)

    def close(self) -> None:
        self._easel.close()
        self.quick.close()
        self.slow.close()
