"""The /track commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalogue.chat import track_names
from bot.catalogue.model import MAX_SEED, Recipe
from bot.catalogue.service import listings
from bot.chat.commands import choices, described, slash, suggest
from bot.chat.reply import Reply
from bot.workshop.chat import browsing, gallery, making, wording
from bot.workshop.chat.preview import maker_of
from bot.workshop.service import saving
from tracks.generate import KINDS, Hazards, Kind, Length, Twist
from words import brief

group = app_commands.Group(
    name="track", description=described(brief("Find a track, or make your own"))
)


@slash(
    group,
    brief("Make a track from a drawing, a photo of one, or text"),
    file=brief("A picture or a track file. Leave it out to paste text"),
)
async def add(reply: Reply, file: discord.Attachment | None = None) -> None:
    await (making.add_file(reply, file) if file else making.ask_for_track(reply))


@slash(
    group,
    brief("Design a new track, to race now or to save"),
    kind=brief("What sort of track"),
    seed=brief("The same number and choices give the same track"),
    length=brief("How long a lap is"),
    twistiness=brief("How much it bends"),
    hazards=brief("Oil, a hill or both"),
)
@app_commands.choices(
    kind=choices({kind: traits.name for kind, traits in KINDS.items()}),
    length=choices(wording.LENGTHS),
    twistiness=choices(wording.TWISTS),
    hazards=choices(wording.HAZARDS),
)
async def generate(
    reply: Reply,
    kind: str = Kind.CIRCUIT.value,
    seed: Range[int, 0, MAX_SEED] | None = None,
    length: str = Length.MEDIUM.value,
    twistiness: str = Twist.TWISTY.value,
    hazards: str = Hazards.NONE.value,
) -> None:
    seed = listings.new_seed() if seed is None else seed
    recipe = Recipe(seed, Length(length), Twist(twistiness), Hazards(hazards), Kind(kind))
    await making.generate(reply, recipe)


@slash(group, brief("Browse pictures of the tracks, and pick one to race"), name="list")
async def list_tracks(reply: Reply) -> None:
    await reply.say(await gallery.page_post(reply, 0))


@slash(group, brief("Look at a track and its records"), track=brief("Which track"))
@app_commands.autocomplete(track=track_names)
async def show(reply: Reply, track: str) -> None:
    await browsing.show(reply, track)


@slash(
    group,
    brief("Get a track as a file, to keep or to add in another server"),
    track=brief("Which track"),
)
@app_commands.autocomplete(track=track_names)
async def export(reply: Reply, track: str) -> None:
    await browsing.export(reply, track)


async def _removable(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    asking = Reply(interaction)
    maker = maker_of(asking)
    options = [
        (listing.label, listing.key)
        for listing in await listings.listed_in(asking.db, asking.server)
        if listing.saved and saving.may_remove(maker, listing.saved)
    ]
    return await suggest(interaction, typed, options)


@slash(group, brief("Remove one of this server's tracks"), track=brief("Which track"))
@app_commands.autocomplete(track=_removable)
async def remove(reply: Reply, track: str) -> None:
    await browsing.ask_to_remove(reply, track)
