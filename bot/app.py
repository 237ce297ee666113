"""The list of features, and the bot that is made of them."""

from pathlib import Path

import discord

import bot.admin.feature
import bot.ballots.feature
import bot.catalogue.feature
import bot.chat.feature
import bot.driving.feature
import bot.grand_prix.feature
import bot.races.feature
import bot.records.feature
import bot.servers.feature
import bot.trials.feature
import bot.workshop.feature
from bot.chat.client import RacetrackClient
from bot.core.service import Service
from bot.core.timer import Clock
from bot.core.workers import Workers

FEATURES = (
    bot.chat.feature.FEATURE,
    bot.servers.feature.FEATURE,
    bot.ballots.feature.FEATURE,
    bot.catalogue.feature.FEATURE,
    bot.driving.feature.FEATURE,
    bot.races.feature.FEATURE,
    bot.records.feature.FEATURE,
    bot.workshop.feature.FEATURE,
    bot.trials.feature.FEATURE,
    bot.grand_prix.feature.FEATURE,
    bot.admin.feature.FEATURE,
)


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
    return RacetrackClient(Service(Path(database), FEATURES, clock, workers), FEATURES, shard_count)
