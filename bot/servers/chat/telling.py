"""Telling people something in the way that each has chosen: mention, direct message or silence."""

from collections.abc import Iterable

from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import Button
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.core.people import languages
from bot.core.people.languages import Speaker
from bot.servers import service, store
from bot.servers.model import Notify
from words import Text, label, say


async def tell(chat: Chat, users: Iterable[int], text: Text, name: str) -> list[int]:
    """Send `text` to those who chose a direct message, and return whom the channel must mention.

    Nobody gets the news with this `name` twice.
    """
    mentioned = []
    for user in users:
        notify = (await store.of_player(chat.db, user)).notify
        if notify is Notify.DM:
            instead = Button(label("Mention me instead"), mention_me(once.digest_of(name)))
            try:
                await once.send_direct(chat, user, Post(text, rows=[[instead]]), name)
            except DELIVERY_ERRORS:  # most often, their direct messages are closed
                mentioned.append(user)
        elif notify is Notify.MENTION:
            mentioned.append(user)
    return mentioned


async def remember_language(reply: Reply) -> None:
    """Call this when someone asks for direct messages, which come with no locale."""
    if await languages.of_person(reply.db, reply.person.id) is None:
        speaker = Speaker(locale=reply.interaction.locale.value)
        await languages.save_person(reply.db, reply.person.id, speaker)


@action("mention-me")
async def mention_me(reply: Reply, _news: str) -> None:
    await service.change_player(reply.service, reply.person.id, notify=Notify.MENTION)
    await reply.say(say("I will mention you in the channel. `/race notify` changes that."))
