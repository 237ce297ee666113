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
from bot.chat.text import clip, count, listed
from bot.core.service import Service
from tracks.geometry import Point
from tracks.track import Track
from words import Phrase, say

REFUSALS: dict[Enum, Phrase] = {
    No.TRACK_REMOVED: say("That track has just been removed. Pick another."),
    No.COOLING_DOWN: say("That is a lot of tracks at once. Try again <t:{ready}:R>."),
    No.NO_SUCH_TRACK: say("There is no track by that name here. `/track list` shows them all."),
    No.MISSPELT: say("There is no track by that name here. Did you mean **{name}**?"),
    No.SEVERAL_TRACKS: say("That could be {names} or {last}. Type more of the name."),
    No.MANY_TRACKS: say("That could be {names} or {more} others. Type more of the name."),
    No.NAME_IS_KEY: say(
        "Typing that name finds another track. Press **Name** and choose a new one."
    ),
    No.NAME_TAKEN: say("Another track here has that name. Press **Name** and choose a new one."),
}


async def track_names(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    listed = await listings.listed_in(chat_of(interaction).db, interaction.guild_id or 0)
    return await suggest(interaction, typed, ((listing.label, listing.key) for listing in listed))


async def track_options(service: Service, server: int) -> list[Option]:
    return [
        Option(label=listing.name, value=listing.key, description=clip(listing.about, 100))
        for listing in await listings.listed_in(service.db, server)
    ]


def facts(track: Track) -> str:
    features = [words for words, has in (("oil", track.has_oil), ("a hill", track.has_hill)) if has]
    if track.checkpoints:
        features.append(count(len(track.checkpoints), "checkpoint"))
    kind = f"A {'circuit' if track.line else 'sprint'} of {track.width}×{track.height} squares"
    return f"{kind}, with {listed(features)}." if features else f"{kind}."


async def picture(
    service: Service,
    track: Track,
    par: int,
    line: Sequence[Point] = (),
    narrow: Sequence[Point] = (),
) -> Upload:
    scene = scenes.track_scene(track, caption=f"Par {par}", line=line, narrow=narrow)
    alt_text = f"{track.name}. {facts(track)} Par is {par}."
    return Upload("track.png", service.workers.drawing(scene), alt_text)
