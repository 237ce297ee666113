"""What the bot needs in a channel."""

from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.access import PERMISSION_NAMES
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.reply import Objection, Reply
from bot.core.times import MINUTE
from bot.races.model.heat import Heat
from bot.servers import service as settings
from bot.servers.chat.posting import lacking
from bot.servers.model import Controls
from words import Text, listed, say

COMPLAIN_EVERY = 10 * MINUTE

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    add_reactions=True,
    manage_messages=True,  # only to take reactions off again, so a server may leave it out
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE)


async def check_permissions(reply: Reply) -> None:
    """Name whatever a race here would lack, before it starts."""
    controls = (await settings.of_server(reply.db, reply.server)).controls
    if missing := _missing(reply, controls):
        text = say("To run a race here I need {permissions}. Ask a moderator.")
        raise Objection(text.fill(permissions=missing))
    thread = reply.interaction.channel
    if isinstance(thread, discord.Thread) and not reply.interaction.app_permissions.manage_threads:
        if thread.locked:
            raise Objection(say("This thread is locked. Try another channel."))
        if thread.is_private() and not await _is_member(reply):
            text = say("This thread is private. Mention {me} here to let me in, then try again.")
            raise Objection(text.fill(me=f"<@{reply.interaction.application_id}>"))


class Complaints:
    """Names a permission that a race has lost to each of its drivers, but not at every press."""

    def __init__(self, chat: Chat) -> None:
        self._made: TTLCache[tuple[int, int], bool, float] = TTLCache(
            4096, COMPLAIN_EVERY, chat.service.now
        )

    async def make(self, reply: Reply, heat: Heat) -> None:
        to = heat.id, reply.person.id
        missing = reply.channel == heat.channel and _missing(reply, heat.controls)
        if missing and to not in self._made:
            self._made[to] = True
            with suppress(*DELIVERY_ERRORS):
                text = say(
                    "Your moves still count, but I need {permissions} here. Ask a moderator."
                )
                await reply.say(text.fill(permissions=missing))


def _missing(reply: Reply, controls: Controls) -> Text | None:
    granted = reply.interaction.app_permissions
    missing = lacking(granted, reply.interaction.channel)
    if controls is not Controls.BUTTONS and not granted.add_reactions:
        missing.append(PERMISSION_NAMES["add_reactions"])
    return listed("**" + permission + "**" for permission in missing) if missing else None


async def _is_member(reply: Reply) -> bool:
    """A private thread passes commands on to a bot that it will not let speak."""
    try:
        await reply.chat.client.http.get_thread_member(
            reply.channel, reply.interaction.application_id
        )
    except (discord.Forbidden, discord.NotFound):
        return False
    return True
