"""Finding a time trial's run to strike. Nothing here says how a run went."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord.app_commands import Choice

from bot.chat.access import visible
from bot.chat.commands import language_of, suggest
from bot.chat.context import chat_of
from bot.chat.controls import short
from bot.chat.reply import Objection, Reply
from bot.chat.text import driver
from bot.core.people.names import FORMER_DRIVER
from bot.servers import service as settings
from bot.trials.chat.words import heading, title
from bot.trials.model.trial import ListedRun, Run
from bot.trials.service import runs
from words import Later, Text, day_of, dotted, say

_KEY = "run-"


async def recent_runs(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    found = await _listed(interaction, typed)
    return await suggest(interaction, "", ((text, f"{_KEY}{run}") for run, text in found.items()))


async def chosen_run(reply: Reply, typed: str) -> Run:
    """The run picked from the list, or the only one of the driver who was named."""
    number = typed.removeprefix(_KEY)
    if typed.startswith(_KEY) and number.isdecimal() and len(number) < 18:
        ids = [int(number)]
    else:
        ids = [*await _listed(reply.interaction, typed)]
    if len(ids) == 1:
        run = await runs.load(reply.db, ids[0])
        seen = await _seen(reply.interaction, [run.trial.channel])
        if run.trial.server == reply.server and run.trial.channel in seen and run.in_time:
            return run
    raise Objection(say("I cannot tell which one you mean. Pick one from the list."))


def the_run(run: Run) -> Text:
    closes = None if run.trial.date else f"<t:{run.trial.closes}:f>"
    return dotted(driver(run.name), heading(run.trial), closes)


async def _listed(interaction: discord.Interaction, typed: str) -> dict[int, Later]:
    """The label of each run that matches, by its id."""
    db, server = chat_of(interaction).db, interaction.guild_id or 0
    wanted, language = typed.strip().casefold(), await language_of(interaction)
    found = await runs.lately_finished(db, server)
    seen = await _seen(interaction, [listed.channel for listed in found])
    zone = ZoneInfo((await settings.of_server(db, server)).zone)
    labels = ((listed.run, _label(listed, zone)) for listed in found if listed.channel in seen)
    return {run: text for run, text in labels if wanted in short(text, language).casefold()}


async def _seen(interaction: discord.Interaction, channels: list[int | None]) -> set[int | None]:
    """A trial with no channel is the whole server's."""
    return {None, *await visible(interaction, filter(None, channels))}


def _label(listed: ListedRun, zone: ZoneInfo) -> Later:
    """A daily's title has its date. Other trials on one track differ in when they close."""
    closes = datetime.fromtimestamp(listed.closes, zone)
    when = None if listed.title.date else day_of(closes.date()) + f" {closes:%H:%M}"
    return dotted(listed.name or FORMER_DRIVER, title(listed.title), when, listed.track)
