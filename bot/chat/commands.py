"""Slash commands, and suggestions for their options."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import wraps
from itertools import islice
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str

from bot.chat.context import chat_of
from bot.chat.controls import MAX_OPTIONS, Short, short
from bot.chat.reply import Reply
from bot.core.people import languages
from bot.core.people.languages import Speaker
from words import ENGLISH, Language, language_for

T = TypeVar("T")

Command = app_commands.Command[Any, ..., None]


class Translator(app_commands.Translator):
    """Names stay English, so that people with different languages can help each other."""

    async def translate(self, string: locale_str, locale: discord.Locale, _: object) -> str | None:
        if (text := string.extras.get("text")) is None:
            return None
        language = language_for(locale.value)
        return short(text, language) if language and language != ENGLISH else None


def described(text: Short) -> locale_str:
    """For the description of a command, a group or an option, or for a choice."""
    return locale_str(short(text, ENGLISH), text=text)


def slash(
    group: app_commands.Group | None, description: Short, *, name: str = "", **options: Short
) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a command of a handler that takes a `Reply` first. `options` describes the rest."""

    def make(handler: Callable[..., Awaitable[None]]) -> Command:
        @wraps(handler)
        async def answer(interaction: discord.Interaction, **given: Any) -> None:
            async with Reply(interaction) as reply:
                await handler(reply, **given)

        register = group.command if group else app_commands.command
        named = register(name=name or handler.__name__, description=described(description))
        command: Command = named(answer)
        return app_commands.describe(**{key: described(it) for key, it in options.items()})(command)

    return make


def choices(labels: Mapping[Any, Short]) -> list[Choice[str]]:
    """An option's choices, from the label of each stable key."""
    return [Choice(name=described(text), value=str(key)) for key, text in labels.items()]


async def suggest(
    interaction: discord.Interaction, typed: str, options: Iterable[tuple[Short, str]]
) -> list[Choice[str]]:
    """The labelled values whose label holds what has been typed so far."""
    wanted, language = typed.strip().casefold(), await language_of(interaction)
    labelled = ((short(text, language), value) for text, value in options)
    found = (Choice(name=text, value=it) for text, it in labelled if wanted in text.casefold())
    return list(islice(found, MAX_OPTIONS))


def meant(language: Language, typed: str, options: Iterable[tuple[Short, T]]) -> list[T]:
    """The values whose label was typed or, failing that, begins with what was.

    Discord sometimes submits a suggestion's label in place of its value.
    """
    wanted = typed.strip().casefold()
    labelled = [(short(text, language).strip().casefold(), value) for text, value in options]
    exact = [value for text, value in labelled if text == wanted]
    return exact or [value for text, value in labelled if wanted and text.startswith(wanted)]


async def language_of(interaction: discord.Interaction) -> Language:
    speaker = await languages.of_person(chat_of(interaction).db, interaction.user.id)
    return (speaker or Speaker()).language(interaction.locale.value)
