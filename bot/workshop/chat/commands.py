"""The /track commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalogue.chat import track_names
from bot.catalogue.model import MAX_SEED, Recipe
from bot.catalogue.service import listings
from bot.chat.commands import choices, slash, suggest
from bot.chat.reply import Reply
from bot.workshop.chat import browsing, gallery, making
from bot.workshop.chat.preview import maker_of
from bot.workshop.service import saving
from tracks.generate import KINDS, Hazards, Kind, Length, Twist

group = app_commands.Group(name="track", description="Find a track, or make your own")


@slash(
    group,
    "Make a track from a drawing, a photo of one, or text",
    file="A picture or a track file. Leave it out to paste text",
)
async def add(reply: Reply, file: discord.Attachment | None = None) -> None:
    await (making.add_file(reply, file) if file else making.ask_for_track(reply))


@slash(
    group,
    "Design a new track, to race now or to save",
    kind="What sort of track",
    seed="The same number and choices give the same track",
    length="How long a lap is",
    twistiness="How much it bends",
    hazards="Oil, a hill or both",
)
@app_commands.choices(
    kind=choices({kind: traits.name for kind, traits in KINDS.items()}),
    length=choices({Length.SHORT: "Short", Length.MEDIUM: "Medium", Length.LONG: "Long"}),
    twistiness=choices({Twist.GENTLE: "Gentle", Twist.TWISTY: "Twisty", Twist.WILD: "Wild"}),
    hazards=choices(
        {Hazards.NONE: "None", Hazards.OIL: "Oil", Hazards.HILL: "Hill", Hazards.BOTH: "Both"}
    ),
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


@slash(group, "Browse pictures of the tracks, and pick one to race", name="list")
async def list_tracks(reply: Reply) -> None:
    await reply.say(await gallery.page_post(reply, 0))


@slash(group, "Look at a track and its records", track="Which track")
@app_commands.autocomplete(track=track_names)
async def show(reply: Reply, track: str) -> None:
    await browsing.show(reply, track)


@slash(
    group, "Get a track as a text file, to keep or to add in another server", track="Which track"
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


@slash(group, "Remove a track that you added or, as a moderator, anyone's", track="Which track")
@app_commands.autocomplete(track=_removable)
async def remove(reply: Reply, track: str) -> None:
    await browsing.ask_to_remove(reply, track)
