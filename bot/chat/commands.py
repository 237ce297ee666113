"""Slash commands, and suggestions for their options."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.actions import MAX_OPTIONS
from bot.chat.reply import Reply
from bot.chat.text import clip

T = TypeVar("T")

MAX_LABEL = 100
Command = app_commands.Command[Any, ..., None]


def slash(
    group: app_commands.Group | None, description: str, *, name: str = "", **options: str
) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a command of a handler that takes a `Reply` first. `options` describes the rest."""

    def make(handler: Callable[..., Awaitable[None]]) -> Command:
        @wraps(handler)
        async def answer(interaction: discord.Interaction, **given: Any) -> None:
            async with Reply(interaction) as reply:
                await handler(reply, **given)

        register = group.command if group else app_commands.command
        command: Command = register(name=name or handler.__name__, description=description)(answer)
        return app_commands.describe(**options)(command)

    return make


def choices(labels: Mapping[Any, str]) -> list[Choice[str]]:
    """An option's choices, from the label of each stable key."""
    return [Choice(name=label, value=str(key)) for key, label in labels.items()]


def suggest(typed: str, options: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    """The labelled values whose label holds what has been typed so far."""
    wanted = typed.strip().casefold()
    found = [(label, value) for label, value in options if wanted in label.casefold()]
    return [
        Choice(name=clip(label, MAX_LABEL), value=value) for label, value in found[:MAX_OPTIONS]
    ]


def meant(typed: str, options: Iterable[tuple[str, T]]) -> list[T]:
    """The values whose label was typed or, failing that, begins with what was.

    Discord sometimes submits a suggestion's label in place of its value.
    """
    wanted = typed.strip().casefold()
    labelled = [(clip(label, MAX_LABEL).strip().casefold(), value) for label, value in options]
    exact = [value for label, value in labelled if label == wanted]
    return exact or [value for label, value in labelled if wanted and label.startswith(wanted)]
