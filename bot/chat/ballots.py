"""A vote is one message, which is edited as it goes and loses its button when it is settled."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.chat import once
from bot.chat.actions import RED, button, cancel
from bot.chat.context import Chat
from bot.chat.post import CANNOT_EDIT, DELIVERY_ERRORS, Control, Post, is_final
from bot.chat.reply import Reply
from bot.chat.text import count, link, listed, name
from bot.core import votes
from bot.core.service import Seam, Service
from bot.core.times import MINUTE
from bot.core.votes import Ballot, Tally

log = logging.getLogger(__name__)

OVER = "This vote is over."


class Paper(NamedTuple):
    """What a ballot says now."""

    motion: str
    post: Post  # with no buttons once the vote is settled
    lapses: int = 0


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
        needs += f" Over to you, {listed([f'<@{user}>' for user in asked])}."
    return Paper(motion, Post(f"{asking} {needs}", rows=[agree], pings=asked), tally.lapses)


async def cast(
    reply: Reply, poll: str, subject: int, vote: Callable[[], Awaitable[Paper]], *, on_ballot: bool
) -> None:
    """Make a vote, and show the count on its motion's one message, which may be the one pressed."""
    chat, pressed = reply.chat, reply.interaction.message
    async with chat.service.locks["ballots", poll, subject]:
        now = await vote()
        ballot = next(
            (b for b in await votes.open_in(chat.db, poll, subject) if b.motion == now.motion), None
        )
        if pressed and on_ballot:
            await reply.update(now.post)
            ballot = ballot or Ballot(0, reply.channel, poll, subject, now.motion, None)
            ballot = ballot._replace(message=pressed.id)
        elif ballot:
            await reply.panel("Your vote is counted." if now.post.rows else now.post)
            ballot = await _show(chat, ballot, now)
        else:
            if reply.is_private:
                await reply.update(
                    "The other drivers have been asked." if now.post.rows else "Done."
                )
            ballot = Ballot(0, reply.channel, poll, subject, now.motion, None)
            if (
                now.post.rows
            ):  # noted first, so that the timer finds or repeats a send that is cut short
                ballot = await _note(chat, reply.server, ballot, chat.service.now() + MINUTE)
            post = await _asking(chat, reply.server, ballot, now.post, again=False)
            ballot = ballot._replace(message=await reply.publish(post, _identity(ballot)))
        await _note(chat, reply.server, ballot, now.lapses)


async def review(chat: Chat, ballot_id: int) -> None:
    service, ballot = chat.service, await votes.load(chat.db, ballot_id)
    async with service.locks["ballots", ballot.poll, ballot.subject]:
        ballot, read = (
            await votes.load(chat.db, ballot_id),
            dict(service.plugged(POLLS))[ballot.poll],
        )
        now = await read(service, ballot.subject, ballot.motion) or Paper(ballot.motion, Post(OVER))
        try:
            ballot = await _show(chat, ballot, now)
        except DELIVERY_ERRORS as error:
            log.warning("ballot %d was not updated: %s", ballot.id, error)
            if not is_final(error):
                return
        await _note(chat, await service.owners.of("ballots", ballot.id) or 0, ballot, now.lapses)


async def _show(chat: Chat, ballot: Ballot, now: Paper) -> Ballot:
    marks = [control.custom_id or "" for row in now.post.rows for control in row]
    if message := ballot.message or await once.arrived(chat, ballot.channel, marks):
        try:
            await chat.message(ballot.channel, message).edit(**now.post.to_edit())
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT:
                raise
            message = None
    if message is None and now.post.text != OVER:
        server = await chat.service.owners.of("ballots", ballot.id) or 0
        post = await _asking(chat, server, ballot, now.post, again=True)
        message = await once.send(chat, ballot.channel, post, _identity(ballot))
    return ballot._replace(message=message)


async def _asking(chat: Chat, server: int, ballot: Ballot, post: Post, *, again: bool) -> Post:
    """A ballot's new message, which mentions only those whom that is the way to tell."""
    [tell] = chat.service.plugged(TELLERS)
    text = f"Your vote is wanted: {link(server, ballot.channel)}"
    pings = await tell(chat, post.pings, text, f"ballot {ballot.id}", again=again)
    return replace(post, pings=pings)


async def _note(chat: Chat, server: int, ballot: Ballot, review_at: int) -> Ballot:
    """Keep a ballot until `review_at` or, with 0, forget it."""
    async with chat.db.transaction() as transaction:
        if review_at:
            ballot = await votes.save(transaction, server, ballot)
            await chat.service.timer.put(transaction, votes.REVIEW, ballot.id, review_at)
        else:
            await votes.close(transaction, ballot)
    return ballot


def _identity(ballot: Ballot) -> str:
    return f"ballot {ballot.id} after {ballot.message}" if ballot.id else ""
