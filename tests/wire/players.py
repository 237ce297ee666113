"""Simulated players. They know only what their channel shows, and try again if nothing happens."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass

from bot.driving.chat import pad
from bot.driving.chat.pad import EMOJI
from tests.wire.model import Interaction, User

_TO_MOVE = re.compile(r"<@(\d+)> \*\*to move")
_PROSPECT = re.compile(r"([\w -]+): (finishes|safe, (gains|loses) (\d+)(, too fast)?)")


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


WORDS = [str(word) for word in pad.WORDS]


def awaited(board):
    return [int(user) for user in _TO_MOVE.findall(board.content)]


def ranked_picks(board, user):
    """The safe picks, best first, as far as the picture's alt text tells."""
    scores = {
        WORDS.index(word.strip()): (
            (not risky, int(gain) * (1 if way == "gains" else -1)) if way else (True, 999)
        )
        for word, _, way, gain, risky in _PROSPECT.findall(board.alt_text)
    }
    if scores:
        return sorted(scores, key=scores.get, reverse=True)
    brief = re.search(rf"{user.name}, [^,]+, (safe|avoid): ([^.]+)", board.alt_text)
    named = brief[2].split(", ")
    return [n for n, word in enumerate(WORDS[:9]) if (word in named) == (brief[1] == "safe")]


class Table:
    """The people of one channel, who open a race or a Grand Prix and drive it to the end."""

    def __init__(self, discord, channel, users, random, command="race new", **options):
        self.discord, self.channel, self.users, self.random = discord, channel, users, random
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
        pick = min(ranked_picks(board, user), key=tried.count)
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
            if self._between_races():
                return False
            self.discord.command(host, self.channel, self.command, **self.options)
        elif board.control("join:"):
            absent = [user for user in self.users if f"🏎️ {user.name}" not in board.content]
            more = board.content.count("🤖") < self.computers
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

    def _between_races(self):
        if self.command != "gp new" or not self.channel.messages:
            return False
        said = (message.content for message in reversed(self.channel.messages.values()))
        news = (text for text in said if "Replay" not in text)  # a replay can follow the podium
        last = next((text for text in news if "Grand Prix" in text or "🏁" in text), "")
        return "`/gp new` opens another" not in last
