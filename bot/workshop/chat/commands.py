"""The /track commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalogue.service import listings as catalogue
from bot.catalogue.service.listings import MAX_SEED
from bot.chat.options import suggest, track_names
from bot.chat.reply import Reply
from bot.workshop.chat import browsing, making
from bot.workshop.chat.preview import maker_of
from bot.workshop.service import drafts as workshop
from bot.workshop.store import Recipe
from tracks.generate import Hazards, Length, Twist

group = app_commands.Group(name="track", description="Find a track, or make your own")


@group.command(description="Make a track from a drawing, a photo of one, or text")
@app_commands.describe(file="A picture or a track file. Leave it out to paste text")
async def add(interaction: discord.Interaction, file: discord.Attachment | None = None) -> None:
    async with Reply(interaction) as reply:
        await (making.add_file(reply, file) if file else making.ask_for_track(reply))


@group.command(description="Design a new circuit, to race now or to save")
@app_commands.describe(
    seed="The same number and choices give the same track",
    length="How long a lap is",
    twistiness="How much it bends",
    hazards="Oil, a hill or both",
)
@app_commands.choices(
    length=[Choice(name=choice.title(), value=choice.value) for choice in Length],
    twistiness=[Choice(name=choice.title(), value=choice.value) for choice in Twist],
    hazards=[Choice(name=choice.title(), value=choice.value) for choice in Hazards],
)
async def generate(
    interaction: discord.Interaction,
    seed: Range[int, 0, MAX_SEED] | None = None,
    length: str = Length.MEDIUM.value,
    twistiness: str = Twist.TWISTY.value,
    hazards: str = Hazards.NONE.value,
) -> None:
    async with Reply(interaction) as reply:
        seed = catalogue.new_seed() if seed is None else seed
        recipe = Recipe(seed, Length(length), Twist(twistiness), Hazards(hazards))
        await making.generate(reply, recipe)


@group.command(name="list", description="List the tracks, with par for each")
async def list_tracks(interaction: discord.Interaction) -> None:
    async with Reply(interaction) as reply:
        await reply.say(await browsing.list_page(reply, 0))


@group.command(description="Look at a track and its records")
@app_commands.describe(track="Which track")
@app_commands.autocomplete(track=track_names)
async def show(interaction: discord.Interaction, track: str) -> None:
    async with Reply(interaction) as reply:
        await browsing.show(reply, track)


@group.command(description="Get a track as a text file, to keep or to add in another server")
@app_commands.describe(track="Which track")
@app_commands.autocomplete(track=track_names)
async def export(interaction: discord.Interaction, track: str) -> None:
    async with Reply(interaction) as reply:
        await browsing.export(reply, track)


async def _removable(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    asking = Reply(interaction)
    maker = maker_of(asking)
    options = [
        (f"{entry.name}: {entry.about}", entry.key)
        for entry in await catalogue.entries(asking.service, asking.server)
        if entry.saved and workshop.may_remove(maker, entry.saved)
    ]
    return suggest(typed, options)


@group.command(description="Remove a track that you added or, as a moderator, anyone's")
@app_commands.describe(track="Which track")
@app_commands.autocomplete(track=_removable)
async def remove(interaction: discord.Interaction, track: str) -> None:
    async with Reply(interaction) as reply:
        await browsing.ask_to_remove(reply, track)
