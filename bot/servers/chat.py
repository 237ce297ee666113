"""/settings: a server's defaults."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.options import PRESET_CHOICES
from bot.chat.reply import Reply
from bot.core.refusal import Refusal
from bot.races.model import Controls
from bot.races.service import outages
from bot.servers import store as settings

_CONTROLS = {
    Controls.BOTH: "Buttons and reactions",
    Controls.BUTTONS: "Buttons only",
    Controls.REACTIONS: "Reactions only",
}

group = app_commands.Group(name="settings", description="How racing works in this server")


@group.command(description="See this server's settings or, with Manage Server, change them")
@app_commands.describe(
    preset="The rules that a new race starts with",
    controls="How drivers move",
    track_makers="The role that may add tracks; @everyone for anyone",
)
@app_commands.choices(
    preset=PRESET_CHOICES,
    controls=[Choice(name=label, value=key.value) for key, label in _CONTROLS.items()],
)
async def server(
    interaction: discord.Interaction,
    preset: str | None = None,
    controls: str | None = None,
    track_makers: discord.Role | None = None,
) -> None:
    async with Reply(interaction) as reply:
        async with reply.service.db.transaction() as transaction:
            before = chosen = await settings.of_server(transaction, reply.server)
            if preset or controls or track_makers:
                if not interaction.permissions.manage_guild:
                    raise Refusal("Changing these takes **Manage Server**. Ask someone who has it.")
                chosen = replace(
                    chosen,
                    preset=preset or chosen.preset,
                    controls=Controls(controls or chosen.controls),
                )
                if track_makers:
                    role = None if track_makers.is_default() else track_makers.id
                    chosen = replace(chosen, track_role=role)
                await settings.save_server(transaction, reply.server, chosen)
        if chosen.controls is not before.controls:
            await outages.repost_boards(reply.service, reply.server)
        makers = f"<@&{chosen.track_role}> and moderators" if chosen.track_role else "Anyone"
        await reply.say(
            f"**Rules for new races:** {chosen.preset}\n"
            f"**Controls:** {_CONTROLS[chosen.controls]}\n"
            f"**Who may add tracks:** {makers}"
        )
