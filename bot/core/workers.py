"""Where boards, searches, tracing and GIFs are made, so that the event loop never waits.

A process costs tens of megabytes, so a quiet bot has none but its own.
"""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
import zlib
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import fields
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from bot.core import memory
from bot.core.refusal import No, Refusal
from bot.core.rush import Rush
from renderers.boards import board
from renderers.kit import cache, fonts
from renderers.kit.cache import kept
from renderers.scene import Scene
from tracks.track import Track
from words import Language, languages
from words.catalogues import translations

T = TypeVar("T")

MAX_QUEUE = 8
LASTING = 3  # seconds of a rush: three races can make a shorter one by chance


def _start_worker(lifeline: Connection, niceness: int) -> None:
    def die_with_the_bot() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=die_with_the_bot, daemon=True).start()


def _tidily(work: Callable[..., T], *arguments: object) -> T:
    memory.give_back()  # what the arguments arrived in
    try:
        return work(*arguments)
    finally:
        memory.give_back()


class Worker:
    """One process, started when needed and let go when idle."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._queued, self._used_at, self._closed = 0, 0.0, False

    def admit(self) -> None:
        """Refuse work that a person can ask for again, if the queue is full."""
        if self._queued >= MAX_QUEUE:
            raise Refusal(No.WORKERS_BUSY)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """`work` must be safe to repeat: if the process dies, a new one has one more try."""
        for _ in range(2):
            try:
                return await self._submit(_tidily, work, *arguments)
            except BrokenProcessPool:
                continue
        raise Refusal(No.WORKER_DIED)

    def dismiss(self, idle_for: float) -> None:
        if not self._queued and asyncio.get_running_loop().time() - self._used_at >= idle_for:
            self._stop()

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _start(self) -> ProcessPoolExecutor:
        if self._closed:
            raise BrokenProcessPool
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(
                1, context, _start_worker, (self._lifeline[0], self._niceness)
            )
        self._used_at = asyncio.get_running_loop().time()
        return self._pool

    async def _submit(self, work: Callable[..., T], *arguments: object) -> T:
        pool = self._start()
        self._queued += 1
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenProcessPool:
            if pool is self._pool:
                self._stop()
            raise
        finally:
            self._queued -= 1
            self._used_at = asyncio.get_running_loop().time()

    def _stop(self) -> None:
        for end in self._lifeline:
            end.close()
        if self._pool:
            self._pool.shutdown(wait=self._closed, cancel_futures=True)
        self._pool, self._lifeline = None, ()


@kept(2, lambda packed: len(packed) + 600, key=lambda track: (track.digest, track.name))
def _pack(track: Track) -> bytes:
    """A road is a megabyte or so, which would take longer to send than its board to draw."""
    return zlib.compress(pickle.dumps(track), 1)


@kept(24, lambda track: len(track.road.pixels) + 16 * track.width * track.height)
def _unpack(packed: bytes) -> Track:
    track: Track = pickle.loads(zlib.decompress(packed))
    return track


def _draw(track: bytes, rest: dict[str, Any], language: Language) -> bytes:
    return board.draw(Scene(_unpack(track), **rest), language)


def _read_catalogues() -> None:
    """Before a process takes any board, since each catalogue costs as long as five of them."""
    for language in languages():
        translations(language)


class Painter(Worker):
    """Draws in a thread, until a rush makes a process worth having and that process is ready."""

    def __init__(self) -> None:
        super().__init__(niceness=0)
        self._rush = Rush(LASTING)
        self._starting: Future[None] | None = None

    @property
    def ready(self) -> bool:
        return self._starting is not None and self._starting.done()

    async def draw(self, scene: Scene, language: Language) -> bytes:
        if not self.ready:
            return await self.run(board.draw, scene, language)
        rest = {f.name: getattr(scene, f.name) for f in fields(scene) if f.name != "track"}
        return await self.run(_draw, _pack(scene.track), rest, language)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Any picture of a track goes here, so that only one process keeps drawn paper."""
        if self.ready:
            with suppress(BrokenProcessPool):
                return await self._submit(work, *arguments)
        self._rush.note(now := asyncio.get_running_loop().time())
        if self._rush.is_on(now) and self._starting is None and not self._closed:
            self._starting = self._start().submit(_read_catalogues)
        return await asyncio.to_thread(work, *arguments)

    def dismiss(self, idle_for: float) -> None:
        super().dismiss(idle_for)
        now = asyncio.get_running_loop().time()
        if (latest := self._rush.latest) is not None and now - latest >= idle_for:
            self._rush = Rush(LASTING)
            cache.forget()
            fonts.forget()

    def _stop(self) -> None:
        super()._stop()
        self._starting = None


class Thread:
    """For work of under a second. One at a time, so that the event loop keeps its share."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, work, *arguments)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Workers:
    """Separate lanes, so that a long job never holds up a race that needs a short one."""

    def __init__(self) -> None:
        self.quick = Thread()
        self.slow = Worker(niceness=19)
        self.painter = Painter()

    def drawing(self, scene: Scene) -> Callable[[Language], Awaitable[bytes]]:
        """For an `Upload`, which draws it once its reader's language is known."""
        return partial(self.painter.draw, scene)

    def dismiss(self, idle_for: float) -> None:
        """Let go of the processes that have had nothing to do for so many seconds."""
        self.painter.dismiss(idle_for)
        self.slow.dismiss(idle_for)

    def close(self) -> None:
        self.painter.close()
        self.quick.close()
        self.slow.close()
