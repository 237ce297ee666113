"""Telling people something in the way that each has chosen: mention, direct message or silence."""

from collections.abc import Iterable

import discord

from bot.chat import once
from bot.chat.actions import action, button
from bot.chat.context import Chat
from bot.chat.post import DELIVERY_ERRORS, Post
from bot.chat.reply import Reply
from bot.servers import service, store
from bot.servers.model import Notify


async def tell(
    chat: Chat, users: Iterable[int], text: str, identity: str, *, again: bool = False
) -> list[int]:
    """Send `text` to those who chose a direct message, and return whom the channel must mention.

    `identity` names this piece of news. Say `again` if an earlier try may have got through.
    """
    mentioned = []
    for user in users:
        notify = (await store.of_player(chat.db, user)).notify
        if notify is Notify.DM:
            try:
                await _write_to(chat, user, text, identity, again=again)
            except DELIVERY_ERRORS:  # most often, their direct messages are closed
                mentioned.append(user)
        elif notify is Notify.MENTION:
            mentioned.append(user)
    return mentioned


async def _write_to(chat: Chat, user: int, text: str, identity: str, *, again: bool) -> None:
    private = await chat.client.create_dm(discord.Object(user))
    mark = mention_me(once.digest_of(f"{identity} to {user}"))
    post = Post(text, rows=[[button("Mention me instead", mark)]])
    await once.deliver(chat, private.id, post, mark, again=again)


@action("mention-me")
async def mention_me(reply: Reply, _news: str) -> None:
    await service.change_player(reply.service, reply.person.id, notify=Notify.MENTION)
    await reply.say("I will mention you in the channel from now on. `/race notify` changes that.")
