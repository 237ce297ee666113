"""Finding a time trial's run to strike. Nothing here says how a run went."""

from datetime import UTC, datetime

import discord
from discord.app_commands import Choice

from bot.chat.access import can_see
from bot.chat.commands import suggest
from bot.chat.context import chat_of
from bot.chat.reply import Objection, Reply
from bot.chat.text import name
from bot.trials.chat.words import heading
from bot.trials.model.trial import Entry, Run
from bot.trials.store import runs

_KEY = "run-"


async def recent_runs(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    found = await _entries(interaction, typed)
    return suggest("", ((_label(entry), f"{_KEY}{entry.run}") for entry in found))


async def chosen_run(reply: Reply, typed: str) -> Run:
    """The run picked from the list, or the only one of the driver who was named."""
    number = typed.removeprefix(_KEY)
    if typed.startswith(_KEY) and number.isdecimal() and len(number) < 18:
        ids = [int(number)]
    else:
        ids = [entry.run for entry in await _entries(reply.interaction, typed)]
    if len(ids) == 1:
        run = await runs.load(reply.db, ids[0])
        is_here = run.trial.server == reply.server and _is_seen(
            reply.interaction, run.trial.channel
        )
        if is_here and run.in_time:
            return run
    raise Objection("I cannot tell which run you mean. Pick one from the list.")


def the_run(run: Run) -> str:
    return f"the run by {name(run.name)} in {heading(run.trial)}"


async def _entries(interaction: discord.Interaction, typed: str) -> list[Entry]:
    wanted = typed.strip().casefold()
    found = await runs.lately_finished(chat_of(interaction).db, interaction.guild_id or 0)
    return [e for e in found if wanted in _label(e).casefold() and _is_seen(interaction, e.channel)]


def _is_seen(interaction: discord.Interaction, channel: int | None) -> bool:
    return channel is None or can_see(interaction, channel)


def _label(entry: Entry) -> str:
    closing = datetime.fromtimestamp(entry.closes - 1, UTC)
    return f"{entry.name}: {entry.title} to {closing.day} {closing:%b}, {entry.track}"
