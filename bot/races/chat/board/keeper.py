"""The one routine that brings a channel up to date with its heat."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import LRUCache

from bot.chat import once
from bot.chat.context import Chat
from bot.chat.errors import DELIVERY_ERRORS, channel_is_gone
from bot.chat.post import Worded
from bot.chat.reply import Reply
from bot.core import deadlines
from bot.core.database import StorageError
from bot.core.deadlines import SHOW_GRACE
from bot.core.locks import Locks
from bot.core.refusal import Gone
from bot.core.rush import Rush
from bot.races import store as heats
from bot.races.chat.board import pings, sweeping
from bot.races.chat.board.lobby import lobby_post
from bot.races.chat.board.result import closed_post, result_post
from bot.races.chat.board.running import board_post
from bot.races.chat.board.seeding import Seeding
from bot.races.chat.board.views import Views
from bot.races.chat.permissions import Complaints
from bot.races.model.heat import BOARD, REPLAY, SWEEP, Board, Heat, Phase
from bot.races.service import outages

log = logging.getLogger(__name__)

_POSTS = {Phase.LOBBY: lobby_post, Phase.RUNNING: board_post, Phase.FINISHED: result_post}


async def post_for(chat: Chat, heat: Heat) -> Worded:
    post = await _POSTS.get(heat.phase, closed_post)(chat, heat)
    return await post.in_(await chat.language_in(heat.server))


async def show(reply: Reply, heat_id: int) -> None:
    """Bring a heat's channel up to date, in this very answer where that is possible."""
    await reply.chat.part(Boards).show(heat_id, reply)


async def catch_up(chat: Chat, heat_id: int) -> None:
    await chat.part(Boards).show(heat_id)


async def sweep(chat: Chat, heat_id: int) -> None:
    await chat.part(Boards).sweep(heat_id)


class Boards:
    def __init__(self, chat: Chat) -> None:
        self._chat, self._service, self._db = chat, chat.service, chat.db
        self._locks = Locks()
        self._soiled: LRUCache[int, bool] = LRUCache(4096)
        self._deleted: LRUCache[int, bool] = LRUCache(1024)
        self._seeding = Seeding(chat, self._seeded)
        self.presses = Rush(lasting=1)

    def soil(self, message: int) -> None:
        """Have the next update replace a board that holds a reaction we cannot remove."""
        self._soiled[message] = True

    async def show(self, heat_id: int, reply: Reply | None = None) -> None:
        """Show whatever is newest, so that updates which queue up merge into one.

        A failure is not the caller's concern: the heat's board deadline tries again.
        """
        heat = None
        if reply:
            self.presses.note(self._service.now())
        try:
            async with self._locks[heat_id]:
                await self._show(heat := await heats.load(self._db, heat_id), reply)
        except Gone:
            await deadlines.clear(self._db, BOARD, heat_id)
        except (StorageError, *DELIVERY_ERRORS) as error:
            log.warning("race %d: the channel was not brought up to date: %s", heat_id, error)
            with suppress(StorageError, Gone):
                await self._failed(heat_id, error)
        if heat and reply:
            await self._chat.part(Complaints).make(reply, heat)
            await self._chat.part(Views).open_if_live(reply, heat)

    async def deleted(self, messages: Collection[int]) -> None:
        """Bring back any live board among messages that are gone."""
        # A board can be deleted before its send is answered, and so before it is on record.
        self._deleted.update(dict.fromkeys(messages, True))
        for heat_id in await heats.shown_as(self._db, list(messages)):
            async with self._locks[heat_id]:
                heat = await heats.load(self._db, heat_id)
                if heat.board.message in messages:
                    await outages.board_lost(self._service, heat)

    async def sweep(self, heat_id: int) -> None:
        try:
            async with self._locks[heat_id]:
                done = await sweeping.sweep(self._chat, await heats.load(self._db, heat_id))
        except DELIVERY_ERRORS as error:
            log.warning("race %d: old boards were not removed: %s", heat_id, error)
            done = isinstance(error, discord.NotFound)
        if done or await outages.give_up_if_hopeless(self._service, heat_id):
            await deadlines.clear(self._db, SWEEP, heat_id)

    async def _show(self, heat: Heat, reply: Reply | None) -> None:
        if reply and reply.channel != heat.channel:
            await reply.acknowledge()
            reply = None
        before = heat.board
        found = await self._look_for_unconfirmed(heat)
        if heat.is_behind or found:  # what was found may be from an earlier try than the last
            if await pings.drop_departed(self._chat, heat):
                heat = replace(await heats.load(self._db, heat.id), board=heat.board)
            with self._chat.part(Views).behind_board(heat):
                post = await post_for(self._chat, heat)
            await self._put_up(heat, post, reply)
        await self._record(heat, changed=heat.board != before)
        shown = heat.board
        try:
            await self._ping(heat)
        finally:
            await self._take_down(heat)
            if heat.board != shown:
                await self._record(heat)
        if heat.live and heat.board.message in self._deleted:
            await outages.board_lost(self._service, heat)

    async def _look_for_unconfirmed(self, heat: Heat) -> bool:
        """Settle a send that was begun and never confirmed. True if it had arrived."""
        if (sending := heat.board.sending) is None:
            return False
        if message := await sweeping.arrived(self._chat, heat, sending.stale or 0):
            heat.board = replace(sending, message=message)
        else:  # it may be hidden from us, or still on its way
            await sweeping.owe(self._service, heat)
            heat.board = replace(heat.board, sending=None)
        return message is not None

    async def _put_up(self, heat: Heat, post: Worded, reply: Reply | None) -> None:
        if not (heat.is_behind and self._wants_fresh(heat)):
            if not await self._edit(heat, post, reply):
                await self._send(heat, post, reply)
            return
        try:
            await self._send(heat, post, reply)
        except discord.Forbidden:  # an edit needs fewer permissions, and beats a stale board
            if heat.board.message is None or not await self._edit(heat, post, reply):
                raise

    def _wants_fresh(self, heat: Heat) -> bool:
        board = heat.board
        return (
            board.message is None
            or board.message in self._soiled
            or self._chat.chatter.has_buried(heat.channel, board.message)
            or heat.repost > board.revision
            or (heat.race is not None and not heat.live)  # the end is news, and needs no pad
        )

    async def _edit(self, heat: Heat, post: Worded, reply: Reply | None) -> bool:
        assert heat.board.message
        edited = False
        if reply and reply.can_update(heat.board.message):
            with suppress(*DELIVERY_ERRORS):  # the interaction may have lapsed
                await reply.update(post)
                edited = True
        elif reply:
            await reply.acknowledge()
        if not (
            edited or await self._chat.edit(heat.server, heat.channel, heat.board.message, post)
        ):
            return False
        heat.board = self._showing(heat)
        return True

    async def _send(self, heat: Heat, post: Worded, reply: Reply | None) -> None:
        if reply and reply.interaction.message:
            await reply.acknowledge()
        await self._take_down(heat)  # what an earlier failure left behind
        old, now = heat.board, self._service.now()
        fresh = replace(
            self._showing(heat), posts=old.posts + 1, posted_at=now, reactions=0, stale=old.message
        )
        # Noted first, so that a message which arrives unrecorded is found and not sent twice.
        await heats.save_board(self._db, heat.id, replace(old, sending=fresh))
        nonce = once.digest_of(f"board {heat.id}.{fresh.posts}.{fresh.revision}")
        try:
            if reply:
                message = await reply.publish(post, nonce)
            else:
                message = await self._chat.send(heat.channel, post, nonce)
        except discord.Forbidden:
            await sweeping.owe(self._service, heat)  # in case this retried a send that did arrive
            await heats.save_board(self._db, heat.id, old)
            raise
        heat.board = replace(fresh, message=message)

    def _showing(self, heat: Heat) -> Board:
        """The record of a board that is up to date. Its pings are noted before they go."""
        board = replace(heat.board, revision=heat.revision)
        board.pings += pings.new(heat)
        if heat.race:
            board.round, board.played = heat.race.round, heat.race.played
        for number, seat in enumerate(heat.seats):
            if seat.turn and seat.turn.revision > heat.board.revision:
                board.told_at = board.told_at | {number: self._service.now()}
        return board

    async def _ping(self, heat: Heat) -> None:
        """Deliver every ping that can be, and only then raise for one that could not."""
        failure = None
        for ping in pings.undelivered(heat):
            try:
                done = await pings.deliver(self._chat, heat, ping)
            except DELIVERY_ERRORS as error:
                failure = error
            else:
                sent = tuple(done if other == ping else other for other in heat.board.pings)
                told_at = heat.board.told_at | {ping.seat: self._service.now()}
                heat.board = replace(heat.board, pings=sent, told_at=told_at)
        if failure:
            raise failure

    async def _take_down(self, heat: Heat) -> None:
        """Delete the board before and the pings that are spent. A sweep gets what this cannot."""
        spent = [ping for ping in heat.board.pings if pings.is_spent(heat, ping)]
        missed = not all(ping.delivered for ping in spent)  # it may have arrived all the same
        for message in filter(None, (heat.board.stale, *(ping.message for ping in spent))):
            try:
                await self._chat.delete(heat.channel, message)
            except DELIVERY_ERRORS as error:
                log.warning("race %d: an old message was not removed: %s", heat.id, error)
                missed = True
        if missed:
            await sweeping.owe(self._service, heat)
        kept = tuple(ping for ping in heat.board.pings if ping not in spent)
        heat.board = replace(heat.board, stale=None, pings=kept)

    async def _record(self, heat: Heat, *, changed: bool = True) -> None:
        """Store what was shown. The board deadline stays until nothing is left to do."""
        board = heat.board
        unfinished = self._seeding.start(heat) or board.stale
        has_failed = await deadlines.tries(self._db, BOARD, heat.id) > 0
        # If a power cut undoes this, the board deadline and the note of a send redo it. But a
        # ping whose note was lost would be sent again, and its first message never deleted.
        async with self._db.transaction(synced=bool(pings.undelivered(heat))) as transaction:
            if changed:
                await heats.save_board(transaction, heat.id, board)
            if any(not ping.delivered or pings.is_spent(heat, ping) for ping in board.pings):
                return  # the deadline keeps its back-off, so a refused ping is not tried in a loop
            timer, now = self._service.timer, self._service.now()
            await heats.clear_board(transaction, heat.id, board.revision)
            if heat.live and not unfinished and not has_failed:
                return  # as after most moves, which then need only one trip to the database
            if await deadlines.is_pending(transaction, BOARD, heat.id):
                if await deadlines.forgive(transaction, BOARD, heat.id, now):
                    timer.expect(now)  # a newer board was waiting out this one's failures
            elif unfinished:
                await timer.put(transaction, BOARD, heat.id, now + SHOW_GRACE)
            elif heat.phase is Phase.FINISHED:
                await timer.put(transaction, REPLAY, heat.id, now)

    async def _seeded(self, heat_id: int, message: int, reactions: int) -> None:
        async with self._locks[heat_id]:
            heat = await heats.load(self._db, heat_id)
            self._seeding.ended(heat_id, message)
            if heat.board.message == message and not heat.board.sending:
                heat.board.reactions = reactions
                await self._record(heat)

    async def _failed(self, heat_id: int, error: Exception) -> None:
        if channel_is_gone(error):
            await outages.channel_deleted(self._service, heat_id)
        elif not await outages.give_up_if_hopeless(self._service, heat_id):
            due = self._service.now() + deadlines.FIRST_RETRY
            await deadlines.hurry(self._db, BOARD, heat_id, due)
            self._service.timer.expect(due)
