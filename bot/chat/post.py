"""A message as a plain value, ready to be sent or edited in."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord

from bot.chat.text import clip

Control = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]

CONNECTION_ERRORS = (aiohttp.ClientError, OSError)
# Every way in which a request to Discord can fail.
DELIVERY_ERRORS = (discord.HTTPException, discord.RateLimited, *CONNECTION_ERRORS)
ARCHIVED = 50083  # the code with which an archived thread refuses all but a send

CANNOT_EDIT = {10008, 30046, ARCHIVED}  # deleted, too old, or in a thread that sleeps
EDITABLE_FOR = 55 * 60  # Discord rations edits to messages over an hour old

MAX_CONTENT, MAX_ALT_TEXT = 2000, 1024
QUICK_UPLOAD = 125_000  # bytes in a second, at a megabit


@dataclass(frozen=True)
class Upload:
    filename: str
    content: bytes
    alt_text: str = ""

    @property
    def is_quick(self) -> bool:
        """Whether this is a still picture that even a home connection sends within a second."""
        return self.filename.endswith(".png") and len(self.content) <= QUICK_UPLOAD


@dataclass(frozen=True)
class Post:
    text: str
    upload: Upload | None = None
    rows: Sequence[Sequence[Control]] = ()
    pings: Sequence[int] = ()  # nobody else is ever notified

    def to_send(self) -> dict[str, Any]:
        fields = self._fields() | {"files": self._files(), "view": self._view()}
        return {name: value for name, value in fields.items() if value}

    def to_edit(self) -> dict[str, Any]:
        return self._fields() | {"attachments": self._files(), "view": self._view()}

    def _fields(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in self.pings]
        return {"content": clip(self.text, MAX_CONTENT), "allowed_mentions": mentions}

    def _files(self) -> list[discord.File]:
        if (upload := self.upload) is None:
            return []
        alt_text = clip(upload.alt_text, MAX_ALT_TEXT) or None
        return [discord.File(io.BytesIO(upload.content), upload.filename, description=alt_text)]

    def _view(self) -> discord.ui.View | None:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(row for row in self.rows if row):
            for control in row:
                control.row = number
                view.add_item(control)
        view.stop()  # discord.py then keeps nothing: presses are routed by their custom id
        return view if view.children else None


def is_final(error: Exception) -> bool:
    """Whether trying again would not help: a locked thread, no permission, a deleted channel."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)
