"""The /track commands for looking at tracks."""

import asyncio

import discord
from discord import app_commands

from bot import scenes
from bot.chat.options import track_names
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import plain
from bot.game.rules import Rules
from bot.service import catalogue
from renderers.board import draw

group = app_commands.Group(name="track", description="Tracks to race on")


@group.command(name="list", description="List the tracks, with par for each")
async def list_tracks(interaction: discord.Interaction) -> None:
    async with Reply(interaction) as reply:
        lines = [
            f"**{plain(entry.name)}** · par {await catalogue.par_of(reply.service, reply.server, entry)}"
            f" · {plain(entry.about)}"
            for entry in await catalogue.entries(reply.service, reply.server)
        ]
        await reply.say("\n".join(lines))


@group.command(description="Look at a track")
@app_commands.describe(track="Which track")
@app_commands.autocomplete(track=track_names)
async def show(interaction: discord.Interaction, track: str) -> None:
    async with Reply(interaction) as reply:
        found = await catalogue.find(reply.service, reply.server, track)
        par = await reply.service.solutions.par(found, Rules())
        picture = await asyncio.to_thread(
            lambda: draw(scenes.track_scene(found, caption=f"Par {par}"))
        )
        upload = Upload("track.png", picture, f"The track {found.name}.")
        await reply.say(Post(f"**{plain(found.name)}** · par {par}", upload))
