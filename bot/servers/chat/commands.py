"""/settings: what a server has chosen, and a person's own language."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.access import granted_in
from bot.chat.actions import action
from bot.chat.commands import choices, described, language_of, slash, suggest
from bot.chat.context import chat_of
from bot.chat.controls import MAX_OPTIONS, Button
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.game.rules import Preset
from bot.servers import service
from bot.servers.chat import zones
from bot.servers.chat.language import check_manager, set_for_server, show_own
from bot.servers.chat.posting import check_can_post, lacking
from bot.servers.chat.rule_words import PRESET_LABELS
from bot.servers.model import Controls, ServerSettings
from words import Text, brief, clock_time, label, languages, lines, name_of, say

_CONTROLS = {
    Controls.BOTH: brief("Buttons and reactions"),
    Controls.BUTTONS: brief("Buttons only"),
    Controls.REACTIONS: brief("Reactions only"),
}

group = app_commands.Group(
    name="settings", description=described(brief("How racing works in this server"))
)


async def _zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Someone whose town is not listed can pick a city whose clock agrees with theirs."""
    now, language = chat_of(interaction).service.now(), await language_of(interaction)
    found = await asyncio.to_thread(zones.matching, typed, language, now, guess=True)
    found = found or zones.well_known()
    options = ((zones.with_time(zone, now), zone) for zone in found[:MAX_OPTIONS])
    return await suggest(interaction, "", options)


@slash(
    group,
    brief("See this server's settings, or change them"),
    preset=brief("The rules that a new race starts with"),
    controls=brief("How drivers move"),
    track_makers=brief("The role that may add tracks, or @everyone"),
    daily_channel=brief("Where to post the daily and yesterday's results"),
    daily_hour=brief("When a new daily starts, in the server's time zone"),
    time_zone=brief("The server's time zone. Type a big city or a country"),
    language=brief("The language of messages for a whole channel"),
)
@app_commands.choices(
    preset=choices(PRESET_LABELS),
    controls=choices(_CONTROLS),
    daily_hour=choices({hour: clock_time(hour) for hour in range(24)}),
    language=choices({language: name_of(language) for language in languages()}),
)
@app_commands.autocomplete(time_zone=_zones)
async def server(
    reply: Reply,
    preset: str | None = None,
    controls: str | None = None,
    track_makers: discord.Role | None = None,
    daily_channel: discord.TextChannel | None = None,
    daily_hour: str | None = None,
    time_zone: str | None = None,
    language: str | None = None,
) -> None:
    if any((preset, controls, track_makers, daily_channel, daily_hour, time_zone, language)):
        check_manager(reply)
    changes: dict[str, object] = {}
    if preset:
        changes["preset"] = Preset(preset)
    if controls:
        changes["controls"] = Controls(controls)
    if track_makers:
        changes["track_role"] = None if track_makers.is_default() else track_makers.id
    if daily_channel:
        check_can_post(daily_channel.permissions_for(daily_channel.guild.me), daily_channel)
        changes["daily_channel"] = daily_channel.id
    if daily_hour:
        changes["daily_hour"] = int(daily_hour)
    if time_zone:
        changes["zone"] = await _zone(reply, time_zone)
    if changes:
        await service.change(reply.service, reply.server, **changes)
    if language:
        await set_for_server(reply, language)
    await _show(reply)


@slash(group, brief("Choose the language of messages that only you see"), name="language")
async def own_language(reply: Reply) -> None:
    await show_own(reply)


@action("daily-off")
async def stop_daily_post(reply: Reply) -> None:
    check_manager(reply)
    await service.change(reply.service, reply.server, daily_channel=None)
    await _show(reply)


async def _zone(reply: Reply, typed: str) -> str:
    now = reply.service.now()
    found = await asyncio.to_thread(zones.matching, typed, reply.language, now)
    if not zones.agree(found, now):
        raise Objection(
            say("I cannot tell which time zone you mean. Pick a city that shows your time.")
        )
    return found[0]


async def _show(reply: Reply) -> None:
    chosen = await service.of_server(reply.db, reply.server)
    language = await reply.chat.language_in(reply.server)
    text = lines(
        say("**Language:** {language}", language=name_of(language)),
        say("**Rules for new races:** {preset}", preset=PRESET_LABELS[chosen.preset])
        if chosen.preset
        else say("**Rules for new races:** Standard, but gentler for a newcomer"),
        say("**Controls:** {controls}", controls=_CONTROLS[chosen.controls]),
        say("**Who may add tracks:** {role} and moderators", role=f"<@&{chosen.track_role}>")
        if chosen.track_role
        else say("**Who may add tracks:** anyone"),
        _times(chosen, reply.service.now()),
        _daily_post(reply, chosen),
    )
    can_stop = chosen.daily_channel and reply.interaction.permissions.manage_guild
    rows = [[Button(label("Stop the daily post"), stop_daily_post())]] if can_stop else []
    await reply.panel(Post(text, rows=rows))


def _times(chosen: ServerSettings, now: int) -> Text:
    hour, ends = chosen.next_hour(now), chosen.day_at(now).ends
    # Translators: {time} is a date and a time of day.
    still_open = say("Today's daily stays open until {time}.", time=f"<t:{ends}:f>")
    return lines(
        say("**Time zone:** {city}", city=zones.city(chosen.zone)),
        say(
            "**New daily:** every day at {hour} ({time} for you)",
            hour=clock_time(chosen.daily_hour),
            time=f"<t:{hour}:t>",
        ),
        "-# " + still_open if ends != hour else None,
    )


def _daily_post(reply: Reply, chosen: ServerSettings) -> Text:
    if not chosen.daily_channel:
        return say("**Daily post:** off. Choose a `daily_channel` to have one.")
    where = say(
        "**Daily post:** in {channel}, as each new daily starts",
        channel=f"<#{chosen.daily_channel}>",
    )
    granted = granted_in(reply.chat, reply.server, chosen.daily_channel)
    if granted is None or lacking(granted, None):
        return where + "\n⚠️ " + say("I can no longer post there. Choose the `daily_channel` again.")
    return where
