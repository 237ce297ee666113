"""The one routine that brings a channel up to date with its heat."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import LRUCache

from bot.chat import once
from bot.chat.access import granted_in
from bot.chat.context import Chat
from bot.chat.post import CANNOT_EDIT, DELIVERY_ERRORS, EDITABLE_FOR, Post
from bot.chat.reply import Reply
from bot.core import deadlines
from bot.core.database import StorageError
from bot.core.locks import Locks
from bot.core.refusal import Gone
from bot.core.service import Seam, Service
from bot.races import store as heats
from bot.races.chat.billing import billing_of
from bot.races.chat.board import calls
from bot.races.chat.board.seeding import Seeding
from bot.races.model.heat import BOARD, REPLAY, SWEEP, Board, Heat, Phase
from bot.races.service import outages
from bot.races.service.editing import SHOW_GRACE

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003


# The message for a heat in each phase. They come by a seam, since their buttons call `show`.
POSTS = Seam[tuple[Phase, Callable[[Service, Heat], Awaitable[Post]]]]()


async def post_for(service: Service, heat: Heat) -> Post:
    return await dict(service.plugged(POSTS))[heat.phase](service, heat)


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
        self._seeding = Seeding(chat, self._seeded)

    def soil(self, message: int) -> None:
        """Have the next update replace a board that holds a reaction we cannot remove."""
        self._soiled[message] = True

    async def show(self, heat_id: int, reply: Reply | None = None) -> None:
        """Show whatever is newest, so that updates which queue up merge into one.

        A failure is not the caller's concern: the heat's board deadline tries again.
        """
        try:
            async with self._locks[heat_id]:
                await self._show(await heats.load(self._db, heat_id), reply)
        except Gone:
            await deadlines.clear(self._db, BOARD, heat_id)
        except (StorageError, *DELIVERY_ERRORS) as error:
            log.warning("race %d: the board was not shown: %s", heat_id, error)
            with suppress(StorageError, Gone):
                await self._failed(heat_id, error)

    async def sweep(self, heat_id: int) -> None:
        """Delete every board of a heat but the one on record."""
        try:
            async with self._locks[heat_id]:
                done = await self._sweep(await heats.load(self._db, heat_id))
        except DELIVERY_ERRORS as error:
            log.warning("race %d: old boards were not removed: %s", heat_id, error)
            done = isinstance(error, discord.NotFound)
        if done or await outages.give_up_if_hopeless(self._service, heat_id):
            await deadlines.clear(self._db, SWEEP, heat_id)

    async def _sweep(self, heat: Heat) -> bool:
        if heat.board.sending or heat.board.revision < heat.revision or self._is_blind(heat):
            return False
        for message in await once.find(self._chat, heat.channel, await self._marks(heat)):
            if message != heat.board.message:
                with suppress(discord.NotFound):
                    await self._chat.message(heat.channel, message).delete()
        return True

    async def _show(self, heat: Heat, reply: Reply | None) -> None:
        if reply and reply.channel != heat.channel:
            await reply.acknowledge()
            reply = None
        before, found = heat.board, None
        if before.sending:
            marks, after = await self._marks(heat), before.sending.stale or 0
            if message := await once.arrived(self._chat, heat.channel, marks, after):
                found = replace(before.sending, message=message)
            else:  # it may be hidden from us, or still on its way
                await self._owe_sweep(heat)
            heat.board = found or replace(before, sending=None)
        behind = heat.board.revision < heat.revision
        if behind or found:  # what was found may be from an earlier try than the last
            if await calls.drop_departed(self._chat, heat):
                heat = replace(await heats.load(self._db, heat.id), board=heat.board)
            post = await post_for(self._service, heat)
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
                await self._chat.message(heat.channel, stale).delete()
        except DELIVERY_ERRORS as error:
            log.warning("race %d: the old board was not removed: %s", heat.id, error)
            await self._owe_sweep(heat)
        heat.board = replace(heat.board, stale=None)
        return True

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
                await self._chat.message(heat.channel, heat.board.message).edit(**post.to_edit())
        except discord.RateLimited:  # Discord rations edits to old messages, so post a new one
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
        post = replace(post, pings=await calls.deliver(self._chat, heat))
        if fresh.messaged != old.messaged:  # direct messages went, and must not go again
            fresh.messaged = old.messaged
            await heats.save_board(self._db, heat.id, replace(old, sending=fresh))
        identity = f"board {heat.id}.{fresh.posts}.{fresh.revision}"
        try:
            if reply:
                message = await reply.publish(post, identity)
            else:
                message = await once.send(self._chat, heat.channel, post, identity)
        except discord.Forbidden:
            await self._owe_sweep(heat)  # in case this was a retry of a send that did arrive
            await heats.save_board(self._db, heat.id, old)
            raise
        heat.board = replace(fresh, message=message)

    async def _marks(self, heat: Heat) -> set[str]:
        """Every lobby, board and result has one of these buttons, and no other message does."""
        marks = {f"{key}:{heat.id}" for key in ("join", "car", "analyse", "rematch")}
        if billing := await billing_of(self._service, heat):
            marks.add(billing.button.custom_id or "")
        return marks

    def _is_blind(self, heat: Heat) -> bool:
        """Without Read Message History, Discord does not refuse: it says that there is nothing."""
        granted = granted_in(self._chat, heat.server, heat.channel)
        return granted is not None and not granted.read_message_history

    async def _owe_sweep(self, heat: Heat) -> None:
        due = self._service.now() + deadlines.FIRST_RETRY
        await self._service.timer.put(self._db, SWEEP, heat.id, due)

    async def _record(self, heat: Heat, *, changed: bool = True) -> None:
        """Store what was shown. The board deadline stays until nothing is left to do."""
        unfinished = self._seeding.start(heat) or heat.board.stale
        async with self._db.transaction() as transaction:
            if changed:
                await heats.save_board(transaction, heat.id, heat.board)
            timer, now = self._service.timer, self._service.now()
            if not await heats.clear_board(transaction, heat.id, heat.board.revision):
                if await deadlines.forgive(transaction, BOARD, heat.id, now):
                    timer.expect(now)  # a newer board was waiting out this one's failures
            elif unfinished:
                await timer.put(transaction, BOARD, heat.id, now + SHOW_GRACE)
            elif heat.phase is Phase.FINISHED:
                await timer.put(transaction, REPLAY, heat.id, now)

    async def _seeded(self, heat_id: int, message: int, reactions: int) -> None:
        async with self._locks[heat_id]:
            heat = await heats.load(self._db, heat_id)
            if heat.board.message == message and not heat.board.sending:
                heat.board.reactions = reactions
                await self._record(heat)

    async def _failed(self, heat_id: int, error: Exception) -> None:
        if isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL:
            await outages.channel_deleted(self._service, heat_id)
        elif not await outages.give_up_if_hopeless(self._service, heat_id):
            due = self._service.now() + deadlines.FIRST_RETRY
            await deadlines.hurry(self._db, BOARD, heat_id, due)
            self._service.timer.expect(due)


def _showing(heat: Heat) -> Board:
    round, played = (heat.race.round, heat.race.played) if heat.race else (0, 0)
    return replace(heat.board, revision=heat.revision, round=round, played=played)
