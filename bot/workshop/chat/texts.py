"""A track as text in a form."""

import discord
from discord.ui import TextInput

from bot.chat import forms
from bot.chat.reply import Reply
from bot.workshop.model import Draft
from tracks.text import write_track
from words import Label, brief

MAX_PASTED = 4000  # characters: all that Discord lets a form hold


def field(title: Label, text: str = "") -> forms.Field:
    return forms.Field(
        label=title,
        description=brief("# is wall, . is road, and a column of > is the start line."),
        box=TextInput(
            custom_id="text",
            style=discord.TextStyle.paragraph,
            default=text or None,
            required=bool(text),
            max_length=MAX_PASTED,
        ),
    )


def sent(reply: Reply) -> str:
    """What was in the field, or "" if it was blank."""
    text = forms.typed(reply, "text")
    return text.encode(errors="replace").decode() if text.strip() else ""  # no half characters


def of_draft(draft: Draft) -> str:
    """The track as it stands, or "" if it is not made of squares or would not fit a form."""
    if draft.version.typed:
        return draft.version.typed
    track = draft.proof.track
    if track.smooth or track.width * track.height > MAX_PASTED:
        return ""
    text = write_track(track)
    return text if len(text) <= MAX_PASTED else ""


def fixed_width(figure: str) -> str:
    return f"```\n{figure}\n```"
