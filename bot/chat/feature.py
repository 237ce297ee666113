"""How a feature says what it adds to Discord, and what `chat` itself adds."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from discord import app_commands

from bot.chat import ballots
from bot.chat.commands import Command
from bot.chat.context import Chat
from bot.core import votes
from bot.core.deadlines import Job
from bot.core.refusal import No
from bot.core.service import Feature, Seam, Service

# Asked before a job posts: whether it must wait, because Discord would refuse it.
HOLDS = Seam[Callable[[Service, Job, int], Awaitable[bool]]]()


@dataclass(frozen=True, kw_only=True)
class ChatFeature(Feature):
    commands: Sequence[Command | app_commands.Group] = ()  # a subcommand may be in another's group
    # The jobs that need Discord.
    posts: Mapping[Job, Callable[[Chat, int], Awaitable[None]]] = field(default_factory=dict)
    # By discord.py's name for the event, or "starting", "online" or a shard's "new_session",
    # before which events may have been missed. Each gets the `Chat` first.
    listens: Mapping[str, Callable[..., Awaitable[None]]] = field(default_factory=dict)
    refusals: Mapping[Enum, str] = field(default_factory=dict)
    # Names for a control's first argument that mean a row of a table, which one server owns.
    rows: Mapping[str, str] = field(default_factory=dict)


FEATURE = ChatFeature(
    posts={votes.REVIEW: ballots.review},
    tables={"ballots": "server"},
    refusals={
        No.WORKER_DIED: "That job was cut short, and nothing changed. Try again.",
        No.VOTE_OVER: ballots.OVER,
        No.SPRINT_HAS_ONE_LAP: (
            "This track is a sprint, so it has one lap. Pick a circuit for more."
        ),
        No.UNFINISHABLE: (
            "No car can finish this track under those rules without crashing. Allow stopping, lift "
            "the speed limit or pick another track."
        ),
        No.TOO_LONG: (
            "That race would take at least {par} moves, and the limit is {limit}. Choose fewer "
            "laps, a higher speed limit or a shorter track."
        ),
        No.WORKERS_BUSY: "The workshop is busy with other tracks. Try again in a minute.",
    },
)
