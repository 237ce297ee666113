"""Buttons and menus as plain values, which are worded with the message that holds them."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.chat.text import clip
from words import Brief, Label, Language, Later, worded

GREY, BLUE = discord.ButtonStyle.secondary, discord.ButtonStyle.primary
GREEN, RED = discord.ButtonStyle.success, discord.ButtonStyle.danger

MAX_OPTIONS = 25
MAX_BUTTON, MAX_SHORT = 80, 100  # characters

# The types keep out a phrase that is allowed to be too long for the place.
OnButton = Label | Later | str
Short = Brief | Later | str


def short(text: Short, language: Language) -> str:
    return clip(worded(text, language), MAX_SHORT)


@dataclass(frozen=True)
class Button:
    label: OnButton | None
    custom_id: str
    style: discord.ButtonStyle = GREY
    emoji: str | None = None
    disabled: bool = False

    def item(self, language: Language) -> discord.ui.Item[discord.ui.View]:
        return discord.ui.Button(
            label=clip(worded(self.label, language), MAX_BUTTON) if self.label else None,
            custom_id=self.custom_id,
            style=self.style,
            emoji=self.emoji,
            disabled=self.disabled,
        )


@dataclass(frozen=True)
class Option:
    label: Short
    value: str
    description: Short | None = None
    default: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: Short
    custom_id: str
    options: Sequence[Option]

    def item(self, language: Language) -> discord.ui.Item[discord.ui.View]:
        options = [
            discord.SelectOption(
                label=short(option.label, language),
                value=option.value,
                description=short(option.description, language) if option.description else None,
                default=option.default,
            )
            for option in self.options[:MAX_OPTIONS]
        ]
        placeholder = short(self.placeholder, language)
        return discord.ui.Select(placeholder=placeholder, custom_id=self.custom_id, options=options)


Control = Button | Menu
