"""A message as a plain value. It is worded, and its picture drawn, once its reader is known."""

import io
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.controls import Control
from bot.chat.text import clip
from words import Language, Text, worded

MAX_CONTENT, MAX_ALT_TEXT = 2000, 1024
QUICK_UPLOAD = 125_000  # bytes in a second, at a megabit

Drawing = Callable[[Language], Awaitable[bytes]]


@dataclass(frozen=True)
class Upload:
    filename: str
    content: bytes | Drawing
    alt_text: Text = ""


@dataclass(frozen=True)
class Post:
    text: Text
    upload: Upload | None = None
    rows: Sequence[Sequence[Control]] = ()
    pings: Sequence[int] = ()  # nobody else is ever notified

    async def in_(self, language: Language) -> "Worded":
        content = self.upload.content if self.upload else b""
        return Worded(self, language, await content(language) if callable(content) else content)


@dataclass(frozen=True)
class Worded:
    """A post that is ready to go."""

    post: Post
    language: Language
    content: bytes  # of its upload

    @property
    def is_quick(self) -> bool:
        """Whether even a home connection sends this within a second: at most a small picture."""
        upload = self.post.upload
        return not upload or (upload.filename.endswith(".png") and len(self.content) < QUICK_UPLOAD)

    def to_send(self) -> dict[str, Any]:
        fields = self._fields() | {"files": self._files(), "view": self._view()}
        return {name: value for name, value in fields.items() if value}

    def to_edit(self, *, keep_upload: bool = False) -> dict[str, Any]:
        upload = {} if keep_upload else {"attachments": self._files()}
        return self._fields() | upload | {"view": self._view()}

    def _fields(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in self.post.pings]
        content = clip(worded(self.post.text, self.language), MAX_CONTENT)
        return {"content": content, "allowed_mentions": mentions}

    def _files(self) -> list[discord.File]:
        if (upload := self.post.upload) is None:
            return []
        alt_text = clip(worded(upload.alt_text, self.language), MAX_ALT_TEXT) or None
        return [discord.File(io.BytesIO(self.content), upload.filename, description=alt_text)]

    def _view(self) -> discord.ui.View | None:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(row for row in self.post.rows if row):
            for control in row:
                item = control.item(self.language)
                item.row = number
                view.add_item(item)
        view.stop()  # discord.py then keeps nothing: presses are routed by their custom id
        return view if view.children else None
