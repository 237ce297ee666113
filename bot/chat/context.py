"""What features may use of a running bot."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, Protocol, TypeVar, cast

import discord

from bot.chat.chatter import Chatter
from bot.chat.pace import Pace
from bot.chat.text import plain
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.core.tasks import Tasks

T = TypeVar("T")


class Chat:
    def __init__(
        self, service: Service, client: discord.Client, pace: Pace, refusals: Mapping[Enum, str]
    ) -> None:
        self.service, self.db, self.client, self.pace = service, service.db, client, pace
        self.tasks = Tasks()
        self.chatter = Chatter(service.now)
        self.has_commands = False  # whether Discord has taken them since the bot started
        self._refusals = refusals
        self._parts: dict[object, Any] = {}

    @property
    def online(self) -> bool:
        return self.service.timer.running_since is not None

    @property
    def healthy(self) -> bool:
        return self.online and self.has_commands

    def part(self, make: Callable[["Chat"], T]) -> T:
        """This bot's one object of a class that a feature keeps in memory."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return cast("T", self._parts[make])

    def channel(self, channel: int) -> discord.PartialMessageable:
        """By its id alone, since an archived thread is not in discord.py's cache."""
        return self.client.get_partial_messageable(channel)

    def message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.channel(channel).get_partial_message(message)

    def word(self, refusal: Refusal) -> str:
        """A refusal as the player reads it. Any text among its facts stays text."""
        facts = {k: plain(v) if isinstance(v, str) else v for k, v in refusal.facts.items()}
        return self._refusals[refusal.reason].format(**facts)


class _Client(Protocol):
    chat: Chat


def chat_of(interaction: discord.Interaction) -> Chat:
    return cast("_Client", interaction.client).chat
