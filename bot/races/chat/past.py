"""Naming a finished race in a command, and whose channels a person may look into."""

from datetime import UTC, datetime

import discord
from discord.app_commands import Choice

from bot.chat.options import service_of, suggest
from bot.chat.reply import Reply
from bot.core.refusal import Refusal
from bot.races import store as heats
from bot.races.model import Heat, Phase


async def past_races(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    past = await heats.past(service_of(interaction).db, interaction.guild_id or 0, limit=200)
    labelled = (
        (f"Race {number}: {track}, {datetime.fromtimestamp(ended, UTC):%d %b %Y}", str(number))
        for number, channel, track, ended in past
        if can_see(interaction, channel)
    )
    return suggest(typed, labelled)


def can_see(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether a channel is one that this person is known to have access to."""
    user = interaction.user
    if not isinstance(user, discord.Member):
        return False
    channel = user.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return (
        channel_id == interaction.channel_id
        or user.guild_permissions.administrator  # so that a deleted channel's race can be struck
        or bool(channel and channel.permissions_for(user).view_channel)
    )


async def finished_race(reply: Reply, typed: str | None) -> Heat:
    """The finished race with that number or, without one, this channel's latest."""
    if typed is None:
        number = await heats.latest_in(reply.service.db, reply.server, reply.channel)
    else:
        digits = typed.casefold().removeprefix("race").strip(" #")
        number = int(digits) if digits.isdecimal() and len(digits) < 18 else None
    heat = await heats.load(reply.service.db, number) if number else None
    if (
        heat is None
        or heat.server != reply.server
        or heat.phase is not Phase.FINISHED
        or (heat.seat_of(reply.person.id) is None and not can_see(reply.interaction, heat.channel))
    ):
        raise Refusal("I have no such finished race here. Pick one from the `race` option's list.")
    return heat
