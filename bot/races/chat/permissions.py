"""What the bot needs in a channel."""

import discord

from bot.chat.reply import Objection, Reply
from bot.chat.text import listed
from bot.servers import store as settings
from bot.servers.model import Controls

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "attach_files": "Attach Files",
    "embed_links": "Embed Links",
    "read_message_history": "Read Message History",
    "add_reactions": "Add Reactions",
}

# Manage Messages only serves to take reactions off again, and a server may leave it out.
INVITE = discord.Permissions(**dict.fromkeys(_NAMES, True), manage_messages=True)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE)


async def check_permissions(reply: Reply, *, new_thread: bool = False) -> None:
    """Name whatever a race here would lack, before it starts."""
    in_thread = new_thread or isinstance(reply.interaction.channel, discord.Thread)
    controls = (await settings.of_server(reply.db, reply.server)).controls
    needed = {
        "view_channel": True,
        "send_messages": not in_thread,
        "send_messages_in_threads": in_thread,
        "create_public_threads": new_thread,
        "attach_files": True,
        "read_message_history": True,
        "add_reactions": controls is not Controls.BUTTONS,
    }
    granted = reply.interaction.app_permissions
    missing = [f"**{_NAMES[p]}**" for p, need in needed.items() if need and not getattr(granted, p)]
    if missing:
        raise Objection(
            f"I need {listed(missing)} here to run a race. "
            "Ask someone who manages this channel to allow that, then try again."
        )
