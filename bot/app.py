"""Wires the bot together."""

from pathlib import Path

import discord

from bot.chat import race_commands, records, series, settings, workshop
from bot.chat.client import RacetrackClient
from bot.chat.help import help_command
from bot.service.service import Service
from bot.service.timer import Clock
from bot.service.workers import Workers


def create_client(
    database: Path,
    *,
    shard_count: int | None = 1,
    clock: Clock = lambda: discord.utils.utcnow().timestamp(),
    workers: Workers | None = None,
) -> RacetrackClient:
    """The whole bot, not yet logged in. `await client.close()` releases all that it holds.

    With `shard_count=None`, Discord chooses. Several bots in one process can share `workers`.
    """
    client = RacetrackClient(Service(Path(database), clock, workers), shard_count)
    for group in (race_commands.race, settings.group):
        client.tree.add_command(group)
    client.tree.add_command(help_command)
    for feature in (series, records, workshop):
        feature.install(client)
    return client
