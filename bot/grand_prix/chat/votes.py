"""Ending a series, removing a driver, running a race again: ask, count, tell the channel."""

from bot.chat.actions import action
from bot.chat.ballots import question, tally_post
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import name
from bot.grand_prix.model.series import Series
from bot.grand_prix.service import motions as series_motions
from bot.grand_prix.service.motions import Motion


async def propose(reply: Reply, series: Series, motion: Motion, subject: int = 0) -> None:
    target = series_motions.check_motion(series, reply.person, motion, subject)
    deed = _deed(motion, target.name if target else None)[0]
    await reply.say(question(deed, back(series.id, motion, subject)))


@action("gp-vote")
async def back(reply: Reply, series_id: int, motion: Motion, subject: int) -> None:
    """Pressed in private, or on a notice: the count goes in a message of its own."""
    post = await _vote(reply, series_id, motion, subject)
    if reply.is_private:
        await reply.update("The other drivers have been asked." if post.rows else "Done.")
    await reply.publish(post)


@action("gp-agree")
async def agree(reply: Reply, series_id: int, motion: Motion, subject: int) -> None:
    await reply.update(await _vote(reply, series_id, motion, subject))


async def _vote(reply: Reply, series_id: int, motion: Motion, subject: int) -> Post:
    tally = await series_motions.vote(reply.service, series_id, reply.person, motion, subject)
    deed, done = _deed(motion, tally.target)
    return tally_post(tally, deed, done, agree(series_id, motion, subject))


def _deed(motion: Motion, target: str | None) -> tuple[str, str]:
    """What a motion does, before and after the fact."""
    verb, past, thing = {
        Motion.END: ("end", "ended", "the Grand Prix with no champion"),
        Motion.REMOVE: ("remove", "removed", f"{name(target or '')} from the Grand Prix"),
        Motion.RERUN: ("run", "chose to run", "the race again"),
        Motion.VOID: ("void", "voided", "the race"),
    }[motion]
    return f"{verb} {thing}", f"{past} {thing}"
