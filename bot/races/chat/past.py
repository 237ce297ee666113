"""Naming a finished race in a command."""

from datetime import UTC, datetime

import discord
from discord.app_commands import Choice

from bot.chat.access import visible
from bot.chat.commands import meant, suggest
from bot.chat.context import chat_of
from bot.chat.reply import Objection, Reply
from bot.races import store as heats
from bot.races.chat.billing import names_of
from bot.races.model.heat import Heat, Phase


async def past_races(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return await suggest(
        interaction, typed, ((label, str(number)) for label, number in await _labelled(interaction))
    )


async def _labelled(interaction: discord.Interaction) -> list[tuple[str, int]]:
    service = chat_of(interaction).service
    past = await heats.past(service.db, interaction.guild_id or 0, limit=200)
    names = await names_of(service, [number for number, *_ in past])
    seen = await visible(interaction, (channel for _, channel, *_ in past))
    return [
        (f"{names[heat].heading}: {track}, {datetime.fromtimestamp(ended, UTC):%d %b %Y}", heat)
        for heat, channel, track, ended in past
        if channel in seen
    ]


async def _number(reply: Reply, typed: str | None) -> int | None:
    if typed is None:
        return await heats.latest_in(reply.db, reply.server, reply.channel)
    digits = typed.strip().casefold().removeprefix("race").strip(" #")
    if digits.isdecimal() and len(digits) < 18:
        return int(digits)
    named = meant(reply.language, typed, await _labelled(reply.interaction))
    return named[0] if len(named) == 1 else None


async def finished_race(reply: Reply, typed: str | None) -> Heat:
    """The finished race with that number or label or, without one, this channel's latest."""
    number = await _number(reply, typed)
    ours = number and await reply.service.owners.of("heats", number) == reply.server
    heat = await heats.load(reply.db, number) if number and ours else None
    if heat and heat.phase is Phase.FINISHED:
        drove = heat.seat_of(reply.person.id) is not None
        if drove or await visible(reply.interaction, [heat.channel]):
            return heat
    raise Objection("I have no such finished race here. Pick one from the `race` option's list.")
