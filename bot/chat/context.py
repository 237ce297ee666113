"""What features may use of a running bot."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, Protocol, TypeVar, cast

import discord

from bot.chat.chatter import Chatter
from bot.chat.errors import DELIVERY_ERRORS, cannot_edit
from bot.chat.post import Post, Worded
from bot.chat.requests.pace import Pace
from bot.chat.requests.reach import Reach
from bot.chat.text import plain
from bot.core.people import languages
from bot.core.people.languages import Speaker
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.core.tasks import Tasks
from words import ENGLISH, Language, Phrase, Text, language_for

T = TypeVar("T")


class Chat:
    def __init__(
        self, service: Service, client: discord.Client, pace: Pace, refusals: Mapping[Enum, Phrase]
    ) -> None:
        self.service, self.db, self.client, self.pace = service, service.db, client, pace
        self.tasks = Tasks()
        self.reach = Reach(self.tasks)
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

    async def language_in(self, server: int) -> Language:
        """Its own choice, or else the one that it gave Discord as a Community server."""
        guild = self.client.get_guild(server)
        given = guild.preferred_locale.value if guild and "COMMUNITY" in guild.features else ""
        return await languages.of_server(self.db, server) or language_for(given) or ENGLISH

    async def language_of(self, user: int) -> Language:
        return (await languages.of_person(self.db, user) or Speaker()).language()

    async def send(self, channel: int, message: Worded, nonce: str) -> int:
        """Use `once.send`, unless the sender keeps its own record of what has arrived."""
        return (await self.channel(channel).send(**message.to_send(), nonce=nonce)).id

    async def edit(
        self,
        server: int,
        channel: int,
        message: int,
        post: Post | Worded,
        *,
        keep_upload: bool = False,
    ) -> bool:
        """False if it is deleted, too old or in an archived thread, so only a new one will do."""
        if isinstance(post, Post):
            post = await post.in_(await self.language_in(server))
        try:
            await self.message(channel, message).edit(**post.to_edit(keep_upload=keep_upload))
        except DELIVERY_ERRORS as error:
            if cannot_edit(error):
                return False
            raise
        return True

    async def delete(self, channel: int, message: int) -> None:
        with suppress(discord.NotFound):
            await self.message(channel, message).delete()

    def word(self, refusal: Refusal) -> Text:
        """A refusal as the player reads it. Any text among its facts stays text."""
        facts = {k: plain(v) if isinstance(v, str) else v for k, v in refusal.facts.items()}
        return self._refusals[refusal.reason].fill(**facts)


class _Client(Protocol):
    chat: Chat


def chat_of(interaction: discord.Interaction) -> Chat:
    return cast("_Client", interaction.client).chat
