"""Starting a draft: from a file, from pasted text or from a seed."""

from collections.abc import Awaitable, Callable
from pathlib import PurePosixPath

import discord
from discord.ui import FileUpload, Label, TextInput

from bot.catalogue.model import Recipe
from bot.catalogue.service import cooldown
from bot.chat import forms
from bot.chat.actions import action
from bot.chat.post import DELIVERY_ERRORS, Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import plain
from bot.core.refusal import Refusal
from bot.workshop.chat import preview
from bot.workshop.model import Draft
from bot.workshop.service import drafts, limits
from tracks.trace import TraceError
from tracks.track import TrackError

MAX_PASTED = 4000  # characters: all that Discord lets a form hold


async def ask_for_track(reply: Reply) -> None:
    await limits.check_may_add(reply.db, preview.maker_of(reply))
    cooldown.check_rested(reply.service, reply.person.id)
    await forms.open_form(
        reply,
        "Add a track",
        submitted(),
        Label(
            text="Upload a drawing or a track file",
            description="Draw a loop on paper, as one line or two, and photograph it from above.",
            component=FileUpload(custom_id="file", required=False),
        ),
        Label(
            text="Or paste a track as text",
            description="# is wall and . is road. A column of > across the road is the start line.",
            component=TextInput(
                custom_id="text",
                style=discord.TextStyle.paragraph,
                required=False,
                max_length=MAX_PASTED,
            ),
        ),
    )


@action("track-add")
async def submitted(reply: Reply) -> None:
    file, text = forms.uploaded(reply, "file"), forms.typed(reply, "text")
    if bool(file) == bool(text.strip()):
        raise Objection("Give me either a file or pasted text. `/track add` opens the form again.")

    async def pasted() -> bytes:
        return text.encode(errors="replace")

    await (add_file(reply, file) if file else _add(reply, "", pasted))


async def add_file(reply: Reply, file: discord.Attachment) -> None:
    pixels = (file.width or 0) * (file.height or 0)
    limits.check_upload(file.size, pixels, file.content_type or "", file.filename)

    async def download() -> bytes:
        try:
            return await file.read()
        except DELIVERY_ERRORS:
            raise Objection("Discord did not hand me that file. Upload it again.") from None

    await _add(reply, PurePosixPath(file.filename).stem.replace("_", " "), download)


async def _add(reply: Reply, name: str, read: Callable[[], Awaitable[bytes]]) -> None:
    async def fetch() -> bytes:
        await reply.say("⏳ Reading your track and finding its best line…")
        return await read()

    await _show(reply, drafts.add(reply.service, preview.maker_of(reply), name, fetch))


async def generate(reply: Reply, recipe: Recipe) -> None:
    async def started() -> None:
        await reply.say("⏳ Designing a track and finding its best line…")

    await _show(reply, drafts.generate(reply.service, preview.maker_of(reply), recipe, started))


async def _show(reply: Reply, making: Awaitable[Draft]) -> None:
    """The preview, or the reason that there is none, takes the place of the sign of progress."""
    try:
        await preview.show(reply, await making)
    except (Refusal, Objection) as refusal:
        answer = reply.update if reply.interaction.response.is_done() else reply.say
        await answer(reply.explain(refusal))
    except TrackError as error:
        seen = error.seen if isinstance(error, TraceError) else None
        upload = Upload("seen.png", seen, f"What I saw. {error}") if seen else None
        await reply.update(Post(f"⚠️ {plain(str(error))}", upload))
