"""Leaving, ending, pausing and removing: ask first, count votes, tell the channel."""

from bot.ballots import chat as ballots
from bot.ballots.chat import Count
from bot.chat.actions import action, cancel
from bot.chat.controls import BLUE, RED, Button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import count, name
from bot.core.service import Service
from bot.races import store as heats
from bot.races.chat.billing import billing_of, driver_labels
from bot.races.chat.board import keeper
from bot.races.model.heat import POLL, Heat, Motion, Phase
from bot.races.service import motions
from bot.races.service.editing import heat_in
from bot.races.service.motions import Poll
from words import Phrase

_FLAG = "flag"  # ending a race in which a car has finished
_QUESTIONS: dict[str, str] = {
    Motion.KICK: "Really remove {target} from the race? It cannot be undone.",
    Motion.END: "Really end the race with no result? It cannot be undone.",
    _FLAG: "Really end the race? Those who have finished keep their places. It cannot be undone.",
}
_ASKING: dict[str, str] = {
    Motion.PAUSE: "{who} would like to pause the race for up to {days}.",
    Motion.RESUME: "{who} would like to resume the race.",
    Motion.KICK: "{who} would like to remove {target} from the race.",
    Motion.END: "{who} would like to end the race with no result.",
    _FLAG: "{who} would like to end the race and keep its result.",
}
_DONE: dict[str, str] = {
    Motion.PAUSE: "{who} paused the race for up to {days}.",
    Motion.RESUME: "{who} resumed the race.",
    Motion.KICK: "{who} removed {target} from the race.",
    Motion.END: "{who} ended the race with no result.",
    _FLAG: "{who} ended the race. Its result stands.",
}


async def ask_to_leave(reply: Reply) -> None:
    heat = await heat_in(reply.db, reply.channel)
    motions.check_can_leave(heat, reply.person)
    if heat.phase is Phase.LOBBY:
        await motions.leave(reply.service, heat.id, reply.person, Phase.LOBBY)
        await reply.say("You have left the lobby.")
        await keeper.show(reply, heat.id)
    else:
        choices = [Button("Retire my car", retire(heat.id), RED), Button("Keep racing", cancel())]
        await reply.say(Post("Leave this race? You cannot rejoin it.", rows=[choices]))


@action("retire")
async def retire(reply: Reply, heat_id: int) -> None:
    await motions.leave(reply.service, heat_id, reply.person, Phase.RUNNING)
    await reply.update("You have left the race.")
    await keeper.show(reply, heat_id)


async def propose(reply: Reply, motion: Motion, subject: int = 0) -> None:
    heat = await heat_in(reply.db, reply.channel)
    target = motions.check_motion(heat, reply.person, motion, subject, reply.service.timer)
    if motion in _QUESTIONS:
        text = _sentence(_QUESTIONS, motion, heat).format(
            target="" if target is None else driver_labels(heat, name)[target]
        )
        if target is not None and heat.race and await billing_of(reply.service, heat):
            text += " They score nothing from this race, which may decide the Grand Prix's title."
        if motion is Motion.END and motions.needs_others(heat, reply.person, reply.service.timer):
            text += " It takes everyone who is still driving, so I will ask the others."
        await reply.say(ballots.question(text, back(heat.id, motion, subject)))
    else:
        await back.handler(reply, heat.id, motion, subject)


@action("vote")
async def back(reply: Reply, heat_id: int, motion: Motion, subject: int) -> None:
    async def vote() -> Count:
        poll = await motions.vote(reply.service, heat_id, reply.person, motion, subject)
        return _paper(await heats.load(reply.db, heat_id), poll, settled=poll.tally.carried)

    await ballots.cast(reply, POLL, heat_id, vote, on_ballot=not reply.is_private)
    await keeper.show(reply, heat_id)


async def read_poll(service: Service, heat_id: int, key: str) -> Count | None:
    heat = await heats.load(service.db, heat_id)
    poll = motions.open_poll(heat, key, service.timer)
    return _paper(heat, poll, settled=False) if poll else None


def _paper(heat: Heat, poll: Poll, *, settled: bool) -> Count:
    facts = {"target": name(poll.target), "days": count(poll.subject, "day")}
    if settled:
        return ballots.carried(
            poll.key, poll.tally, Phrase(_sentence(_DONE, poll.motion, heat)).fill(**facts)
        )
    agree = [Button("Agree", back(heat.id, poll.motion, poll.subject), BLUE)]
    return ballots.still_open(
        poll.key, poll.tally, Phrase(_sentence(_ASKING, poll.motion, heat)).fill(**facts), agree
    )


def _sentence(sentences: dict[str, str], motion: Motion, heat: Heat) -> str:
    return sentences[_FLAG if motion is Motion.END and heat.has_finisher else motion]
