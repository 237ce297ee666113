"""Simulated players. They act on what their channel shows, and try again if nothing happens.

They read no words, only custom ids, mentions and stored facts, so they can play in any language.
"""

import asyncio
import re
import time
from contextlib import suppress
from copy import copy
from dataclasses import dataclass

from bot.driving.chat.pad import EMOJI
from tests.wire.facts import has_series, look_up, picks_in_heat
from tests.wire.model import Interaction, User


@dataclass
class Attempt:
    """A move that a player tried to make."""

    heat: int
    round: int
    user: User
    pick: int
    at: float
    press: Interaction | None  # None for a reaction


def boards(channel):
    """The lobbies and boards of live races that a channel shows."""
    return [m for m in channel.messages.values() if m.control("car:") or m.control("join:")]


def results(channel):
    return [message for message in channel.messages.values() if message.control("analyse:")]


def pings(channel):
    return [message for message in channel.messages.values() if message.control("called:")]


def sight(board):
    """The race, round and number of events that a board shows, or None if it has no pad."""
    pad = board.control("move:")
    return pad and tuple(map(int, pad.split(":")[1:4]))


def awaited(board):
    """Its first line mentions them."""
    return [int(user) for user in re.findall(r"<@(\d+)>", board.content.partition("\n")[0])]


class Table:
    """The people of one channel, who open a race or a Grand Prix and drive it to the end."""

    def __init__(self, bot, channel, users, random, command="race new", **options):
        self.bot, self.discord = bot, bot.discord
        self.channel, self.users, self.random = channel, users, random
        self.command, self.options = command, options
        self.reacting = set()  # who drives by reaction
        self.computers = 0
        self.thinking = 0.0  # the longest that a player looks at a board before acting
        self.patience = 1.5  # how long they wait for anything to happen
        self.double_taps = 0.0  # the share of presses that are made twice
        self.attempts = []

    async def play(self, done, seconds):
        """Act until `done()`, or for so long. True if it was done."""
        give_up = time.monotonic() + seconds
        while not done() and time.monotonic() < give_up:
            if self.thinking:
                await asyncio.sleep(self.random.uniform(0, self.thinking))
            seen = self._seen()
            wait = self.patience if self._act() else 0.05
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    while self._seen() == seen and not done():
                        self.channel.changed.clear()
                        await self.channel.changed.wait()
        return bool(done())

    @property
    def board(self):
        return next(reversed(boards(self.channel)), None)

    def move(self, user, *, by_reaction=False):
        """Make the best pick not yet tried this turn, so that it shows which try counted."""
        board = self.board
        heat, round, played = sight(board)
        turn = heat, round, user
        tried = [a.pick for a in self.attempts[-40:] if (a.heat, a.round, a.user) == turn]
        pick = min(picks_in_heat(self.bot, heat, user), key=tried.count)
        if by_reaction:
            self.discord.react(user, board, EMOJI[pick])
            presses = [None]
        else:
            taps = 1 + (self.random.random() < self.double_taps)
            custom_id = f"move:{heat}:{round}:{played}:{pick}"
            presses = [self.discord.press(user, board, custom_id) for _ in range(taps)]
        self.attempts += [Attempt(*turn, pick, time.monotonic(), press) for press in presses]
        return self.attempts[-1]

    def _seen(self):
        board = self.board
        return board and (board.id, board.content, sight(board))

    def _act(self):
        board, host = self.board, self.users[0]
        if board is None:
            if self.command is None or has_series(self.bot, self.channel):
                return False
            self.discord.command(host, self.channel, self.command, **self.options)
        elif join := board.control("join:"):
            seats = look_up(self.bot, "SELECT user FROM seats WHERE heat = ?", join.split(":")[1])
            absent = [user for user in self.users if (user.id,) not in seats]
            more = seats.count((None,)) < self.computers
            key = "join:" if absent else "computer:" if more else "start:"
            self.discord.press(absent[0] if absent else host, board, board.control(key))
        elif waiting := [user for user in self.users if user.id in awaited(board)]:
            user = self.random.choice(waiting)
            if user in self.reacting and not board.reactions and self.random.random() < 0.8:
                return False  # there are no arrows to tap yet, though in the end they add their own
            self.move(user, by_reaction=user in self.reacting)
        else:
            return False
        return True


class Field(Table):
    """More drivers than a race holds. They follow their Grand Prix into each heat's thread."""

    async def play(self, done, seconds):
        async with asyncio.TaskGroup() as tasks:
            lobby, manned = tasks.create_task(super().play(done, seconds)), set()
            while not lobby.done():
                for thread in set(self.discord.threads(self.channel)) - manned:
                    manned.add(thread)
                    tasks.create_task(self._race_in(thread, lobby.done, seconds))
                await asyncio.sleep(0.05)
        return lobby.result()

    async def _race_in(self, thread, done, seconds):
        heat = copy(self)  # so its attempts are ours
        heat.channel, heat.command = thread, None
        await Table.play(heat, lambda: done() or results(thread), seconds)
