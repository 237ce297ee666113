"""Naming a finished race in a command."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple

import discord
from discord.app_commands import Choice

from bot.catalogue.service import listings
from bot.chat.access import visible
from bot.chat.commands import meant, suggest
from bot.chat.context import chat_of
from bot.chat.controls import Short
from bot.chat.reply import Objection, Reply
from bot.core.database import Sql
from bot.core.service import Seam
from bot.races import store as heats
from bot.races.chat.series import names_of
from bot.races.model.heat import Heat, Phase
from bot.servers import service as settings
from bot.servers.model import local_date
from words import day_of, dotted, say

# A word for any of these races that is not as it ended, such as one that was struck.
RACE_MARKS = Seam[Callable[[Sql, Sequence[int]], Awaitable[Mapping[int, Short]]]]()


class _Past(NamedTuple):
    heat: int
    name: Short
    listing: Short


async def past_races(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    past = await _past(interaction)
    return await suggest(interaction, typed, ((race.listing, str(race.heat)) for race in past))


async def _past(interaction: discord.Interaction) -> list[_Past]:
    service, server = chat_of(interaction).service, interaction.guild_id or 0
    past = await heats.past(service.db, server, limit=200)
    numbers, zone = [heat for heat, *_ in past], (await settings.of_server(service.db, server)).zone
    names, marks = await names_of(service, numbers), dict[int, Short]()
    for ask in service.plugged(RACE_MARKS):
        marks.update(await ask(service.db, numbers))
    seen = await visible(interaction, (channel for _, channel, *_ in past))
    raced = {layout: track for _, _, layout, track, _ in reversed(past)}
    tracks, found = await listings.present_names(service.db, server, raced), []
    for heat, channel, layout, _, ended in past:
        if channel in seen:
            name, day = names[heat].full, day_of(local_date(zone, ended), year=True)
            found.append(_Past(heat, name, dotted(name, marks.get(heat), tracks[layout], day)))
    return found


async def _number(reply: Reply, typed: str | None) -> int | None:
    if typed is None:
        return await heats.latest_in(reply.db, reply.server, reply.channel)
    digits = typed.strip(" #")
    if digits.isdecimal() and len(digits) < 18:
        return int(digits)
    past = await _past(reply.interaction)
    labels = ((text, race.heat) for race in past for text in (race.name, race.listing))
    named = set(meant(reply.language, typed, labels))
    return named.pop() if len(named) == 1 else None


async def finished_race(reply: Reply, typed: str | None) -> Heat:
    """The finished race with that number or label or, without one, this channel's latest."""
    number = await _number(reply, typed)
    if typed is None and number is None:
        raise Objection(say("No race has finished in this channel yet."))
    ours = number and await reply.service.owners.of("heats", number) == reply.server
    heat = await heats.load(reply.db, number) if number and ours else None
    if heat and heat.phase is Phase.FINISHED:
        drove = heat.seat_of(reply.person.id) is not None
        if drove or await visible(reply.interaction, [heat.channel]):
            return heat
    raise Objection(say("I have no such finished race here. Pick one from the list."))
