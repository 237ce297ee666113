"""Putting the pad's reactions on a board, in the background and after everything else."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.driving.chat.pad import EMOJI, pad_size
from bot.races.model.heat import Heat, Phase
from bot.servers.model import Controls

log = logging.getLogger(__name__)

# A channel takes four reactions a second, so this many can use every request that is spare.
BOARDS_AT_ONCE = 12


class Seeding:
    def __init__(self, chat: Chat, done: Callable[[int, int, int], Awaitable[None]]) -> None:
        self._chat, self._done = chat, done
        self._slots = asyncio.Semaphore(BOARDS_AT_ONCE)
        # Heat: message. It stays until what was seeded is on record, or it would start again.
        self._under_way: dict[int, int] = {}

    def start(self, heat: Heat) -> bool:
        """See that the heat's board gets the reactions it lacks. False if it lacks none."""
        message, have, wanted = heat.board.message, heat.board.reactions, _wanted(heat)
        if message is None or have >= wanted:
            self._under_way.pop(heat.id, None)
            return False
        if self._under_way.get(heat.id) != message:
            self._under_way[heat.id] = message
            self._chat.tasks.spawn(self._seed(heat.id, heat.channel, message, have, wanted))
        return True

    def ended(self, heat: int, message: int) -> None:
        if self._under_way.get(heat) == message:
            del self._under_way[heat]

    async def _seed(self, heat: int, channel: int, message: int, have: int, wanted: int) -> None:
        board = self._chat.message(channel, message)
        try:
            async with self._slots:
                for emoji in EMOJI[have:wanted]:
                    await self._chat.pace.lull()
                    if self._under_way.get(heat) != message:
                        return
                    await board.add_reaction(emoji)
        except DELIVERY_ERRORS as error:
            if not is_final(error):
                log.warning("race %d: reactions were not added: %s", heat, error)
                self.ended(heat, message)
                return
        try:
            await self._done(heat, message, wanted)
        except (StorageError, Refusal):
            self.ended(heat, message)


def _wanted(heat: Heat) -> int:
    offered = heat.phase is Phase.RUNNING and heat.controls is not Controls.BUTTONS
    return pad_size(heat.the_race, heat.awaited) if offered else 0
