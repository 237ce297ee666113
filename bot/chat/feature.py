"""How a feature says what it adds to Discord, and what `chat` itself adds."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from discord import app_commands

from bot.chat.commands import Command
from bot.chat.context import Chat
from bot.core.database import Transaction
from bot.core.deadlines import Job
from bot.core.people import languages, names
from bot.core.refusal import No
from bot.core.service import Feature, Seam, Service
from words import Phrase, say

# Asked before a job posts: whether it must wait, because Discord would refuse it.
HOLDS = Seam[Callable[[Service, Job, int], Awaitable[bool]]]()
# Runs at every start, once the database is open and before anything is served from it.
BEFORE_SERVING = Seam[Callable[[Service], Awaitable[None]]]()


@dataclass(frozen=True, kw_only=True)
class ChatFeature(Feature):
    commands: Sequence[Command | app_commands.Group] = ()  # a subcommand may be in another's group
    # The jobs that need Discord.
    posts: Mapping[Job, Callable[[Chat, int], Awaitable[None]]] = field(default_factory=dict)
    # By discord.py's name for the event, or "starting", "online" or a shard's "new_session",
    # before which events may have been missed. Each gets the `Chat` first.
    listens: Mapping[str, Callable[..., Awaitable[None]]] = field(default_factory=dict)
    refusals: Mapping[Enum, Phrase] = field(default_factory=dict)
    # Names for a control's first argument that mean a row of a table, which one server owns.
    rows: Mapping[str, str] = field(default_factory=dict)


async def _export(service: Service, user: int) -> dict[str, object]:
    speaker = await languages.of_person(service.db, user)
    return {
        "names": await names.of_person(service.db, user),
        "language": speaker and speaker._asdict(),
    }


async def _erase(_: Service, transaction: Transaction, user: int) -> None:
    await names.erase(transaction, user)
    await languages.erase(transaction, user)


FEATURE = ChatFeature(
    tables={"names": "server", "server_languages": "server"},
    export=_export,
    erase=_erase,
    refusals={
        No.WORKER_DIED: say("That job was cut short, and nothing changed. Try again."),
        No.SPRINT_HAS_ONE_LAP: say(
            "This track is a sprint, so it has one lap. Pick a circuit for more."
        ),
        No.UNFINISHABLE: say(
            "No car can finish this track under those rules without crashing. Allow stopping, lift "
            "the speed limit or pick another track."
        ),
        No.TOO_LONG: say(
            "That race would be too long: par is {par}, and the limit is {limit}. Choose fewer "
            "laps, a higher speed limit or a shorter track."
        ),
        No.WORKERS_BUSY: say("I am busy with other tracks. Try again in a minute."),
    },
)
