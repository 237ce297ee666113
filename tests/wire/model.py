"""What the stand-in holds, and each thing as Discord would spell it."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field

from discord import Permissions

from bot.races.chat.permissions import INVITE

BOT = 1000  # the application's id, and its user's
EPHEMERAL, LOADING = 64, 128
TEXT, VOICE, NEWS, NEWS_THREAD, THREAD, PRIVATE_THREAD = 0, 2, 5, 10, 11, 12
EVERYONE = INVITE | Permissions(connect=True)
JOINED = "2026-01-01T00:00:00+00:00"


class Refused(Exception):
    def __init__(self, status, code, message, **more):
        self.status, self.body = status, {"code": code, "message": message, **more}


@dataclass(frozen=True)
class User:
    id: int
    name: str
    admin: bool = False
    locale: str = "en-US"

    def json(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.id == BOT,
        }

    def member(self):
        permissions = Permissions.all() if self.admin else Permissions(view_channel=True)
        return {
            "user": self.json(),
            "roles": [],
            "flags": 0,
            "joined_at": JOINED,
            "permissions": str(permissions.value),
        }


ME = User(BOT, "Racetrack")


@dataclass(eq=False)
class Channel:
    id: int
    server: int | None  # None for direct messages
    parent: "Channel | None" = None  # a thread's
    kind: int = TEXT
    name: str = "racing"
    joined: bool = True  # whether the bot is a member, which matters in a private thread
    denied: int = 0  # permissions taken from the bot
    archived: bool = False
    locked: bool = False
    messages: dict = field(default_factory=dict)  # the public ones that still exist, oldest first
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def permissions(self):
        return Permissions(EVERYONE.value & ~(self.parent or self).denied)

    def json(self):
        if self.server is None:
            return {"id": str(self.id), "type": 1, "recipients": [ME.json()]}
        common = {"id": str(self.id), "guild_id": str(self.server), "name": self.name}
        if self.parent is None:
            overwrite = {"id": str(BOT), "type": 1, "allow": "0", "deny": str(self.denied)}
            own = {"type": self.kind, "position": 0, "permission_overwrites": [overwrite]}
            return (
                common | own | ({"bitrate": 64000, "user_limit": 0} if self.kind == VOICE else {})
            )
        return common | {
            "type": self.kind,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": JOINED,
            },
        }


def server_json(server, channels):
    everyone = {"id": str(server), "name": "@everyone", "permissions": str(EVERYONE.value)}
    return {
        "id": str(server),
        "name": "Paddock",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 1,
        "roles": [everyone],
        "members": [ME.member()],
        "channels": [channel.json() for channel in channels if not channel.parent],
        "threads": [c.json() for c in channels if c.parent and c.joined and not c.archived],
    }


@dataclass(eq=False)
class Message:
    """Of an upload only the name, size and alt text are kept."""

    id: int
    channel: Channel
    created: float
    flags: int = 0
    nonce: str | None = None
    author: User = ME
    content: str = ""
    first_said: str = ""  # its first content, which edits leave alone
    first_ids: list = field(default_factory=list)  # and the custom ids that came with that
    mentions: set = field(default_factory=set)  # user ids, which every edit works out afresh
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    reactions: set = field(default_factory=set)  # of (emoji, user id)

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def controls(self):
        return [control for row in self.components for control in row["components"]]

    @property
    def custom_ids(self):
        return [control["custom_id"] for control in self.controls if "custom_id" in control]

    def control(self, start):
        """The first custom id that starts so, or None."""
        return next((it for it in self.custom_ids if it.startswith(start)), None)

    @property
    def files(self):
        return [file["filename"] for file in self.attachments]

    @property
    def alt_text(self):
        return "".join(file.get("description") or "" for file in self.attachments)

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": self.author.json(),
            "type": 0,
            "content": self.content,
            "flags": self.flags,
            "components": self.components,
            "attachments": self.attachments,
            "reactions": [
                {"emoji": {"id": None, "name": emoji}, "count": count}
                | {"me": (emoji, BOT) in self.reactions}
                for emoji, count in Counter(emoji for emoji, _ in self.reactions).items()
            ],
            "timestamp": JOINED,
            "edited_timestamp": None,
        }


@dataclass(eq=False)
class Interaction:
    """A command, press or form. Its times are `time.monotonic()`, which is never skipped."""

    id: int
    token: str
    user: User
    channel: Channel
    message: Message | None  # the one pressed
    sent_at: float = field(default_factory=time.monotonic)
    answered_at: float | None = None  # the first answer, which may be a deferral
    shown_at: float | None = None  # the first answer with anything in it
    late: bool = False  # the bot tried to answer after the three seconds
    original: Message | None = None
    replies: list = field(default_factory=list)  # the messages that it made or edited, in order
    data: dict | None = None  # a form, or suggestions
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def fields(self):
        """The parts of its form that take an answer."""
        return [part for part in self.data["components"] if "component" in part]

    def note(self, message):
        self.shown_at = self.shown_at or time.monotonic()
        self.replies.append(message)
