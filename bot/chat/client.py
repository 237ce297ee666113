"""The Discord client: start-up, shutdown, and handing events and jobs to the features."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.commands import Translator
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.feature import BEFORE_SERVING, HOLDS, ChatFeature
from bot.chat.requests.pace import Bucket, Pace
from bot.chat.requests.reach import Reconnecting
from bot.core import deadlines
from bot.core.database import StorageError
from bot.core.deadlines import Job
from bot.core.service import Service
from bot.core.timer import longest_wait
from bot.core.times import DAY

log = logging.getLogger(__name__)

BLIP = 30  # seconds off the gateway that do not count as the bot having been down
LONGEST_RATE_LIMIT = 30  # a request that would wait longer fails, and does not hold its board


class RacetrackClient(discord.AutoShardedClient):
    def __init__(
        self, service: Service, features: Sequence[ChatFeature], shard_count: int | None
    ) -> None:
        pace = Pace()
        # discord.py has no other way to choose these.
        vars(discord.http)["Ratelimit"] = Bucket
        vars(discord.shard)["ExponentialBackoff"] = Reconnecting
        super().__init__(
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            shard_count=shard_count,
            http_trace=pace.trace,
        )
        self.service = service
        refusals = {reason: words for f in features for reason, words in f.refusals.items()}
        self.chat = Chat(service, self, pace, refusals)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._features = features
        self._rows = {name: table for f in features for name, table in f.rows.items()}
        self._shards_up: set[int] = set()
        self._online_since = self._offline_since = 0
        for feature in features:
            for command in feature.commands:
                self.tree.add_command(command.root_parent or command, override=True)
            for job, handler in feature.posts.items():
                service.timer.handlers[job] = partial(self._post, job, handler)
            for event in feature.listens:
                setattr(self, f"on_{event}", partial(self._tell_features, event))

    async def setup_hook(self) -> None:
        await self.service.db.open()
        await self.service.timer.load_outages()
        for prepare in self.service.plugged(BEFORE_SERVING):
            await prepare(self.service)
        self.chat.reach.watch(self.http, self._start_or_stop_clocks)
        await self.tree.set_translator(Translator())
        self.chat.tasks.spawn(self._tell_features("starting"))
        await self._sync()
        if not self.chat.has_commands:
            self.chat.tasks.spawn(self._sync_later())

    async def _sync(self) -> None:
        try:
            await self.tree.sync()
            self.chat.has_commands = True
        except DELIVERY_ERRORS as error:
            log.warning("the commands were not registered, and will be tried again: %s", error)

    async def _sync_later(self) -> None:
        wait = deadlines.FIRST_RETRY
        while not self.chat.has_commands:
            await asyncio.sleep(wait)
            await self._sync()
            wait = min(2 * wait, longest_wait.get())

    async def close(self) -> None:
        self.service.timer.stop()
        await super().close()
        await self.chat.tasks.close()
        with suppress(StorageError):
            await self.service.timer.save_outages()
        await self.service.close()

    async def on_shard_ready(self, shard: int) -> None:
        self.chat.tasks.spawn(self._tell_features("new_session", shard))
        await self.on_shard_resumed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._shards_up.add(shard)
        await self._start_or_stop_clocks()

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_up.discard(shard)
        await self._start_or_stop_clocks()

    async def _start_or_stop_clocks(self) -> None:
        """Clocks wait while presses cannot arrive or cannot be answered."""
        connected = len(self._shards_up) >= (self.shard_count or 1) and not self.is_closed()
        reachable, now = connected and self.chat.reach.answering, self.service.now()
        if self.chat.online and not reachable:
            self._offline_since = now
            self.service.timer.stop()
        elif reachable and not self.chat.online:
            if now - self._offline_since > BLIP:
                self._online_since = now
            self.service.timer.start(self._online_since)
            with suppress(StorageError):
                await self.service.timer.save_outages()
            await self._tell_features("online")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id:
            await actions.dispatch(interaction, interaction.custom_id, self._rows)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user:
            self.chat.chatter.saw(message.channel.id, [message.id])
        if not message.author.bot:
            self.chat.chatter.heard(message.channel.id)

    async def _post(
        self, job: Job, handler: Callable[[Chat, int], Awaitable[None]], subject: int
    ) -> None:
        if any([await holds(self.service, job, subject) for holds in self.service.plugged(HOLDS)]):
            longest_wait.set(deadlines.LONGEST_RETRY)
        else:
            await handler(self.chat, subject)

    async def _tell_features(self, event: str, *details: object) -> None:
        listeners = [f.listens[event] for f in self._features if event in f.listens]
        await asyncio.gather(*(_until_stored(heard, self.chat, *details) for heard in listeners))


async def _until_stored(note: Callable[..., Awaitable[None]], *arguments: object) -> None:
    """Discord tells of an event once, so hold on to it while the database is locked or full."""
    for tries in range(DAY // deadlines.SOON):
        try:
            await note(*arguments)
            return
        except StorageError as error:
            if not tries:
                log.warning("an event from Discord must wait to be stored: %s", error)
            await asyncio.sleep(deadlines.SOON if tries else deadlines.FIRST_RETRY)
