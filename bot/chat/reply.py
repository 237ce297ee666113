"""One interaction's answer: on time, and private when it is a refusal."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self, cast

import discord

from bot.chat.context import chat_of
from bot.chat.errors import CONNECTION_ERRORS, DELIVERY_ERRORS, is_outage
from bot.chat.post import Post, Worded
from bot.chat.text import plain
from bot.core.database import StorageError, has_written
from bot.core.people import languages, names
from bot.core.people.languages import Speaker
from bot.core.refusal import Person, Refusal
from bot.core.service import Seam
from tracks.track import TrackError
from words import Text, say, then

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # of the three seconds that Discord allows
NOT_SAVED = say("I could not save that, so nothing changed. Try again in a moment.")
PART_SAVED = say("I could only save part of that. Look at how things stand, and try again.")
ALREADY_ANSWERED = 40060

# May add a private message once a command has been answered with a message. Presses never ask.
AFTER_COMMAND = Seam[Callable[["Reply"], Awaitable[None]]]()


class Objection(Exception):
    """A refusal that `chat` makes by itself, and so is already a sentence."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class Reply:
    """Every command and press runs inside one of these.

    It defers when the answer is slow, turns an error into a private message, and leaves no
    interaction unanswered.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.chat = chat_of(interaction)
        self.service, self.db = self.chat.service, self.chat.db
        self.server = interaction.guild_id or 0
        self.channel = interaction.channel_id or 0
        user = interaction.user
        may = interaction.permissions
        moderates = may.manage_messages or may.manage_guild
        self.person = Person(user.id, user.display_name, moderates, user.name)
        self.language = Speaker().language(interaction.locale.value)  # of what only they see
        self._lock = asyncio.Lock()
        self._thinking = False  # a command was deferred, and its placeholder is still empty
        self._follow_up: discord.WebhookMessage | None = None
        self._answered_unawares = False  # a try that seemed to fail did arrive
        # After a first answer that is a new message, the token edits that and not the one pressed.
        self._said = self._published = False

    async def __aenter__(self) -> Self:
        self._alarm = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: self.chat.tasks.spawn(self.acknowledge())
        )
        with suppress(StorageError):  # the press itself will meet that, and say so
            await self._recognise()
        has_written.set(False)
        return self

    async def _recognise(self) -> None:
        locale = self.interaction.locale.value
        if speaker := await languages.of_person(self.db, self.person.id):
            self.language = speaker.language(locale)
            if speaker.locale != locale:  # for direct messages, which answer no press
                await languages.update_locale(self.db, self.person.id, locale)
        await names.refresh(self.db, self.server, self.person)

    async def __aexit__(self, kind: object, error: BaseException | None, *_: object) -> bool:
        self._alarm.cancel()
        if error and not isinstance(error, Exception):
            return False
        try:
            if error:
                await self._insist(self.explain(error))
            elif self.interaction.message:
                await self.acknowledge()
            elif self._thinking or not self._answered:
                await self.say(say("Done."))
            if not error and self._is_command_without_form:
                for follow_up in self.service.plugged(AFTER_COMMAND):
                    await follow_up(self)
        except DELIVERY_ERRORS as failure:
            log.warning("an answer in channel %d was not delivered: %s", self.channel, failure)
            if is_outage(failure):
                self.chat.reach.doubt()
        return True

    @property
    def _is_command_without_form(self) -> bool:
        return (
            self.interaction.type is discord.InteractionType.application_command
            and self.interaction.response.type is not discord.InteractionResponseType.modal
        )

    @property
    def chosen(self) -> str:
        """The option picked in a menu."""
        return cast("dict[str, list[str]]", self.interaction.data)["values"][0]

    def is_on(self, message: int | None) -> bool:
        """Whether this is a press on that message."""
        return self.interaction.message is not None and self.interaction.message.id == message

    def can_update(self, message: int | None) -> bool:
        """Whether `update` would replace that message."""
        return self.is_on(message) and not (self._said or self._published)

    @property
    def is_private(self) -> bool:
        """Whether this is a press on a message that only the presser sees."""
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    async def acknowledge(self) -> None:
        """Tell Discord that the interaction arrived. The work goes on even if that fails."""
        async with self._lock:
            if self._answered:
                return
            try:
                command = self.interaction.message is None
                with self._first_answer():
                    await self.interaction.response.defer(ephemeral=command, thinking=command)
                self._thinking = command and not self._published
            except DELIVERY_ERRORS as error:
                log.warning("a press in channel %d was not acknowledged: %s", self.channel, error)

    async def say(self, post: Post | Worded | Text) -> None:
        """Send a message that only this person sees."""
        post = await self._ready(post, public=False)
        async with self._lock:
            if not self._answered:
                self._said = True
                with self._first_answer():
                    await self.interaction.response.send_message(**post.to_send(), ephemeral=True)
                    return
            if self._thinking:
                await self.interaction.edit_original_response(**post.to_edit())
                self._thinking = False
            else:
                self._follow_up = await self.interaction.followup.send(
                    **post.to_send(), ephemeral=True, wait=True
                )

    async def update(self, post: Post | Worded | Text) -> None:
        """Replace the message that was pressed or, after a command, the answer already given."""
        on_public = self.interaction.message is not None and not (self.is_private or self._said)
        post = await self._ready(post, public=on_public or self._published)
        async with self._lock:
            if not self._answered:
                with self._first_answer():
                    await self.interaction.response.edit_message(**post.to_edit())
                    return
            await self.interaction.edit_original_response(**post.to_edit())
            self._thinking, self._follow_up = False, None

    async def panel(self, post: Post | Worded | Text) -> None:
        """Replace the private message that was pressed, or else send one."""
        await (self.update if self.is_private else self.say)(post)

    def editor(self) -> Callable[[Worded], Awaitable[object]]:
        """A way to edit what `panel` has just shown, for as long as the token lasts."""
        edit = self._follow_up.edit if self._follow_up else self.interaction.edit_original_response
        return lambda post: edit(**post.to_edit())

    async def publish(self, post: Post | Worded, nonce: str = "") -> int:
        """Send a message that the channel sees, and return its id."""
        post = await self._ready(post, public=True)
        async with self._lock:
            if not self._answered and not self.is_private:
                self._published = True
                with self._first_answer():
                    answer = await self.interaction.response.send_message(**post.to_send())
                    return answer.message_id or (await self.interaction.original_response()).id
                # What arrived was an earlier try of this, or else a deferral.
                first = await self.interaction.original_response()
                if not first.flags.ephemeral and not self.is_on(first.id):
                    return first.id
        return await self.chat.send(self.channel, post, nonce or str(self.interaction.id))

    async def _ready(self, post: Post | Worded | Text, *, public: bool) -> Worded:
        """Defer ahead of a slow upload, as the three seconds run until its last byte is in."""
        if not isinstance(post, Worded):
            language = await self.chat.language_in(self.server) if public else self.language
            post = await (post if isinstance(post, Post) else Post(post)).in_(language)
        if not post.is_quick:
            await self.acknowledge()
        return post

    @property
    def _answered(self) -> bool:
        return self._answered_unawares or self.interaction.response.is_done()

    @contextmanager
    def _first_answer(self) -> Iterator[None]:
        """An earlier try may have arrived though it seemed to fail. Then carry on from there."""
        try:
            yield
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            self._answered_unawares = True

    async def _insist(self, text: Text) -> None:
        """Word of a failure gets a second try, since nothing else would ever tell the player."""
        try:
            await self.say(text)
        except CONNECTION_ERRORS:  # discord.py has retried the other kinds
            await self.say(text)

    def explain(self, error: BaseException) -> Text:
        if isinstance(error, Objection):
            return error.message
        if isinstance(error, Refusal):
            return self.chat.word(error)
        if isinstance(error, TrackError):
            return then(error.message, plain)
        if isinstance(error, StorageError):
            where, *_ = getattr(error, "__notes__", [f"channel {self.channel}"])
            log.warning("%s: a request was not stored: %s", where, error)
            return PART_SAVED if has_written.get() else NOT_SAVED
        if isinstance(error, DELIVERY_ERRORS):
            log.warning("Discord failed a request in channel %d: %s", self.channel, error)
            return say("Discord did not take my answer. `/race board` shows where things stand.")
        log.error("a request in channel %d failed", self.channel, exc_info=error)
        return say("Something went wrong on my side. `/race board` shows where things stand.")
