"""Starting a draft: from a file, from pasted text or from a seed."""

from pathlib import PurePosixPath

import discord
from discord.ui import FileUpload

from bot.catalogue.model import Recipe
from bot.catalogue.service import cooldown
from bot.chat import forms
from bot.chat.actions import action
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.workshop.chat import preview, texts
from bot.workshop.service import drafts, limits
from tracks.formats.foreign import EXAMPLE

_EITHER = "Give me either a file or pasted text."
_NO_NAMES = "track", "untitled", "message"  # Discord turns a long paste into message.txt


async def ask_for_track(reply: Reply) -> None:
    await limits.check_may_add(reply.db, preview.maker_of(reply))
    cooldown.check_rested(reply.service, reply.person.id)
    await forms.open_form(
        reply,
        "Add a track",
        submitted(),
        forms.Field(
            label="Upload a drawing or a track file",
            description="Draw a road on paper, as one line or two, and photograph it from above.",
            box=FileUpload(custom_id="file", required=False),
        ),
        texts.field("Or paste a track as text"),
        # A placeholder is too short for a grid, and a filled field would be in the way of a paste.
        f"For example:\n{texts.fixed_width(EXAMPLE)}",
    )


@action("track-add")
async def submitted(reply: Reply) -> None:
    file, text = forms.uploaded(reply, "file"), texts.sent(reply)
    if text and file:
        paste = await drafts.keep_paste(reply.service, preview.maker_of(reply), None, text)
        words = f"{_EITHER} **Edit text** goes on with the text, and `/track add` takes the file."
        await reply.say(Post(words, rows=[preview.ways_on(paste)]))
    elif text:
        await preview.read_form(reply, None)
    elif file:
        await add_file(reply, file)
    else:
        raise Objection(f"{_EITHER} `/track add` opens the form again.")


async def add_file(reply: Reply, file: discord.Attachment) -> None:
    pixels = (file.width or 0) * (file.height or 0)
    limits.check_upload(file.size, pixels, file.content_type or "", file.filename)

    async def fetch() -> bytes:
        await reply.say(preview.READING)
        try:
            return await file.read()
        except DELIVERY_ERRORS:
            raise Objection("Discord did not hand me that file. Upload it again.") from None

    name = PurePosixPath(file.filename).stem.replace("_", " ")
    if name.casefold() in _NO_NAMES:
        name = ""
    await preview.show_made(reply, drafts.add(reply.service, preview.maker_of(reply), name, fetch))


async def generate(reply: Reply, recipe: Recipe) -> None:
    async def started() -> None:
        await reply.say("⏳ Designing a track and finding its best line…")

    maker = preview.maker_of(reply)
    await preview.show_made(reply, drafts.generate(reply.service, maker, recipe, started))
