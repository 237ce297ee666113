"""Finding a track record to strike."""

import discord
from discord.app_commands import Choice

from bot.chat.access import visible
from bot.chat.commands import meant, suggest
from bot.chat.context import chat_of
from bot.chat.reply import Objection, Reply
from bot.chat.text import plain
from bot.core.people.names import FORMER_DRIVER
from bot.races.service import heats
from bot.records.chat.lines import holders, rules_of, time_of
from bot.records.model import Record
from bot.records.service import times
from words import Later, Text, dotted, listed, say

OnTrack = tuple[str, Record]


async def track_records(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    found = await times.search(chat_of(interaction).db, interaction.guild_id or 0, typed)
    options = (
        (_label(track, record), f"{record.heat}.{record.place}")
        for track, record in await _in_sight(interaction, found)
    )
    return await suggest(interaction, "", options)


async def chosen_record(reply: Reply, typed: str) -> OnTrack:
    """The record picked from the list, or the only one on the track that was named."""
    heat_id, _, place = typed.partition(".")
    if heat_id.isdecimal() and len(heat_id) < 18 and place:
        heat = await heats.load(reply.db, int(heat_id))
        held = await times.held_by(reply.db, heat) if heat.server == reply.server else []
        found = [(track, record) for track, record in held if str(record.place) == place]
    else:
        found = await times.search(reply.db, reply.server, typed.partition("·")[0])
        found = meant(reply.language, typed, ((_label(*it), it) for it in found)) or found
    found = await _in_sight(reply.interaction, found)
    if len(found) != 1:
        raise Objection(say("I cannot tell which one you mean. Pick one from the list."))
    return found[0]


def the_record(track: str, record: Record) -> Text:
    return dotted(f"**{plain(track)}**", time_of(record), holders(record))


async def _in_sight(interaction: discord.Interaction, found: list[OnTrack]) -> list[OnTrack]:
    seen = await visible(interaction, (record.channel for _, record in found))
    return [(track, record) for track, record in found if record.channel in seen]


def _label(track: str, record: Record) -> Later:
    names = listed(name or FORMER_DRIVER for name in record.holders)
    return dotted(track, rules_of(record.rules), time_of(record), names)
