"""Keeping each driver's open My car view up to date as their race moves.

Only its interaction's token can edit a private message, so this lives in memory and lapses with
the token. Every press on the view brings a new one.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import TTLCache

from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post, Worded
from bot.chat.reply import Reply
from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.core.times import MINUTE
from bot.races import store as heats
from bot.races.model.heat import Heat
from words import Language

TOKEN_LIFE = 14 * MINUTE  # a minute short of Discord's
MAX_VIEWS = 1024

Driver = tuple[int, int]  # a heat and a user


@dataclass
class _View:
    draw: Callable[[Service, Heat, int], Awaitable[Post]]
    edit: Callable[[Worded], Awaitable[object]]
    language: Language
    shows: object


class Views:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._open: TTLCache[Driver, _View, float] = TTLCache(
            MAX_VIEWS, TOKEN_LIFE, chat.service.now
        )
        self._under_way: set[Driver] = set()
        self._again: set[Driver] = set()
        self._drawing = asyncio.Lock()
        self._boards, self._no_boards = 0, asyncio.Event()
        self._no_boards.set()

    def opened(
        self, reply: Reply, heat: Heat, draw: Callable[[Service, Heat, int], Awaitable[Post]]
    ) -> None:
        """Follow the view that `reply` has just shown, in place of any other of its driver's."""
        driver = heat.id, reply.person.id
        self._open[driver] = _View(
            draw, reply.editor(), reply.language, _moment(heat, reply.person.id)
        )
        self._start(driver)  # the race may have moved while it was drawn

    def close(self, heat_id: int, user: int) -> None:
        self._open.pop((heat_id, user), None)

    def is_open(self, heat_id: int, user: int) -> bool:
        return (heat_id, user) in self._open

    @contextmanager
    def behind_board(self, heat: Heat) -> Iterator[None]:
        """No view begins to be drawn while a board is. Then this heat's views follow."""
        self._boards += 1
        self._no_boards.clear()
        try:
            yield
        finally:
            self._boards -= 1
            if not self._boards:
                self._no_boards.set()
            for seat in heat.seats:
                if seat.user and self.is_open(heat.id, seat.user):
                    self._start((heat.id, seat.user))

    def _start(self, driver: Driver) -> None:
        """Changes that come while a view is being updated merge into one more update."""
        self._again.add(driver)
        if driver not in self._under_way:
            self._under_way.add(driver)
            self._chat.tasks.spawn(self._follow(driver))

    async def _follow(self, driver: Driver) -> None:
        try:
            while driver in self._again:
                self._again.discard(driver)
                if view := self._open.get(driver):
                    await self._update(driver, view)
        finally:
            self._under_way.discard(driver)

    async def _update(self, driver: Driver, view: _View) -> None:
        heat_id, user = driver
        try:
            async with self._drawing:  # so that a board waits for one view at most
                await self._no_boards.wait()
                heat = await heats.load(self._chat.db, heat_id)
                if view.shows == _moment(heat, user):
                    return
                post = await view.draw(self._chat.service, heat, user)
                worded = await post.in_(view.language)
            if self._open.get(driver) is not view:
                return
            await view.edit(worded)
        except (StorageError, Refusal, *DELIVERY_ERRORS) as error:
            if is_final(error) and self._open.get(driver) is view:
                self.close(*driver)  # Discord restricts a bot that keeps using a dead token
            return  # or else the next move tries again, and the view has a Refresh button
        view.shows = _moment(heat, user)
        if (newest := self._open.get(driver)) is not view:
            if newest:  # a press was answered meanwhile, and this edit may have landed on top
                newest.shows = None
                self._again.add(driver)
        elif not post.rows:
            self.close(*driver)


def _moment(heat: Heat, user: int) -> object:
    """What a view shows that can change without a press on it."""
    turn = next((seat.turn for seat in heat.seats if seat.user == user), None)
    return heat.phase, heat.the_race.played, heat.paused_until, turn and (turn.round, turn.deadline)
