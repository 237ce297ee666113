"""Many players moving at a set rate, however slowly the bot answers, and what came of it."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.game.race import Hand
from bot.game.referee import picks
from bot.races import store as heats
from tests.wire.audit import opened
from tests.wire.facts import picks_in_heat
from tests.wire.model import Message
from tests.wire.players import Attempt, Table, awaited, sight
from tests.wire.standin import Discord, until


@dataclass
class Move:
    table: Table
    attempt: Attempt
    due: float  # when it should have been sent, so that a stalled stand-in hides nothing
    played: int
    shown: float | None = None  # when the channel had a board with it on
    reposted: bool = False


class Crowd:
    """The first `busy` tables take turns. One whose race ends gives its place to the next."""

    def __init__(
        self, discord: Discord, tables: Sequence[Table], busy: int, *, by_reaction: bool = False
    ) -> None:
        self.moves: list[Move] = []
        self.unsent = 0  # moves that fell due with every table waiting on the bot
        self._free, self._spare = deque(tables[:busy]), deque(tables[busy:])
        self._by_reaction = by_reaction
        self._waiting: dict[int, Move] = {}  # by channel
        discord.watchers.append(self._see)
        for table in tables:  # read each track now, or that would count against the bot
            picks_in_heat(table.bot, sight(table.board)[0], table.users[0])

    async def drive(self, rate: float, seconds: float) -> list[Move]:
        """Move `rate` times a second, then wait for the boards. Returns these moves."""
        first, began = len(self.moves), time.monotonic()
        for number in range(round(rate * seconds)):
            due = began + number / rate
            await asyncio.sleep(due - time.monotonic())
            if self._free:
                self._move(self._free.popleft(), due)
            else:
                self.unsent += 1
        with suppress(TimeoutError):  # what is never shown is reported
            await until(lambda: not self._waiting, seconds=30)
        return self.moves[first:]

    def _move(self, table: Table, due: float) -> None:
        board = table.board
        [user] = (user for user in table.users if user.id in awaited(board))
        attempt = table.move(user, by_reaction=self._by_reaction)
        self.moves.append(Move(table, attempt, due, played=sight(board)[2]))
        self._waiting[table.channel.id] = self.moves[-1]

    def _see(self, message: Message, is_new: bool) -> None:
        if (move := self._waiting.get(message.channel.id)) is None:
            return
        over, seen = message.control("analyse:"), sight(message)
        if over or (seen and seen[2] > move.played):
            move.shown, move.reposted = time.monotonic(), is_new
            del self._waiting[message.channel.id]
            if not over:
                self._free.append(move.table)
            elif self._spare:
                self._free.append(self._spare.popleft())


async def stored(database: Path, moves: Sequence[Move]) -> int:
    """How many of the moves are in the database once, with the very pick that was made."""
    found = 0
    async with opened(database) as sql:
        for table in {move.table for move in moves}:
            heat = await heats.load(sql, table.attempts[0].heat)
            made = [
                (e.round, heat.seats[e.seat].user, picks(heat.track, e.before).index(e.pick))
                for e in await heats.events(sql, heat)
                if e.pick and e.hand is Hand.DRIVER
            ]
            tried = (move.attempt for move in moves if move.table is table)
            found += sum(made.count((a.round, a.user.id, a.pick)) == 1 for a in tried)
    return found
