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
from bot.chat.post import Worded
from bot.chat.reply import Reply
from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.core.times import MINUTE
from bot.races import store as heats
from bot.races.chat.board.car import car_post
from bot.races.model.heat import Heat, Phase

TOKEN_LIFE = 14 * MINUTE  # a minute short of Discord's
MAX_VIEWS = 1024

Driver = tuple[int, int]  # a heat and a user


@dataclass
class _View:
    reply: Reply
    edit: Callable[[Worded], Awaitable[object]] | None  # None until it has been shown
    shows: object = None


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

    def opened(self, reply: Reply, heat: Heat) -> None:
        """Follow the view that `reply` has just shown, in place of any other of its driver's."""
        driver = heat.id, reply.person.id
        if heat.live:
            self._open[driver] = _View(reply, reply.editor(), _moment(heat))
            self._start(driver)  # the race may have moved while it was drawn
        else:
            self.close(*driver)

    async def open_if_live(self, reply: Reply, heat: Heat) -> None:
        """Keep a driver's token, to open My car by itself when a Live race is under way."""
        user = reply.person.id
        could_open = heat.phase is Phase.LOBBY or _opens(heat, user)
        is_here = heat.seat_of(user) is not None and reply.channel == heat.channel
        if could_open and is_here and not self.is_open(heat.id, user):
            await reply.acknowledge()
            driver = heat.id, user
            if driver not in self._under_way or driver not in self._open:  # or it is just opening
                self._open[driver] = _View(reply, None)
            self._start(driver)

    def close(self, heat_id: int, user: int) -> None:
        self._open.pop((heat_id, user), None)

    def is_open(self, heat_id: int, user: int) -> bool:
        view = self._open.get((heat_id, user))
        return view is not None and view.edit is not None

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
            for seat in heat.seats if heat.phase is not Phase.LOBBY else ():
                if seat.user and (heat.id, seat.user) in self._open:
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
                if view.edit is None and not _opens(heat, user):
                    if heat.phase is not Phase.LOBBY and self._open.get(driver) is view:
                        self.close(*driver)
                    return
                if view.shows == _moment(heat):
                    return
                post = await car_post(self._chat.service, heat, user)
                worded = await post.in_(view.reply.language)
            if self._open.get(driver) is not view:
                return
            if view.edit:
                await view.edit(worded)
            else:
                await view.reply.say(worded)
                view.edit = view.reply.editor()
        except (StorageError, Refusal, *DELIVERY_ERRORS) as error:
            if is_final(error) and self._open.get(driver) is view:
                self.close(*driver)  # Discord restricts a bot that keeps using a dead token
            return  # or else the next move tries again, and the view has a Refresh button
        view.shows = _moment(heat)
        if (newest := self._open.get(driver)) is not view:
            if newest:  # a press was answered meanwhile, and this edit may have landed on top
                newest.shows = None
                self._again.add(driver)
        elif not heat.live:
            self.close(*driver)


def _opens(heat: Heat, user: int) -> bool:
    is_running = heat.phase is Phase.RUNNING and any(seat.user == user for seat in heat.runners)
    return is_running and heat.is_brisk


def _moment(heat: Heat) -> object:
    """What a view shows that can change without a press on it."""
    turns = [seat.turn and (seat.turn.round, seat.turn.deadline) for seat in heat.seats]
    played = heat.race and heat.race.played
    return heat.phase, played, heat.paused_until, heat.ends_at, turns
