"""The one language that the demo's server, its people and its page all speak."""

from typing import Any

import discord
import simcord

from words import ENGLISH, Language, label, language_for, languages, name_of, say, worded

# What page.js writes on the page.
WORDS = {
    "menu": label("Menu"),
    "person": label("Play as"),
    "channel": label("Channel"),
    "language": label("Language"),
    "type": label("Type / for commands"),
    "private": say("Only you can see this."),
    "lost": say("The message changed as you pressed. Try again."),
    "stopped": say("The demo has stopped."),
}


class Speech:
    def __init__(self, env: simcord.Env, server: int) -> None:
        self._backend, self._server = env.backend, server
        self.language = ENGLISH
        self.was_chosen = False  # with the page's switch, which outranks the browser
        env.backend.subscribers.insert(0, self._localise)
        commands = env.backend.visible_commands
        env.backend.visible_commands = lambda **to: self._translated(commands(**to))  # type: ignore[method-assign]

    def change_to(self, language: Language) -> None:
        self.language = language
        self._backend.edit_guild(self._server, {"preferred_locale": self.locale})

    @property
    def locale(self) -> str:
        """Discord's name for the language."""
        ours = (it.value for it in discord.Locale if language_for(it.value) == self.language)
        return next(ours, discord.Locale.american_english.value)

    def for_page(self) -> dict[str, object]:
        return {
            "language": self.language,
            "languages": [[language, name_of(language)] for language in languages()],
            "words": {key: worded(text, self.language) for key, text in WORDS.items()},
        }

    def _localise(self, event: str, payload: Any) -> None:
        """simcord says that everyone speaks English. This hears each event before the bot does."""
        if event == "INTERACTION_CREATE":
            payload["locale"] = payload["guild_locale"] = self.locale
        elif event == "GUILD_UPDATE":
            payload["features"] = ["COMMUNITY"]  # only such a server has a language of its own

    def _translated(self, commands: Any) -> Any:
        """Commands, options or choices, as Discord's own client would describe them."""
        if isinstance(commands, list):
            return [self._translated(each) for each in commands]
        if not isinstance(commands, dict):
            return commands
        return {
            key: (commands.get(f"{key}_localizations") or {}).get(self.locale)
            or self._translated(value)
            for key, value in commands.items()
        }


def preferred(accept_language: str) -> Language:
    """The first of a browser's languages that we have. Browsers list their favourite first."""
    asked = (item.partition(";")[0].strip() for item in accept_language.split(","))
    return next(filter(None, map(language_for, asked)), ENGLISH)
