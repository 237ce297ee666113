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
from words import brief, label, lines, say

_NO_NAMES = "track", "untitled", "message"  # Discord turns a long paste into message.txt


async def ask_for_track(reply: Reply) -> None:
    await limits.check_may_add(reply.db, preview.maker_of(reply))
    cooldown.check_rested(reply.service, reply.person.id)
    await forms.open_form(
        reply,
        label("Add a track"),
        submitted(),
        forms.Field(
            label=label("A drawing or a track file"),
            description=brief("Draw a road as one line or two, and take a photo from above."),
            box=FileUpload(custom_id="file", required=False),
        ),
        texts.field(label("Or paste a track as text")),
        # A placeholder is too short for a grid, and a filled field would be in the way of a paste.
        lines(say("For example:"), texts.fixed_width(EXAMPLE)),
    )


@action("track-add")
async def submitted(reply: Reply) -> None:
    file, text = forms.uploaded(reply, "file"), texts.sent(reply)
    if text and file:
        paste = await drafts.keep_paste(reply.service, preview.maker_of(reply), None, text)
        words = say(
            "I got both text and a file. **Edit text** uses the text. "
            "For the file, use `/track add`."
        )
        await reply.say(Post(words, rows=[preview.ways_on(paste)]))
    elif text:
        await preview.read_form(reply, None)
    elif file:
        await add_file(reply, file)
    else:
        raise Objection(say("I need a file or some text. `/track add` opens the form again."))


async def add_file(reply: Reply, file: discord.Attachment) -> None:
    pixels = (file.width or 0) * (file.height or 0)
    limits.check_upload(file.size, pixels, file.content_type or "", file.filename)

    async def fetch() -> bytes:
        await reply.say(preview.WORKING)
        try:
            return await file.read()
        except DELIVERY_ERRORS:
            raise Objection(say("Discord did not hand me that file. Send it again.")) from None

    name = PurePosixPath(file.filename).stem.replace("_", " ")
    if name.casefold() in _NO_NAMES:
        name = ""
    await preview.show_made(reply, drafts.add(reply.service, preview.maker_of(reply), name, fetch))


async def generate(reply: Reply, recipe: Recipe) -> None:
    async def started() -> None:
        await reply.say(preview.WORKING)

    maker = preview.maker_of(reply)
    await preview.show_made(reply, drafts.generate(reply.service, maker, recipe, started))
