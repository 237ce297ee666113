"""Forms. Like buttons they are routed by custom id, so one still works after a restart."""

from typing import Any, cast

import discord
from discord.ui import Label, TextDisplay

from bot.chat.reply import Objection, Reply


async def open_form(
    reply: Reply, title: str, custom_id: str, *fields: Label[Any] | TextDisplay[Any]
) -> None:
    if reply.interaction.response.is_done():  # a form can only be the first answer
        raise Objection("I was too slow to open the form. Try again.")
    form = discord.ui.Modal(title=title, custom_id=custom_id)
    for field in fields:
        form.add_item(field)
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
