"""Driving by reaction."""

import asyncio
import logging
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.access import granted_in
from bot.chat.context import Chat
from bot.chat.controls import RED, Button
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.post import Post
from bot.chat.reply import NOT_SAVED
from bot.core.database import StorageError
from bot.core.refusal import Person, Refusal
from bot.driving.chat.pad import button_of
from bot.driving.chat.view import CRASH_ANYWAY
from bot.driving.service import WouldCrash
from bot.races import store as heats
from bot.races.chat import my_car
from bot.races.chat.board.keeper import Boards
from bot.races.model.heat import Heat, Phase
from bot.races.service import moves
from bot.races.service.moves import Sight
from bot.servers.model import Controls
from words import say

log = logging.getLogger(__name__)

NOTE_SECONDS = 30
DOUBLE_TAP = 2  # seconds at most: too soon for anyone to have studied a new board
COUNTED_ONCE = say("That double tap counted once. It is your move again.")


async def added(chat: Chat, event: discord.RawReactionActionEvent) -> None:
    with suppress(StorageError):  # a move that had to wait might no longer be meant
        await chat.part(Reactions).added(event)


class Reactions:
    def __init__(self, chat: Chat) -> None:
        self._chat, self._service = chat, chat.service
        self._told: TTLCache[tuple[int, ...], bool, float] = TTLCache(
            4096, NOTE_SECONDS, chat.service.now
        )
        # By heat and person: the arrow after which the turn has just come straight back to them.
        self._just_moved: TTLCache[tuple[int, int], int, float] = TTLCache(
            4096, DOUBLE_TAP, chat.service.now
        )

    async def added(self, event: discord.RawReactionActionEvent) -> None:
        pick, member = button_of(event.emoji.name), event.member
        if pick is None or member is None or member.bot:
            return
        for heat_id in await heats.shown_as(self._service.db, [event.message_id]):
            # Read on arrival: what counts is the board that Discord had acknowledged by now.
            heat = await heats.load(self._service.db, heat_id)
            if heat.phase is Phase.RUNNING and heat.controls is not Controls.BUTTONS:
                person = Person(member.id, member.display_name)
                await asyncio.gather(
                    self._take_off(heat, event), self._drive(heat, person, pick, event.message_id)
                )

    async def _drive(self, heat: Heat, person: Person, pick: int, message: int) -> None:
        board, driver = heat.board, (heat.id, person.id)
        if (seat := heat.seat_of(person.id)) is None:
            return
        # Unlike a press, a reaction does not say which board it was meant for.
        if self._just_moved.get(driver) == pick and seat in heat.awaited:
            if self._is_new(*driver, heat.the_race.played):
                await self._note(heat, Post(f"<@{person.id}> " + COUNTED_ONCE))
            return
        sight = Sight(board.round, board.played, board.revision if board.message == message else 0)
        try:
            after = await moves.move(self._service, heat.id, person, sight, pick)
        except WouldCrash as warning:
            await moves.pressed(self._service, heat.id, person)
            if self._is_new(heat.id, person.id, heat.the_race.played, pick):
                confirm = my_car.crash(heat.id, sight.round, sight.played, pick, person.id)
                question = [[Button(CRASH_ANYWAY, confirm, RED)]]
                text = f"⚠️ <@{person.id}> " + self._chat.word(warning) + " " + say("Are you sure?")
                await self._note(heat, Post(text, rows=question))
        except Refusal as refusal:
            await moves.pressed(self._service, heat.id, person)
            if self._is_new(heat.id, person.id, heat.the_race.played):
                await self._note(heat, Post(f"<@{person.id}> " + self._chat.word(refusal)))
        except StorageError as error:
            log.warning("race %d: a move was not stored: %s", heat.id, error)
            await self._note(heat, Post(f"<@{person.id}> " + NOT_SAVED))
        else:
            self._just_moved.pop(driver, None)
            tapped = {driver: pick} if seat in after.awaited else {}
            self._just_moved.update(tapped)
            await self._chat.part(Boards).show(heat.id)
            self._just_moved.update(tapped)  # however slow the board was, the time runs from now

    async def _take_off(self, heat: Heat, event: discord.RawReactionActionEvent) -> None:
        """Remove the reaction, so that it can be added again; failing that, retire the board."""
        granted = granted_in(self._chat, heat.server, heat.channel)
        if granted is not None and granted.manage_messages:
            message = self._chat.message(heat.channel, event.message_id)
            with suppress(*DELIVERY_ERRORS):
                await message.remove_reaction(event.emoji, discord.Object(event.user_id))
                return
        if heat.seat_of(event.user_id) is not None:
            self._chat.part(Boards).soil(event.message_id)

    def _is_new(self, *note: int) -> bool:
        """Whether no such note is up in the channel already."""
        new = note not in self._told
        self._told.setdefault(note, True)
        return new

    async def _note(self, heat: Heat, post: Post) -> None:
        with suppress(*DELIVERY_ERRORS):
            channel = self._chat.channel(heat.channel)
            worded = await post.in_(await self._chat.language_in(heat.server))
            await channel.send(**worded.to_send(), delete_after=NOTE_SECONDS)
