"""Driving by reaction."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from cachetools import TTLCache

from bot.chat.post import DELIVERY_ERRORS, Post
from bot.chat.reply import NOT_SAVED
from bot.core.database import StorageError
from bot.core.refusal import Person, Refusal
from bot.driving.chat.pad import button_of
from bot.races import store as heats
from bot.races.chat.my_car import crash_question
from bot.races.chat.permissions import granted_in
from bot.races.model import Controls, Heat, Phase
from bot.races.service import moves as driving
from bot.races.service.moves import Sight, WouldCrash

if TYPE_CHECKING:
    from bot.chat.client import RacetrackClient

log = logging.getLogger(__name__)

NOTE_SECONDS = 30


class Reactions:
    def __init__(self, bot: "RacetrackClient") -> None:
        self._bot, self._service = bot, bot.service
        self._told: TTLCache[tuple[int, ...], bool, float] = TTLCache(
            4096, NOTE_SECONDS, bot.service.now
        )

    async def added(self, event: discord.RawReactionActionEvent) -> None:
        pick, member = button_of(event.emoji.name), event.member
        if pick is None or member is None or member.bot:
            return
        for heat_id in await heats.shown_as(self._service.db, [event.message_id]):
            # Read on arrival: what counts is the board that Discord had acknowledged by now.
            heat = await self._service.heat(heat_id)
            if heat.phase is Phase.RUNNING and heat.controls is not Controls.BUTTONS:
                person = Person(member.id, member.display_name)
                await asyncio.gather(
                    self._take_off(heat, event), self._drive(heat, person, pick, event.message_id)
                )

    async def _drive(self, heat: Heat, person: Person, pick: int, message: int) -> None:
        board = heat.board
        if heat.seat_of(person.id) is None:
            return
        sight = Sight(board.round, board.played, board.revision if board.message == message else 0)
        try:
            await driving.move(self._service, heat.id, person, sight, pick)
        except WouldCrash as warning:
            if self._is_new(heat.id, person.id, heat.started.played, pick):
                question = [[crash_question(heat.id, sight, pick, person.id)]]
                text = f"⚠️ <@{person.id}> {warning} Pick another, or confirm."
                await self._note(heat, Post(text, rows=question))
        except Refusal as refusal:
            if self._is_new(heat.id, person.id, heat.started.played):
                await self._note(heat, Post(f"<@{person.id}> {refusal}"))
        except StorageError as error:
            log.warning("race %d: a move was not stored: %s", heat.id, error)
            await self._note(heat, Post(f"<@{person.id}> {NOT_SAVED}"))
        else:
            await self._bot.boards.show(heat.id)

    async def _take_off(self, heat: Heat, event: discord.RawReactionActionEvent) -> None:
        """Remove the reaction, so that it can be added again; failing that, retire the board."""
        granted = granted_in(self._bot, heat)
        if granted is not None and granted.manage_messages:
            message = self._bot.get_partial_messageable(heat.channel).get_partial_message(
                event.message_id
            )
            with suppress(*DELIVERY_ERRORS):
                await message.remove_reaction(event.emoji, discord.Object(event.user_id))
                return
        if heat.seat_of(event.user_id) is not None:
            self._bot.boards.soil(event.message_id)

    def _is_new(self, *note: int) -> bool:
        """Whether no such note is up in the channel already."""
        new = note not in self._told
        self._told.setdefault(note, True)
        return new

    async def _note(self, heat: Heat, post: Post) -> None:
        with suppress(*DELIVERY_ERRORS):
            channel = self._bot.get_partial_messageable(heat.channel)
            await channel.send(**post.to_send(), delete_after=NOTE_SECONDS)
