"""/settings: a server's defaults."""

import discord
from discord import app_commands

from bot.chat.access import granted_in
from bot.chat.actions import action
from bot.chat.commands import choices, slash
from bot.chat.controls import Button
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.game.rules import Preset
from bot.servers import store as settings
from bot.servers.chat.posting import check_can_post, lacking
from bot.servers.chat.rule_words import PRESET_LABELS
from bot.servers.model import Controls, ServerSettings
from bot.servers.service import change

_CONTROLS = {
    Controls.BOTH: "Buttons and reactions",
    Controls.BUTTONS: "Buttons only",
    Controls.REACTIONS: "Reactions only",
}
_HOURS = {hour: f"{hour:02}:00 UTC" for hour in range(24)}

group = app_commands.Group(name="settings", description="How racing works in this server")


@slash(
    group,
    "See this server's settings or, with Manage Server, change them",
    preset="The rules that a new race starts with",
    controls="How drivers move",
    track_makers="The role that may add tracks; @everyone for anyone",
    daily_channel="Where to post the daily track and yesterday's results",
    daily_hour="When a new daily track starts, in UTC; I will show it in your own time",
)
@app_commands.choices(
    preset=choices(PRESET_LABELS), controls=choices(_CONTROLS), daily_hour=choices(_HOURS)
)
async def server(
    reply: Reply,
    preset: str | None = None,
    controls: str | None = None,
    track_makers: discord.Role | None = None,
    daily_channel: discord.TextChannel | None = None,
    daily_hour: str | None = None,
) -> None:
    changes: dict[str, object] = {}
    if preset:
        changes["preset"] = Preset(preset)
    if controls:
        changes["controls"] = Controls(controls)
    if track_makers:
        changes["track_role"] = None if track_makers.is_default() else track_makers.id
    if daily_channel:
        changes["daily_channel"] = daily_channel.id
    if daily_hour:
        changes["daily_hour"] = int(daily_hour)
    if changes:
        _check_manager(reply)
        if daily_channel:
            check_can_post(daily_channel.permissions_for(daily_channel.guild.me), daily_channel)
        await change(reply.service, reply.server, **changes)
    await _show(reply)


@action("daily-off")
async def stop_daily_post(reply: Reply) -> None:
    _check_manager(reply)
    await change(reply.service, reply.server, daily_channel=None)
    await _show(reply)


def _check_manager(reply: Reply) -> None:
    if not reply.interaction.permissions.manage_guild:
        raise Objection("Changing these takes **Manage Server**. Ask someone who has it.")


async def _show(reply: Reply) -> None:
    chosen = await settings.of_server(reply.db, reply.server)
    makers = f"<@&{chosen.track_role}> and moderators" if chosen.track_role else "Anyone"
    lines = [
        f"**Rules for new races:** {PRESET_LABELS[chosen.preset or Preset.STANDARD]}",
        f"**Controls:** {_CONTROLS[chosen.controls]}",
        f"**Who may add tracks:** {makers}",
        *_daily_lines(chosen, reply.service.now()),
    ]
    if chosen.daily_channel:
        granted = granted_in(reply.chat, reply.server, chosen.daily_channel)
        if granted is None or lacking(granted, None):
            lines.append("⚠️ I can no longer post there. Choose the `daily_channel` again.")
    can_stop = chosen.daily_channel and reply.interaction.permissions.manage_guild
    rows = [[Button("Stop the daily post", stop_daily_post())]] if can_stop else []
    await reply.panel(Post("\n".join(lines), rows=rows))


def _daily_lines(chosen: ServerSettings, now: int) -> list[str]:
    hour, ends = chosen.next_hour(now), chosen.day_at(now).ends
    lines = [f"**New daily track:** every day at <t:{hour}:t>, your time"]
    if ends != hour:
        lines.append(f"-# Today's stays open until <t:{ends}:f>, so that nobody loses a streak.")
    if chosen.daily_channel:
        return [*lines, f"**Daily post:** in <#{chosen.daily_channel}>, just after that hour"]
    return [*lines, "**Daily post:** Off. Choose a `daily_channel` to have one."]
