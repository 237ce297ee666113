"""Naming a finished race in a command."""

from datetime import UTC, datetime

import discord
from discord.app_commands import Choice

from bot.chat.access import visible
from bot.chat.commands import suggest
from bot.chat.context import chat_of
from bot.chat.reply import Objection, Reply
from bot.races import store as heats
from bot.races.chat.billing import names_of
from bot.races.model.heat import Heat, Phase


async def past_races(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    past = await heats.past(chat_of(interaction).db, interaction.guild_id or 0, limit=200)
    labelled = (
        (
            f"{names[number].heading}: {track}, {datetime.fromtimestamp(ended, UTC):%d %b %Y}",
            str(number),
        )
        for number, channel, track, ended in past
        if channel in seen
    )
    return suggest(typed, labelled)


async def finished_race(reply: Reply, typed: str | None) -> Heat:
    """The finished race with that number or, without one, this channel's latest."""
    if typed is None:
        number = await heats.latest_in(reply.db, reply.server, reply.channel)
    else:
        # Discord may submit a suggestion's whole label, "Race 12: Oval, 01 Jan 2026".
        digits = typed.partition(":")[0].strip().casefold().removeprefix("race").strip(" #")
        number = int(digits) if digits.isdecimal() and len(digits) < 18 else None
    ours = number and await reply.service.owners.of("heats", number) == reply.server
    heat = await heats.load(reply.db, number) if number and ours else None
    if heat and heat.phase is Phase.FINISHED:
        drove = heat.seat_of(reply.person.id) is not None
        if drove or await visible(reply.interaction, [heat.channel]):
            return heat
    raise Objection("I have no such finished race here. Pick one from the `race` option's list.")
