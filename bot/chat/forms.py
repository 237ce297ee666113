"""Forms. Like buttons they are routed by custom id, so one still works after a restart."""

from dataclasses import dataclass
from typing import Any, cast

import discord
from discord import ui

from bot.chat.controls import Short, short
from bot.chat.reply import Objection, Reply
from words import Label, Language, Text, say, worded


@dataclass(frozen=True)
class Field:
    label: Label | str
    box: ui.TextInput[ui.Modal] | ui.FileUpload[ui.Modal]
    description: Short | None = None

    def item(self, language: Language) -> ui.Label[ui.Modal]:
        about = short(self.description, language) if self.description else None
        return ui.Label(text=worded(self.label, language), description=about, component=self.box)


async def open_form(reply: Reply, title: Label | str, custom_id: str, *parts: Field | Text) -> None:
    if reply.interaction.response.is_done():  # a form can only be the first answer
        raise Objection(say("I was too slow to open the form. Try again."))
    form = ui.Modal(title=worded(title, reply.language), custom_id=custom_id)
    for part in parts:
        if isinstance(part, Field):
            form.add_item(part.item(reply.language))
        else:
            form.add_item(ui.TextDisplay(worded(part, reply.language)))
    form.stop()  # discord.py then keeps nothing
    await reply.interaction.response.send_modal(form)


def typed(reply: Reply, field: str) -> str:
    return _submitted(reply, field).get("value") or ""


def uploaded(reply: Reply, field: str) -> discord.Attachment | None:
    for file_id in _submitted(reply, field).get("values") or ():
        data = _data(reply)["resolved"]["attachments"][file_id]
        return discord.Attachment(data=data, state=reply.interaction._state)
    return None


def _submitted(reply: Reply, field: str) -> dict[str, Any]:
    inputs = (part["component"] for part in _data(reply)["components"] if "component" in part)
    return next((given for given in inputs if given["custom_id"] == field), {})


def _data(reply: Reply) -> dict[str, Any]:
    return cast("dict[str, Any]", reply.interaction.data)
