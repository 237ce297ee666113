"""Naming a finished race in a command."""

from datetime import UTC, datetime

import discord
from discord.app_commands import Choice

from bot.chat.access import can_see
from bot.chat.commands import suggest
from bot.chat.context import chat_of
from bot.chat.reply import Objection, Reply
from bot.races import store as heats
from bot.races.chat.billing import names_of
from bot.races.model.heat import Heat, Phase


async def past_races(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    past = await heats.past(chat_of(interaction).db, interaction.guild_id or 0, limit=200)
    names = await names_of(chat_of(interaction).service, [number for number, *_ in past])
    labelled = (
        (
            f"{names[number].heading}: {track}, {datetime.fromtimestamp(ended, UTC):%d %b %Y}",
            str(number),
        )
        for number, channel, track, ended in past
        if can_see(interaction, channel)
    )
    return suggest(typed, labelled)


async def finished_race(reply: Reply, typed: str | None) -> Heat:
    """The finished race with that number or, without one, this channel's latest."""
    if typed is None:
        number = await heats.latest_in(reply.db, reply.server, reply.channel)
    else:
        digits = typed.casefold().removeprefix("race").strip(" #")
        number = int(digits) if digits.isdecimal() and len(digits) < 18 else None
    ours = number and await reply.service.owners.of("heats", number) == reply.server
    heat = await heats.load(reply.db, number) if number and ours else None
    if (
        heat is None
        or heat.phase is not Phase.FINISHED
        or (heat.seat_of(reply.person.id) is None and not can_see(reply.interaction, heat.channel))
    ):
        raise Objection(
            "I have no such finished race here. Pick one from the `race` option's list."
        )
    return heat
