"""Ending a series, removing a driver, running a race again: ask, count, tell the channel."""

from bot.ballots import chat as ballots
from bot.ballots.chat import Count
from bot.chat.actions import action
from bot.chat.controls import BLUE, Button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import plain
from bot.core.database import Sql
from bot.core.service import Service
from bot.grand_prix.chat.stakes import of_ending, title_change
from bot.grand_prix.chat.table import labels
from bot.grand_prix.model.series import POLL, Series, SeriesMotion
from bot.grand_prix.service import motions as series_motions
from bot.grand_prix.service.titles import once_ended, without_entrant
from words import Phrase, lines

_QUESTIONS = {
    SeriesMotion.END: "Really end the Grand Prix? It cannot be undone. {title}",
    SeriesMotion.REMOVE: "Really remove {target} from the Grand Prix?",
}
_ASKING = {
    SeriesMotion.END: "{who} would like to end the Grand Prix. {title}",
    SeriesMotion.REMOVE: "{who} would like to remove {target} from the Grand Prix.",
    SeriesMotion.RERUN: "{who} would like to run the race again.",
    SeriesMotion.VOID: "{who} would like to void the race.",
}
_DONE = {
    SeriesMotion.END: "{who} ended the Grand Prix.",
    SeriesMotion.REMOVE: "{who} removed {target} from the Grand Prix.",
    SeriesMotion.RERUN: "{who} chose to run the race again.",
    SeriesMotion.VOID: "{who} voided the race.",
}
ANSWERS = {SeriesMotion.RERUN: "Run it again", SeriesMotion.VOID: "Void it"}


async def propose(reply: Reply, series: Series, motion: SeriesMotion, subject: int) -> None:
    absence = await series_motions.absence_in(reply.service, series)
    target = series_motions.check_motion(series, reply.person, motion, subject, absence)
    text = _QUESTIONS[motion].format(**await _facts(reply.db, series, motion, subject))
    if target and reply.person.moderator:
        stakes = title_change(series, without_entrant(series, subject))
        text += f" They take no title and cannot rejoin. {stakes}"
    elif target:
        text += " Their points stand, and they can rejoin."
    await reply.say(ballots.question(text, back(series.id, motion, subject)))


@action("gp-vote")
async def back(reply: Reply, series_id: int, motion: SeriesMotion, subject: int) -> None:
    """Pressed in private, or on a notice."""
    await _cast(reply, series_id, motion, subject, on_ballot=False)


@action("gp-agree")
async def agree(reply: Reply, series_id: int, motion: SeriesMotion, subject: int) -> None:
    await _cast(reply, series_id, motion, subject, on_ballot=True)


async def _cast(
    reply: Reply, series_id: int, motion: SeriesMotion, subject: int, *, on_ballot: bool
) -> None:
    async def vote() -> Count:
        poll = await series_motions.vote(
            reply.service, series_id, reply.person, motion, subject, on_ballot=on_ballot
        )
        if poll.tally.carried:
            facts = await _facts(reply.db, poll.series, motion, subject)
            return ballots.carried(poll.key, poll.tally, Phrase(_DONE[motion]).fill(**facts))
        paper = await read_poll(reply.service, series_id, poll.key)
        return paper or Count(poll.key, Post(ballots.OVER))

    await ballots.cast(reply, POLL, series_id, vote, on_ballot=on_ballot)


async def _facts(sql: Sql, series: Series, motion: SeriesMotion, subject: int) -> dict[str, str]:
    if motion is SeriesMotion.REMOVE:
        return {"target": plain(labels(series)[subject])}
    return {"title": of_ending(await once_ended(sql, series))}


async def read_poll(service: Service, series_id: int, key: str) -> Count | None:
    polls, papers = await series_motions.open_polls(service, series_id, key), []
    for poll in polls:
        label = ANSWERS[poll.motion] if len(polls) > 1 else "Agree"
        press = [Button(label, agree(series_id, poll.motion, poll.subject), BLUE)]
        papers.append(
            ballots.still_open(
                key,
                poll.tally,
                Phrase(_ASKING[poll.motion]).fill(
                    **await _facts(service.db, poll.series, poll.motion, poll.subject)
                ),
                press,
            )
        )
    if not papers:
        return None
    post = Post(
        lines(*(paper.post.text for paper in papers)),
        rows=[paper.post.rows[0] for paper in papers],
        pings=sorted({user for paper in papers for user in paper.post.pings}),
    )
    return Count(key, post, min(paper.lapses for paper in papers))
