"""A vote is one message, which is edited as it goes and loses its button when it is settled."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.ballots import store
from bot.ballots.model import REVIEW, Ballot, Tally
from bot.chat import once
from bot.chat.actions import cancel
from bot.chat.context import Chat
from bot.chat.controls import RED, Button, Control
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import driver, link, mentions
from bot.core import deadlines
from bot.core.deadlines import Deadline
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from bot.core.times import MINUTE
from bot.servers.chat.telling import tell
from words import Phrase, Text, joined, label, listed, say

log = logging.getLogger(__name__)

OVER = say("This vote is over.")
ASK = say("Over to you, {who}. To say no, do nothing.")
MOST_NAMED = 8


class Count(NamedTuple):
    """What a ballot says now."""

    motion: str
    post: Post  # with no buttons once the vote is settled
    lapses: int = 0

    @property
    def is_open(self) -> bool:
        return bool(self.post.rows)


# A poll's name, and how it reads one of its motions: None if that is no longer open.
POLLS = Seam[tuple[str, Callable[[Service, int, str], Awaitable[Count | None]]]]()


def question(text: Text, yes: str) -> Post:
    return Post(text, rows=[[Button(label("Yes"), yes, RED), Button(label("No"), cancel())]])


def carried(motion: str, tally: Tally, sentence: Phrase) -> Count:
    """`sentence` has a blank for `who` backs the motion, and its plural goes by how many do."""
    who = listed((driver(backer.name) for backer in tally.backers), most=MOST_NAMED)
    return Count(motion, Post(sentence.fill(who=who, n=len(tally.backers))))


def still_open(
    motion: str, tally: Tally, sentence: Phrase, agree: Sequence[Control], ask: Phrase = ASK
) -> Count:
    parts = [carried(motion, tally, sentence).post.text]
    if tally.carried:  # someone who was against it has gone
        parts.append(say("That is now enough, so press **Agree** again to carry it."))
    else:
        parts.append(
            say("That needs {n} more driver.", "That needs {n} more drivers.", n=tally.missing)
        )
    if asked := [voter.user for voter in tally.undecided]:
        parts.append(ask.fill(who=mentions(asked)))
    return Count(motion, Post(joined(" ", parts), rows=[agree], pings=asked), tally.lapses)


async def cast(
    reply: Reply, poll: str, subject: int, vote: Callable[[], Awaitable[Count]], *, on_ballot: bool
) -> None:
    """Make a vote, and show the count on its motion's one message, which may be the one pressed."""
    chat, pressed = reply.chat, reply.interaction.message if on_ballot else None
    async with chat.service.locks["ballots", poll, subject]:
        stored = await store.open_in(chat.db, poll, subject)
        try:
            count = await vote()
        except Refusal:
            # No review will ever come to a message that is on no record.
            if pressed and not any(it.message in (pressed.id, None) for it in stored):
                with suppress(*DELIVERY_ERRORS):  # it may be deleted, and the refusal matters more
                    await reply.update(OVER)
            raise
        known = next((it for it in stored if it.motion == count.motion), None)
        ballot = known or Ballot(0, reply.channel, poll, subject, count.motion, None)
        if pressed and known and known.message != pressed.id:
            # Confirm its send, or it could later be mistaken for its own replacement.
            with suppress(*DELIVERY_ERRORS):
                await once.sent(chat, known.channel, _name(known, known.message))
        if pressed:
            ballot = ballot._replace(message=pressed.id)
        ballot = await _begin(chat, reply.server, ballot)
        if pressed:
            await reply.update(count.post)
        elif known:
            await reply.panel(say("Your vote is counted.") if count.is_open else count.post)
            ballot = await _show(chat, reply.server, ballot, count)
        else:
            if reply.is_private:
                asked = say("The other drivers have been asked.")
                await reply.update(asked if count.is_open else say("Done."))
            ballot = await _send(chat, reply.server, ballot, count.post, reply)
        await _finish(chat, reply.server, ballot, count)


async def review(chat: Chat, ballot_id: int) -> None:
    service, ballot = chat.service, await store.load(chat.db, ballot_id)
    read = dict(service.plugged(POLLS))[ballot.poll]
    server = await service.owners.of("ballots", ballot_id) or 0
    async with service.locks["ballots", ballot.poll, ballot.subject]:
        ballot = await store.load(chat.db, ballot_id)
        serving = await deadlines.find(chat.db, REVIEW, ballot_id)
        found = await read(service, ballot.subject, ballot.motion)
        count = found or Count(ballot.motion, Post(OVER))
        try:
            ballot = await _show(chat, server, ballot, count, or_send=found is not None)
        except DELIVERY_ERRORS as error:
            log.warning("ballot %d was not updated: %s", ballot.id, error)
            if not is_final(error):
                return
        await _finish(chat, server, ballot, count, serving)


async def _show(
    chat: Chat, server: int, ballot: Ballot, count: Count, *, or_send: bool = True
) -> Ballot:
    """Edit its message or, where Discord will not let that be, replace it."""
    old = await once.finish_replacing(chat, ballot.channel, ballot.message, partial(_name, ballot))
    ballot = ballot._replace(message=old)
    if old and await chat.edit(server, ballot.channel, old, count.post):
        return ballot
    if or_send:
        ballot = await _send(chat, server, ballot, count.post)
    if old:
        await chat.delete(ballot.channel, old)
    return ballot


async def _send(
    chat: Chat, server: int, ballot: Ballot, post: Post, reply: Reply | None = None
) -> Ballot:
    """A new message, which mentions only those whom that is the way to tell."""
    wanted = say("Your vote is wanted: {link}", link=link(server, ballot.channel))
    post = replace(post, pings=await tell(chat, post.pings, wanted, f"ballot {ballot.id}"))
    through = reply.publish if reply else None
    name = _name(ballot, ballot.message)
    message = await once.send(chat, server, ballot.channel, post, name, through=through)
    return ballot._replace(message=message)


async def _begin(chat: Chat, server: int, ballot: Ballot) -> Ballot:
    """Store a ballot before Discord hears of a vote, so that a review ends what is cut short."""
    soon = chat.service.now() + MINUTE
    async with chat.db.transaction() as transaction:
        ballot = await store.save(transaction, server, ballot)
        owed = await deadlines.find(transaction, REVIEW, ballot.id)
        if owed is None or owed.due > soon:
            await chat.service.timer.put(transaction, REVIEW, ballot.id, soon)
    return ballot


async def _finish(
    chat: Chat, server: int, ballot: Ballot, count: Count, serving: Deadline | None = None
) -> None:
    """Forget a settled ballot, and keep an open one until a vote on it lapses."""
    async with chat.db.transaction() as transaction:
        if not count.is_open:
            await store.close(transaction, ballot)
            return
        await store.save(transaction, server, ballot)
        owed = await deadlines.find(transaction, REVIEW, ballot.id)
        # A review that was asked for while Discord was answering must still happen.
        if owed is None or owed == serving or owed.due > chat.service.now():
            await chat.service.timer.put(transaction, REVIEW, ballot.id, count.lapses)


def _name(ballot: Ballot, after: int | None) -> str:
    return f"ballot {ballot.id} after {after}"
