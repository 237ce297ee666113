"""Leaving, ending, pausing and removing: ask first, count votes, tell the channel."""

from bot.ballots import chat as ballots
from bot.ballots.chat import Count
from bot.chat.actions import action, cancel
from bot.chat.controls import BLUE, RED, Button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import driver
from bot.core.service import Service
from bot.core.times import DAY
from bot.game.referee import rulings
from bot.races import store as heats
from bot.races.chat.board import keeper
from bot.races.chat.board.drivers import in_messages
from bot.races.chat.keys import Key
from bot.races.model.heat import POLL, Heat, Motion, Phase
from bot.races.service import motions
from bot.races.service.editing import heat_in
from bot.races.service.motions import Poll
from words import Phrase, Text, duration, joined, label, say

_FLAG = "flag"  # ending a race that keeps its result
_QUESTIONS: dict[str, Phrase] = {
    Motion.KICK: say("Remove {target} from the race? It cannot be undone."),
    Motion.END: say("End the race with no result? It cannot be undone."),
    _FLAG: say("End the race? Cars still racing are placed by the last full round."),
}
_ASKING: dict[str, Phrase] = {
    Motion.PAUSE: say(
        "{who} wants to pause the race for {time}.", "{who} want to pause the race for {time}."
    ),
    Motion.RESUME: say("{who} wants to resume the race.", "{who} want to resume the race."),
    Motion.KICK: say(
        "{who} wants to remove {target} from the race.",
        "{who} want to remove {target} from the race.",
    ),
    Motion.END: say(
        "{who} wants to end the race with no result.", "{who} want to end the race with no result."
    ),
    _FLAG: say(
        "{who} wants to end the race and keep its result.",
        "{who} want to end the race and keep its result.",
    ),
}
_DONE: dict[str, Phrase] = {
    Motion.PAUSE: say("{who} paused the race for {time}.", "{who} paused the race for {time}."),
    Motion.RESUME: say("{who} resumed the race.", "{who} resumed the race."),
    Motion.KICK: say(
        "{who} removed {target} from the race.", "{who} removed {target} from the race."
    ),
    Motion.END: say("{who} ended the race with no result.", "{who} ended the race with no result."),
    _FLAG: say(
        "{who} ended the race. Its result stands.", "{who} ended the race. Its result stands."
    ),
}


async def ask_to_leave(reply: Reply) -> None:
    heat = await heat_in(reply.db, reply.channel)
    motions.check_can_leave(heat, reply.person)
    if heat.phase is Phase.LOBBY:
        await motions.leave(reply.service, heat.id, reply.person, Phase.LOBBY)
        await reply.say(say("You have left the lobby."))
        await keeper.show(reply, heat.id)
    else:
        choices = [
            Button(label("Retire my car"), retire(heat.id), RED),
            Button(label("Keep racing"), cancel()),
        ]
        await reply.say(Post(say("Leave this race? You cannot come back to it."), rows=[choices]))


@action("retire")
async def retire(reply: Reply, heat_id: int) -> None:
    await motions.leave(reply.service, heat_id, reply.person, Phase.RUNNING)
    await reply.update(say("You have left the race."))
    await keeper.show(reply, heat_id)


async def propose(reply: Reply, motion: Motion, subject: int = 0) -> None:
    """Put a motion to the race in this channel."""
    await propose_in.handler(reply, (await heat_in(reply.db, reply.channel)).id, motion, subject)


@action(Key.PROPOSE)
async def propose_in(reply: Reply, heat_id: int, motion: Motion, subject: int) -> None:
    heat, timer = await heats.load(reply.db, heat_id), reply.service.timer
    target = motions.check_motion(heat, reply.person, motion, subject, timer)
    if motion not in _QUESTIONS:
        await back.handler(reply, heat_id, motion, subject)
        return
    named = "" if target is None else in_messages(heat)[target]
    text: list[Text] = [_sentence(_QUESTIONS, motion, heat).fill(target=named)]
    if target is not None and heat.race and heat.series:
        text.append(say("They get no points for it, which may decide the title."))
    if motion is Motion.END and _could_finish(heat, reply.person.id):
        text.append(say("You could reach the finish with your next move."))
    if motions.needs_others(heat, reply.person, motion, timer):
        text.append(say("I will ask the others."))
    await reply.say(ballots.question(joined(" ", text), back(heat_id, motion, subject)))


@action("vote")
async def back(reply: Reply, heat_id: int, motion: Motion, subject: int) -> None:
    async def vote() -> Count:
        poll = await motions.vote(reply.service, heat_id, reply.person, motion, subject)
        return _count(await heats.load(reply.db, heat_id), poll, settled=poll.tally.carried)

    await ballots.cast(reply, POLL, heat_id, vote, on_ballot=not reply.is_private)
    await keeper.show(reply, heat_id)


async def read_poll(service: Service, heat_id: int, key: str) -> Count | None:
    heat = await heats.load(service.db, heat_id)
    poll = motions.open_poll(heat, key, service.timer)
    return _count(heat, poll, settled=False) if poll else None


def _could_finish(heat: Heat, user: int) -> bool:
    if (seat := heat.seat_of(user)) is None or seat not in heat.awaited:
        return False
    return any(it.after and not it.after.running for it in rulings(heat.the_race, seat))


def _count(heat: Heat, poll: Poll, *, settled: bool) -> Count:
    time = duration(poll.subject * DAY) if poll.motion is Motion.PAUSE else ""
    sentence = _sentence(_DONE if settled else _ASKING, poll.motion, heat)
    sentence = sentence.fill(target=driver(poll.target), time=time)
    if settled:
        return ballots.carried(poll.key, poll.tally, sentence)
    agree = [Button(label("Agree"), back(heat.id, poll.motion, poll.subject), BLUE)]
    return ballots.still_open(poll.key, poll.tally, sentence, agree)


def _sentence(sentences: dict[str, Phrase], motion: Motion, heat: Heat) -> Phrase:
    return sentences[_FLAG if motion is Motion.END and heat.keeps_result else motion]
