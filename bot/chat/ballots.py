"""A vote is one message, which is edited as it goes and loses its button when it is settled."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.chat import once
from bot.chat.actions import RED, button, cancel
from bot.chat.context import Chat
from bot.chat.post import CANNOT_EDIT, DELIVERY_ERRORS, Control, Post, is_final
from bot.chat.reply import Reply
from bot.chat.text import count, link, listed, name
from bot.core import deadlines, votes
from bot.core.deadlines import Deadline
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from bot.core.times import MINUTE
from bot.core.votes import Ballot, Tally

log = logging.getLogger(__name__)

OVER = "This vote is over."
ASKED = "The other drivers have been asked."


class Paper(NamedTuple):
    """What a ballot says now."""

    motion: str
    post: Post  # with no buttons once the vote is settled
    lapses: int = 0

    @property
    def is_open(self) -> bool:
        return bool(self.post.rows)


# A poll's name, and how it reads one of its motions: None if that is no longer open.
POLLS = Seam[tuple[str, Callable[[Service, int, str], Awaitable[Paper | None]]]]()
# Tells these people a text as each has chosen, and returns whom to mention. See `telling.tell`.
TELLERS = Seam[Callable[..., Awaitable[list[int]]]]()


def question(text: str, yes: str) -> Post:
    return Post(text, rows=[[button("Yes", yes, RED), button("No", cancel())]])


def carried(motion: str, tally: Tally, sentence: str, **facts: str) -> Paper:
    """`sentence` has a blank for `who` backs the motion, and others for `facts`."""
    who = listed([name(backer.name) for backer in tally.backers])
    return Paper(motion, Post(sentence.format(who=who, **facts)))


def still_open(
    motion: str, tally: Tally, sentence: str, agree: Sequence[Control], **facts: str
) -> Paper:
    asking = carried(motion, tally, sentence, **facts).post.text
    if tally.carried:  # someone who was against it has gone
        needs = "That is now enough, so press **Agree** again to carry it."
    else:
        needs = f"That needs {count(tally.missing, 'more driver')}."
    asked = [voter.user for voter in tally.undecided]
    if asked:
        needs += f" Over to you, {listed([f'<@{user}>' for user in asked])}. To say no, do nothing."
    return Paper(motion, Post(f"{asking} {needs}", rows=[agree], pings=asked), tally.lapses)


async def cast(
    reply: Reply, poll: str, subject: int, vote: Callable[[], Awaitable[Paper]], *, on_ballot: bool
) -> None:
    """Make a vote, and show the count on its motion's one message, which may be the one pressed."""
    chat, pressed = reply.chat, reply.interaction.message if on_ballot else None
    async with chat.service.locks["ballots", poll, subject]:
        stored = await votes.open_in(chat.db, poll, subject)
        try:
            paper = await vote()
        except Refusal:
            # No review will ever come to a message that is on no record.
            if pressed and not any(it.message in (pressed.id, None) for it in stored):
                with suppress(*DELIVERY_ERRORS):  # it may be deleted, and the refusal matters more
                    await reply.update(pressed.content)
            raise
        known = next((it for it in stored if it.motion == paper.motion), None)
        ballot = known or Ballot(0, reply.channel, poll, subject, paper.motion, None, _mark(paper))
        if pressed:
            ballot = ballot._replace(message=pressed.id)
        ballot = await _begin(chat, reply.server, ballot)
        if pressed:
            await reply.update(paper.post)
        elif known:
            await reply.panel("Your vote is counted." if paper.is_open else paper.post)
            ballot = await _show(chat, reply.server, ballot, paper)
        else:
            if reply.is_private:
                await reply.update(ASKED if paper.is_open else "Done.")
            post = await _asking(chat, reply.server, ballot, paper.post, again=False)
            ballot = ballot._replace(message=await reply.publish(post, _identity(ballot)))
        await _finish(chat, reply.server, ballot, paper)


async def review(chat: Chat, ballot_id: int) -> None:
    service, ballot = chat.service, await votes.load(chat.db, ballot_id)
    read = dict(service.plugged(POLLS))[ballot.poll]
    server = await service.owners.of("ballots", ballot_id) or 0
    async with service.locks["ballots", ballot.poll, ballot.subject]:
        ballot = await votes.load(chat.db, ballot_id)
        serving = await deadlines.find(chat.db, votes.REVIEW, ballot_id)
        paper = await read(service, ballot.subject, ballot.motion)
        paper = paper or Paper(ballot.motion, Post(OVER))
        try:
            ballot = await _show(chat, server, ballot, paper)
        except DELIVERY_ERRORS as error:
            log.warning("ballot %d was not updated: %s", ballot.id, error)
            if not is_final(error):
                return
        await _finish(chat, server, ballot, paper, serving)


async def _show(chat: Chat, server: int, ballot: Ballot, paper: Paper) -> Ballot:
    marks = {ballot.mark, _mark(paper)} - {""}
    if message := ballot.message or await once.arrived(chat, ballot.channel, marks):
        try:
            await chat.message(ballot.channel, message).edit(**paper.post.to_edit())
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT:
                raise
            message = None
    if message is None and paper.post.text != OVER:
        post = await _asking(chat, server, ballot, paper.post, again=True)
        message = await once.send(chat, ballot.channel, post, _identity(ballot))
    return ballot._replace(message=message)


async def _asking(chat: Chat, server: int, ballot: Ballot, post: Post, *, again: bool) -> Post:
    """A ballot's new message, which mentions only those whom that is the way to tell."""
    [tell] = chat.service.plugged(TELLERS)
    text = f"Your vote is wanted: {link(server, ballot.channel)}"
    pings = await tell(chat, post.pings, text, f"ballot {ballot.id}", again=again)
    return replace(post, pings=pings)


async def _begin(chat: Chat, server: int, ballot: Ballot) -> Ballot:
    """Store a ballot before Discord hears of a vote, so that a review ends what is cut short."""
    soon = chat.service.now() + MINUTE
    async with chat.db.transaction() as transaction:
        ballot = await votes.save(transaction, server, ballot)
        owed = await deadlines.find(transaction, votes.REVIEW, ballot.id)
        if owed is None or owed.due > soon:
            await chat.service.timer.put(transaction, votes.REVIEW, ballot.id, soon)
    return ballot


async def _finish(
    chat: Chat, server: int, ballot: Ballot, paper: Paper, serving: Deadline | None = None
) -> None:
    """Forget a settled ballot, and keep an open one until a vote on it lapses."""
    async with chat.db.transaction() as transaction:
        if not paper.is_open:
            await votes.close(transaction, ballot)
            return
        await votes.save(transaction, server, ballot)
        owed = await deadlines.find(transaction, votes.REVIEW, ballot.id)
        # A review that was asked for while Discord was answering must still happen.
        if owed is None or owed == serving or owed.due > chat.service.now():
            await chat.service.timer.put(transaction, votes.REVIEW, ballot.id, paper.lapses)


def _mark(paper: Paper) -> str:
    """A digest, since the button that removes a driver holds an id that they may erase."""
    return once.digest_of(paper.post.rows[0][0].custom_id or "") if paper.is_open else ""


def _identity(ballot: Ballot) -> str:
    return f"ballot {ballot.id} after {ballot.message}"
