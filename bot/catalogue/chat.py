"""Offering and describing tracks."""

from collections.abc import Sequence
from enum import Enum

import discord
from discord.app_commands import Choice

from bot import scenes
from bot.catalogue.model import No
from bot.catalogue.service import listings
from bot.chat.commands import suggest
from bot.chat.context import chat_of
from bot.chat.controls import Option
from bot.chat.post import Upload
from bot.core.service import Service
from tracks.geometry import Point
from tracks.track import Track
from words import Phrase, Text, brief, caption, dotted, say

REFUSALS: dict[Enum, Phrase] = {
    No.TRACK_REMOVED: say("That track has just been removed. Pick another."),
    No.COOLING_DOWN: say("That is a lot of tracks at once. Try again <t:{ready}:R>."),
    No.NO_SUCH_TRACK: say("There is no track by that name here. `/track list` shows them all."),
    No.MISSPELT: say("There is no track by that name here. Did you mean **{name}**?"),
    No.SEVERAL_TRACKS: say("That could be {names}. Type more of the name."),
    No.NAME_TAKEN: say("Another track here has that name. Press **Name** and choose a new one."),
}


async def track_names(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    listed = await listings.listed_in(chat_of(interaction).db, interaction.guild_id or 0)
    return await suggest(interaction, typed, ((listing.label, listing.key) for listing in listed))


async def track_options(service: Service, server: int) -> list[Option]:
    return [
        Option(label=listing.name, value=listing.key, description=listing.about)
        for listing in await listings.listed_in(service.db, server)
    ]


def facts(track: Track) -> Text:
    checkpoints = len(track.checkpoints)
    return dotted(
        # Translators: a track that is driven in laps.
        brief("Circuit")
        if track.line
        # Translators: a track that is driven once, from its start to its finish.
        else brief("Sprint"),
        f"{track.width}×{track.height}",
        brief("Oil") if track.has_oil else None,
        brief("Hill") if track.has_hill else None,
        brief("{n} checkpoint", "{n} checkpoints", n=checkpoints) if checkpoints else None,
    )


async def picture(service: Service, track: Track, par: int, narrow: Sequence[Point] = ()) -> Upload:
    """Never with the best line, which would give away a trial on this track or on one like it."""
    under = caption("Par {par}", par=par)
    scene = scenes.track_scene(track, caption=under, narrow=narrow)
    alt_text = dotted(track.name, facts(track), under)
    return Upload("track.png", service.workers.drawing(scene), alt_text)
