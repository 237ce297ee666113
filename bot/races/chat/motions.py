"""Leaving, ending, pausing and removing: ask first, count votes, tell the channel."""

from bot.chat.actions import RED, action, button, cancel
from bot.chat.ballots import question, tally_post
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import count, name
from bot.races.model import Phase
from bot.races.service import motions
from bot.races.service.motions import Motion


async def ask_to_leave(reply: Reply) -> None:
    heat = await reply.service.heat_in(reply.channel)
    motions.check_can_leave(heat, reply.person)
    if heat.phase is Phase.LOBBY:
        await motions.leave(reply.service, heat.id, reply.person, Phase.LOBBY)
        await reply.say("You have left the lobby.")
        await reply.show(heat.id)
    else:
        choices = [button("Retire my car", retire(heat.id), RED), button("Keep racing", cancel())]
        await reply.say(Post("Leave this race? You cannot rejoin it.", rows=[choices]))


@action("retire")
async def retire(reply: Reply, heat_id: int) -> None:
    await motions.leave(reply.service, heat_id, reply.person, Phase.RUNNING)
    await reply.update("You have left the race.")
    await reply.show(heat_id)


async def propose(reply: Reply, motion: Motion, subject: int = 0) -> None:
    heat = await reply.service.heat_in(reply.channel)
    target = motions.check_motion(heat, reply.person, motion, subject)
    if motion in (Motion.PAUSE, Motion.RESUME):
        await back.handler(reply, heat.id, motion, subject)
        return
    deed = _deed(motion, subject, None if target is None else heat.seats[target].name)[0]
    await reply.say(question(deed, back(heat.id, motion, subject)))


@action("vote")
async def back(reply: Reply, heat_id: int, motion: Motion, subject: int) -> None:
    tally = await motions.vote(reply.service, heat_id, reply.person, motion, subject)
    deed, done = _deed(motion, tally.days, tally.target)
    post = tally_post(tally, deed, done, back(heat_id, motion, subject))
    if reply.is_private:
        await reply.update("Done." if tally.carried else "The other drivers have been asked.")
        await reply.publish(post)
    elif reply.interaction.message:
        await reply.update(post)
    else:
        await reply.publish(post)
    await reply.show(heat_id)


def _deed(motion: Motion, days: int, target: str | None) -> tuple[str, str]:
    """What a motion does, before and after the fact."""
    verb, thing = {
        Motion.PAUSE: ("pause", f"the race for up to {count(days, 'day')}"),
        Motion.RESUME: ("resume", "the race"),
        Motion.KICK: ("remove", f"{name(target or '')} from the race"),
        Motion.END: ("end", "the race with no result"),
    }[motion]
    return f"{verb} {thing}", f"{verb.removesuffix('e')}ed {thing}"
