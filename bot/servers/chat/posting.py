"""Whether the bot can post a picture in a channel, and find it again."""

import discord

from bot.chat.access import needed_for_history
from bot.chat.reply import Objection
from bot.chat.text import listed


def lacking(
    granted: discord.Permissions, channel: object, *, new_thread: bool = False
) -> list[str]:
    """The permissions that are missing, as Discord's settings name them."""
    needed = {"View Channel": granted.view_channel}
    if new_thread or isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    if new_thread:
        needed["Create Public Threads"] = granted.create_public_threads
    needed["Attach Files"] = granted.attach_files
    needed |= needed_for_history(granted, channel)
    return [permission for permission, has in needed.items() if not has]


def check_can_post(granted: discord.Permissions, channel: object) -> None:
    if missing := [f"**{permission}**" for permission in lacking(granted, channel)]:
        raise Objection(
            f"I need {listed(missing)} to post in that channel. "
            "Ask someone who manages it to allow that, then try again."
        )
