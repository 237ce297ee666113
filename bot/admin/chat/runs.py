"""Finding a time trial's run to strike. Nothing here says how a run went."""

import discord
from discord.app_commands import Choice

from bot.chat.access import visible
from bot.chat.commands import language_of, suggest
from bot.chat.context import chat_of
from bot.chat.controls import short
from bot.chat.reply import Objection, Reply
from bot.chat.text import driver
from bot.core.people.names import FORMER_DRIVER
from bot.trials.chat.words import heading, title
from bot.trials.model.trial import ListedRun, Run
from bot.trials.service import runs
from words import Later, Text, dotted, say

_KEY = "run-"


async def recent_runs(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    found = await _listed(interaction, typed)
    return await suggest(
        interaction, "", ((_label(listed), f"{_KEY}{listed.run}") for listed in found)
    )


async def chosen_run(reply: Reply, typed: str) -> Run:
    """The run picked from the list, or the only one of the driver who was named."""
    number = typed.removeprefix(_KEY)
    if typed.startswith(_KEY) and number.isdecimal() and len(number) < 18:
        ids = [int(number)]
    else:
        ids = [listed.run for listed in await _listed(reply.interaction, typed)]
    if len(ids) == 1:
        run = await runs.load(reply.db, ids[0])
        seen = await _seen(reply.interaction, [run.trial.channel])
        if run.trial.server == reply.server and run.trial.channel in seen and run.in_time:
            return run
    raise Objection(say("I cannot tell which one you mean. Pick one from the list."))


def the_run(run: Run) -> Text:
    return dotted(driver(run.name), heading(run.trial))


async def _listed(interaction: discord.Interaction, typed: str) -> list[ListedRun]:
    wanted, language = typed.strip().casefold(), await language_of(interaction)
    found = await runs.lately_finished(chat_of(interaction).db, interaction.guild_id or 0)
    seen = await _seen(interaction, [listed.channel for listed in found])
    in_sight = (listed for listed in found if listed.channel in seen)
    return [it for it in in_sight if wanted in short(_label(it), language).casefold()]


async def _seen(interaction: discord.Interaction, channels: list[int | None]) -> set[int | None]:
    """A trial with no channel is the whole server's."""
    return {None, *await visible(interaction, filter(None, channels))}


def _label(listed: ListedRun) -> Later:
    return dotted(listed.name or FORMER_DRIVER, title(listed.title), listed.track)
