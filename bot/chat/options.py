"""Command options that several commands share."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

import discord
from discord.app_commands import Choice

from bot.catalogue.service import listings as catalogue
from bot.chat.actions import MAX_OPTIONS
from bot.chat.text import clip
from bot.core.service import Service
from bot.game.rules import PRESETS

if TYPE_CHECKING:
    from bot.chat.client import RacetrackClient

PRESET_CHOICES = [Choice(name=preset, value=preset) for preset in PRESETS]


def service_of(interaction: discord.Interaction) -> Service:
    return cast("RacetrackClient", interaction.client).service


def suggest(typed: str, options: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    """The labelled values whose label holds what has been typed so far."""
    wanted = typed.strip().casefold()
    found = [(label, value) for label, value in options if wanted in label.casefold()]
    return [Choice(name=clip(label, 100), value=value) for label, value in found[:MAX_OPTIONS]]


async def track_names(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    entries = await catalogue.entries(service_of(interaction), interaction.guild_id or 0)
    return suggest(typed, ((f"{entry.name}: {entry.about}", entry.key) for entry in entries))
