"""Wires the bot together."""

from pathlib import Path

import discord

from bot.chat.client import RacetrackClient
from bot.core.service import Service
from bot.core.timer import Clock
from bot.core.workers import Workers
from bot.driving.chat.help import help_command
from bot.grand_prix import feature as series
from bot.races.chat import commands as race_commands
from bot.records import feature as records
from bot.servers import chat as settings
from bot.workshop import feature as workshop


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
