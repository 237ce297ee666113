"""The languages that servers and people have chosen."""

from typing import NamedTuple

from bot.core.database import Sql
from words import ENGLISH, Language, language_for


class Speaker(NamedTuple):
    chosen: Language | None = None
    locale: str = ""  # their Discord's, when they last pressed anything
    offered: bool = False  # whether they have been asked if a server should speak their language

    def language(self, locale: str = "") -> Language:
        """Give their `locale` if they have just pressed something."""
        return language_for(self.chosen or "") or language_for(locale or self.locale) or ENGLISH


async def of_person(sql: Sql, user: int) -> Speaker | None:
    rows = await sql.glance("SELECT chosen, locale, offered FROM languages WHERE user = ?", user)
    return Speaker(*rows[0]) if rows else None


async def save_person(sql: Sql, user: int, speaker: Speaker) -> None:
    await sql.write("REPLACE INTO languages VALUES (?, ?, ?, ?)", user, *speaker)


async def update_locale(sql: Sql, user: int, locale: str) -> None:
    await sql.write("UPDATE languages SET locale = ? WHERE user = ?", locale, user)


async def of_server(sql: Sql, server: int) -> Language | None:
    rows = await sql.glance("SELECT language FROM server_languages WHERE server = ?", server)
    return language_for(rows[0]["language"]) if rows else None


async def save_server(sql: Sql, server: int, language: Language) -> None:
    await sql.write("REPLACE INTO server_languages VALUES (?, ?)", server, language)


async def erase(sql: Sql, user: int) -> None:
    await sql.write("DELETE FROM languages WHERE user = ?", user)
