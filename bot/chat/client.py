"""The Discord client: start-up, shutdown, and the gateway events that matter."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.chatter import Chatter
from bot.chat.pace import Pace
from bot.chat.post import DELIVERY_ERRORS
from bot.core import deadlines
from bot.core.database import StorageError
from bot.core.service import Service
from bot.core.tasks import Tasks
from bot.races import store as heats
from bot.races.chat.board.keeper import Boards
from bot.races.chat.board.warm_up import warm_up
from bot.races.chat.reactions import Reactions
from bot.races.chat.results import post_replay
from bot.races.service import outages

log = logging.getLogger(__name__)

BLIP = 30  # seconds off the gateway that do not count as the bot having been down
LONGEST_RATE_LIMIT = 30  # a request that would wait longer fails, and does not hold its board


class RacetrackClient(discord.AutoShardedClient):
    def __init__(self, service: Service, shard_count: int | None) -> None:
        self.pace = Pace()
        super().__init__(
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            shard_count=shard_count,
            http_trace=self.pace.trace,
        )
        self.service = service
        self.tasks = Tasks()
        self.boards = Boards(self)
        self.chatter = Chatter(service.now)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._reactions = Reactions(self)
        self._shards_up: set[int] = set()
        self._online_since = self._offline_since = 0
        service.timer.handlers[deadlines.BOARD] = self.boards.show
        service.timer.handlers[deadlines.SWEEP] = self.boards.sweep
        service.timer.handlers[deadlines.REPLAY] = partial(post_replay, self)

    async def setup_hook(self) -> None:
        await self.service.db.open()
        self.tasks.spawn(warm_up(self))
        try:
            await self.tree.sync()
        except DELIVERY_ERRORS as error:
            log.warning("the commands were not registered, so the last set stays: %s", error)

    async def close(self) -> None:
        self.service.timer.stop()
        await super().close()
        await self.tasks.close()
        await self.service.close()

    def listen(self, event: str, listener: Callable[..., Awaitable[None]]) -> None:
        """Let a feature hear a gateway event, such as "guild_remove", that nothing else does."""
        assert not hasattr(self, f"on_{event}")
        setattr(self, f"on_{event}", partial(_until_stored, listener))

    @property
    def online(self) -> bool:
        return self.service.timer.running_since is not None

    async def on_shard_ready(self, shard: int) -> None:
        self._shards_up.add(shard)
        if len(self._shards_up) < (self.shard_count or 1) or self.online or self.is_closed():
            return
        now = self.service.now()
        if now - self._offline_since > BLIP:
            self._online_since = now
        self.service.timer.start(self._online_since)
        await _until_stored(outages.retry_boards, self.service)

    async def on_shard_resumed(self, shard: int) -> None:
        await self.on_shard_ready(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        # Clocks wait while presses cannot arrive.
        self._shards_up.discard(shard)
        if self.online:
            self._offline_since = self.service.now()
            self.service.timer.stop()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id:
            await actions.dispatch(interaction, interaction.custom_id)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._reactions.added(event)

    async def on_message(self, message: discord.Message) -> None:
        if not message.author.bot:
            self.chatter.heard(message.channel.id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await _until_stored(outages.boards_deleted, self.service, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await _until_stored(outages.boards_deleted, self.service, list(event.message_ids))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_deleted(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.thread_id)

    async def _channel_deleted(self, channel: int) -> None:
        if heat_id := await heats.live_in(self.service.db, channel):
            await _until_stored(outages.channel_deleted, self.service, heat_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"].get("locked"):
            await _until_stored(outages.retry_boards, self.service, event.guild_id)

    async def _access_changed(
        self, _: object, changed: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await _until_stored(outages.retry_boards, self.service, changed.guild.id)

    on_guild_channel_update = on_guild_role_update = on_member_update = _access_changed


async def _until_stored(note: Callable[..., Awaitable[None]], *arguments: object) -> None:
    """Discord tells of an event once, so hold on to it while the database is locked or full."""
    for doublings in range(12):  # most of a day
        try:
            await note(*arguments)
            return
        except StorageError as error:
            log.warning("an event from Discord must wait to be stored: %s", error)
            await asyncio.sleep(deadlines.FIRST_RETRY << doublings)
