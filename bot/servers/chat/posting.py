"""Whether the bot can post a picture in a channel, and find it again."""

import discord

from bot.chat.access import PERMISSION_NAMES, needed_for_history
from bot.chat.reply import Objection
from words import Text, listed, say


def lacking(
    granted: discord.Permissions, channel: object, *, new_thread: bool = False
) -> list[Text]:
    """The permissions that are missing, as Discord's settings name them."""
    needed = {"view_channel": granted.view_channel}
    if new_thread or isinstance(channel, discord.Thread):
        needed["send_messages_in_threads"] = granted.send_messages_in_threads
    else:
        needed["send_messages"] = granted.send_messages
    if new_thread:
        needed["create_public_threads"] = granted.create_public_threads
    needed["attach_files"] = granted.attach_files
    needed |= needed_for_history(granted, channel)
    return [PERMISSION_NAMES[flag] for flag, has in needed.items() if not has]


def check_can_post(granted: discord.Permissions, channel: object) -> None:
    if missing := lacking(granted, channel):
        raise Objection(
            say(
                "I need {permissions} to post in that channel. Ask someone who manages it.",
                permissions=listed("**" + permission + "**" for permission in missing),
            )
        )
