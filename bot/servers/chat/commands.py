"""/settings: a server's defaults."""

import discord
from discord import app_commands

from bot.chat.commands import choices, slash
from bot.chat.reply import Objection, Reply
from bot.game.rules import Preset
from bot.servers import store as settings
from bot.servers.chat.rule_words import PRESET_LABELS
from bot.servers.model import Controls
from bot.servers.service import change

_CONTROLS = {
    Controls.BOTH: "Buttons and reactions",
    Controls.BUTTONS: "Buttons only",
    Controls.REACTIONS: "Reactions only",
}

group = app_commands.Group(name="settings", description="How racing works in this server")


@slash(
    group,
    "See this server's settings or, with Manage Server, change them",
    preset="The rules that a new race starts with",
    controls="How drivers move",
    track_makers="The role that may add tracks; @everyone for anyone",
)
@app_commands.choices(preset=choices(PRESET_LABELS), controls=choices(_CONTROLS))
async def server(
    reply: Reply,
    preset: str | None = None,
    controls: str | None = None,
    track_makers: discord.Role | None = None,
) -> None:
    changes: dict[str, object] = {}
    if preset:
        changes["preset"] = Preset(preset)
    if controls:
        changes["controls"] = Controls(controls)
    if track_makers:
        changes["track_role"] = None if track_makers.is_default() else track_makers.id
    if changes:
        if not reply.interaction.permissions.manage_guild:
            raise Objection("Changing these takes **Manage Server**. Ask someone who has it.")
        await change(reply.service, reply.server, **changes)
    chosen = await settings.of_server(reply.db, reply.server)
    makers = f"<@&{chosen.track_role}> and moderators" if chosen.track_role else "Anyone"
    await reply.say(
        f"**Rules for new races:** {PRESET_LABELS[chosen.preset]}\n"
        f"**Controls:** {_CONTROLS[chosen.controls]}\n"
        f"**Who may add tracks:** {makers}"
    )
