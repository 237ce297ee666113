"""/settings language, and the one offer to put a server into its manager's language."""

from contextlib import suppress

from bot.chat.actions import action
from bot.chat.controls import BLUE, Button, Menu, Option
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.core.database import StorageError
from bot.core.people import languages as stored
from bot.core.people.languages import Speaker
from bot.servers import service
from words import Language, brief, label, language_for, languages, name_of, say

_FOLLOW = "discord"


def check_manager(reply: Reply) -> None:
    if not reply.interaction.permissions.manage_guild:
        raise Objection(say("Only someone with **Manage Server** can change the settings."))


async def show_own(reply: Reply) -> None:
    chosen = (await stored.of_person(reply.db, reply.person.id) or Speaker()).chosen
    options = [
        Option(brief("Same as my Discord"), _FOLLOW, default=chosen not in languages()),
        *(Option(name_of(it), it, default=it == chosen) for it in languages()),
    ]
    text = say(
        "Messages that only you see are in **{own}**. Those for a whole channel are in {shared}.",
        own=name_of(reply.language),
        shared=name_of(await reply.chat.language_in(reply.server)),
    )
    await reply.panel(Post("🌐 " + text, rows=[[Menu(brief("Your language"), choose(), options)]]))


@action("my-language")
async def choose(reply: Reply) -> None:
    chosen, locale = language_for(reply.chosen), reply.interaction.locale.value
    await service.change_speaker(reply.service, reply.person.id, chosen=chosen, locale=locale)
    reply.language = Speaker(chosen).language(locale)
    await show_own(reply)


async def offer(reply: Reply) -> None:
    if not reply.interaction.permissions.manage_guild:
        return
    theirs = language_for(reply.interaction.locale.value)
    with suppress(StorageError):  # their next command will do as well
        speaker = await stored.of_person(reply.db, reply.person.id) or Speaker()
        shared = await reply.chat.language_in(reply.server)
        if not theirs or theirs == shared or speaker.offered or not await _is_first_offer(reply):
            return
        text = say(
            "Messages for a whole channel are in {shared} here. Would you like {own} instead?",
            shared=name_of(shared),
            own=name_of(theirs),
        )
        accept = Button(label("Use {language}", language=name_of(theirs)), use(theirs), BLUE)
        await reply.say(Post("🌐 " + text, rows=[[accept]]))


async def _is_first_offer(reply: Reply) -> bool:
    locale = reply.interaction.locale.value
    before = await service.change_speaker(
        reply.service, reply.person.id, offered=True, locale=locale
    )
    return not before.offered


async def set_for_server(reply: Reply, language: Language) -> None:
    await _is_first_offer(reply)  # whoever has found the setting needs no offer
    await service.change_language(reply.service, reply.server, language)


@action("server-language")
async def use(reply: Reply, language: str) -> None:
    check_manager(reply)
    await set_for_server(reply, language)
    await reply.update(
        say(
            "Messages for a whole channel are now in {language}. `/settings server` changes that.",
            language=name_of(language),
        )
    )
