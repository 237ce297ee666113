"""The one routine that brings a channel up to date with its heat."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord
from cachetools import LRUCache

from bot.chat.post import ARCHIVED, DELIVERY_ERRORS, EDITABLE_FOR, Post, own_messages
from bot.chat.reply import Reply
from bot.core import deadlines
from bot.core.database import StorageError
from bot.core.locks import Locks
from bot.core.service import SHOW_GRACE, Gone
from bot.races import store as heats
from bot.races.chat.board import calls
from bot.races.chat.board.running import board_post
from bot.races.chat.board.seeding import Seeding
from bot.races.chat.lobby_post import lobby_post
from bot.races.chat.permissions import granted_in
from bot.races.chat.results import closed_post, result_post
from bot.races.model import Board, Heat, Phase
from bot.races.service import outages

if TYPE_CHECKING:
    from bot.chat.client import RacetrackClient

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
CANNOT_EDIT = {10008, 30046, ARCHIVED}  # deleted, too old, or in a thread that sleeps


class Boards:
    def __init__(self, bot: "RacetrackClient") -> None:
        self._bot, self._service, self._db = bot, bot.service, bot.service.db
        self._locks = Locks()
        self._soiled: LRUCache[int, bool] = LRUCache(4096)
        self._seeding = Seeding(bot, self._seeded)

    def soil(self, message: int) -> None:
        """Have the next update replace a board that holds a reaction we cannot remove."""
        self._soiled[message] = True

    async def show(self, heat_id: int, reply: Reply | None = None) -> None:
        """Show whatever is newest, so that updates which queue up merge into one.

        A failure is not the caller's concern: the heat's board deadline tries again.
        """
        try:
            async with self._locks[heat_id]:
                await self._show(await self._service.heat(heat_id), reply)
        except Gone:
            await deadlines.clear(self._db, deadlines.BOARD, heat_id)
        except (StorageError, *DELIVERY_ERRORS) as error:
            log.warning("race %d: the board was not shown: %s", heat_id, error)
            with suppress(StorageError, Gone):
                await self._failed(heat_id, error)

    async def sweep(self, heat_id: int) -> None:
        """Delete every board of a heat but the one on record."""
        with suppress(Gone):
            try:
                async with self._locks[heat_id]:
                    done = await self._sweep(await self._service.heat(heat_id))
            except DELIVERY_ERRORS as error:
                log.warning("race %d: old boards were not removed: %s", heat_id, error)
                done = isinstance(error, discord.NotFound)
            if not done and not await outages.give_up_if_hopeless(self._service, heat_id):
                return
        await deadlines.clear(self._db, deadlines.SWEEP, heat_id)

    async def _sweep(self, heat: Heat) -> bool:
        if heat.board.sending or heat.board.revision < heat.revision or self._is_blind(heat):
            return False
        for message in await own_messages(self._bot, heat.channel):
            if message.id != heat.board.message and _is_board_of(message, heat):
                with suppress(discord.NotFound):
                    await message.delete()
        return True

    async def _show(self, heat: Heat, reply: Reply | None) -> None:
        if reply and reply.channel != heat.channel:
            await reply.acknowledge()
            reply = None
        before, found = heat.board, None
        if before.sending:
            found = await self._find_sent(heat, before.sending)
            if found is None:  # it may be hidden from us, or still on its way
                await self._owe_sweep(heat)
            heat.board = found or replace(before, sending=None)
        behind = heat.board.revision < heat.revision
        if behind or found:  # what was found may be from an earlier try than the last
            if await calls.drop_departed(self._bot, heat):
                heat = replace(await self._service.heat(heat.id), board=heat.board)
            post = await self.post_for(heat)
            if (behind and self._wants_fresh(heat)) or not await self._edit(heat, post, reply):
                await self._send(heat, post, reply)
        await self._record(heat, changed=heat.board != before)
        if heat.board.posts > before.posts:  # any sweep was waiting for this board
            await outages.retry_sweep(self._service, heat.id)
        if await self._delete_stale(heat):
            await self._record(heat)

    async def _delete_stale(self, heat: Heat) -> bool:
        if (stale := heat.board.stale) is None:
            return False
        try:
            with suppress(discord.NotFound):
                await self._message(heat, stale).delete()
        except DELIVERY_ERRORS as error:
            log.warning("race %d: the old board was not removed: %s", heat.id, error)
            await self._owe_sweep(heat)
        heat.board = replace(heat.board, stale=None)
        return True

    async def post_for(self, heat: Heat) -> Post:
        match heat.phase:
            case Phase.LOBBY:
                return await lobby_post(self._service, heat)
            case Phase.RUNNING:
                return await board_post(self._service, heat)
            case Phase.FINISHED:
                events = await heats.events(self._db, heat)
                return await asyncio.to_thread(result_post, heat, events)
        return closed_post(heat)

    def _wants_fresh(self, heat: Heat) -> bool:
        board = heat.board
        return (
            board.message is None
            or board.message in self._soiled
            or heat.repost > board.revision
            or (heat.race is not None and not heat.live)  # the end is news, and needs no pad
            or bool(calls.called(heat))
            or self._service.now() - board.posted_at > EDITABLE_FOR
        )

    async def _edit(self, heat: Heat, post: Post, reply: Reply | None) -> bool:
        assert heat.board.message
        edited = False
        if reply and reply.is_on(heat.board.message):
            with suppress(*DELIVERY_ERRORS):  # the interaction may have lapsed
                await reply.update(post)
                edited = True
        elif reply:
            await reply.acknowledge()
        try:
            if not edited:
                await self._message(heat, heat.board.message).edit(**post.to_edit())
        except discord.RateLimited:  # only the ration on old messages makes an edit wait so long
            return False
        except discord.HTTPException as error:
            if error.code in CANNOT_EDIT:
                return False
            raise
        heat.board = _showing(heat)
        return True

    async def _send(self, heat: Heat, post: Post, reply: Reply | None) -> None:
        if reply and reply.interaction.message:
            await reply.acknowledge()
        await self._delete_stale(heat)  # one that an earlier failure left behind
        old, now = heat.board, self._service.now()
        fresh = replace(_showing(heat), posts=old.posts + 1, posted_at=now, reactions=0)
        fresh.stale, fresh.called_at = old.message, now if calls.called(heat) else old.called_at
        # Noted first, so that a message which arrives unrecorded is found and not sent twice.
        await heats.save_board(self._db, heat.id, replace(old, sending=fresh))
        post = replace(post, pings=await calls.deliver(self._bot, heat))
        if fresh.messaged != old.messaged:  # direct messages went, and must not go again
            fresh.messaged = old.messaged
            await heats.save_board(self._db, heat.id, replace(old, sending=fresh))
        nonce = f"{heat.id}.{fresh.posts}.{fresh.revision}"
        try:
            if reply:
                message = await reply.publish(post, nonce)
            else:
                channel = self._bot.get_partial_messageable(heat.channel)
                message = (await channel.send(**post.to_send(), nonce=nonce)).id
        except discord.Forbidden:
            await self._owe_sweep(heat)  # in case this was a retry of a send that did arrive
            await heats.save_board(self._db, heat.id, old)
            raise
        heat.board = replace(fresh, message=message)

    async def _find_sent(self, heat: Heat, sending: Board) -> Board | None:
        """The board from a send that was never confirmed, if it did arrive."""
        with suppress(discord.Forbidden):  # a second board is better than none
            for message in await own_messages(self._bot, heat.channel):
                if message.id > (sending.stale or 0) and _is_board_of(message, heat):
                    return replace(sending, message=message.id)
        return None

    def _is_blind(self, heat: Heat) -> bool:
        """Without Read Message History, Discord does not refuse: it says that there is nothing."""
        granted = granted_in(self._bot, heat)
        return granted is not None and not granted.read_message_history

    async def _owe_sweep(self, heat: Heat) -> None:
        due = self._service.now() + deadlines.FIRST_RETRY
        await self._service.timer.put(self._db, deadlines.SWEEP, heat.id, due)

    async def _record(self, heat: Heat, *, changed: bool = True) -> None:
        """Store what was shown. The board deadline stays until nothing is left to do."""
        unfinished = self._seeding.start(heat) or heat.board.stale
        async with self._db.transaction() as transaction:
            if changed:
                await heats.save_board(transaction, heat.id, heat.board)
            timer, now = self._service.timer, self._service.now()
            if not await deadlines.clear_board(transaction, heat.id, heat.board.revision):
                if await deadlines.forgive(transaction, deadlines.BOARD, heat.id, now):
                    timer.expect(now)  # a newer board was waiting out this one's failures
            elif unfinished:
                await timer.put(transaction, deadlines.BOARD, heat.id, now + SHOW_GRACE)
            elif heat.phase is Phase.FINISHED:
                await timer.put(transaction, deadlines.REPLAY, heat.id, now)

    async def _seeded(self, heat_id: int, message: int, reactions: int) -> None:
        async with self._locks[heat_id]:
            heat = await self._service.heat(heat_id)
            if heat.board.message == message and not heat.board.sending:
                heat.board.reactions = reactions
                await self._record(heat)

    async def _failed(self, heat_id: int, error: Exception) -> None:
        if isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL:
            await outages.channel_deleted(self._service, heat_id)
        elif not await outages.give_up_if_hopeless(self._service, heat_id):
            due = self._service.now() + deadlines.FIRST_RETRY
            await deadlines.hurry(self._db, deadlines.BOARD, heat_id, due)
            self._service.timer.expect(due)

    def _message(self, heat: Heat, message: int) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(heat.channel).get_partial_message(message)


def _showing(heat: Heat) -> Board:
    round, played = (heat.race.round, heat.race.played) if heat.race else (0, 0)
    return replace(heat.board, revision=heat.revision, round=round, played=played)


def _is_board_of(message: discord.Message, heat: Heat) -> bool:
    """Every lobby, board and result has one of these buttons, and no other message does."""
    marks = {f"{key}:{heat.id}" for key in ("join", "car", "analyse", "rematch")}
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any(control.custom_id in marks for row in rows for control in row.children)
