"""Ending a series, removing a driver, running a heat again: ask, count, tell the channel."""

from dataclasses import replace

from bot.ballots import chat as ballots
from bot.ballots.chat import Count
from bot.chat.actions import action
from bot.chat.controls import BLUE, Button
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.core.database import Sql
from bot.core.service import Service
from bot.game.rules import MAX_CARS
from bot.grand_prix.chat.races.naming import title_of_heat
from bot.grand_prix.chat.stakes import of_ending, of_removal
from bot.grand_prix.chat.table import called
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.series import POLL, Series, SeriesMotion
from bot.grand_prix.service.races import motions
from bot.grand_prix.service.races.heats import once_ended
from words import Text, joined, label, lines, say

_ASKING = {
    SeriesMotion.END: say(
        "{who} wants to end the Grand Prix. {title}", "{who} want to end the Grand Prix. {title}"
    ),
    SeriesMotion.REMOVE: say(
        "{who} wants to remove {name} from the Grand Prix.",
        "{who} want to remove {name} from the Grand Prix.",
    ),
    SeriesMotion.RERUN: say(
        "{who} wants to run **{race}** again.", "{who} want to run **{race}** again."
    ),
    SeriesMotion.VOID: say("{who} wants to skip **{race}**.", "{who} want to skip **{race}**."),
}
DONE = {
    SeriesMotion.END: say("{who} ended the Grand Prix.", "{who} ended the Grand Prix."),
    SeriesMotion.REMOVE: say(
        "{who} removed {name} from the Grand Prix.", "{who} removed {name} from the Grand Prix."
    ),
    SeriesMotion.RERUN: say(
        "{who} chose to run **{race}** again.", "{who} chose to run **{race}** again."
    ),
    SeriesMotion.VOID: say("{who} chose to skip **{race}**.", "{who} chose to skip **{race}**."),
}
ANSWERS = {SeriesMotion.RERUN: label("Run it again"), SeriesMotion.VOID: label("Skip it")}
_ASK_FOR_ANSWER = say(
    "Over to you, {who}. With no majority, it is skipped only if nobody wants to run it again."
)


async def propose(reply: Reply, series: Series[Races], motion: SeriesMotion, subject: int) -> None:
    absence = await motions.absence_in(reply.service, series)
    text: Text
    if not motions.check_motion(series, reply.person, motion, subject, absence):
        asked = say("Really end the Grand Prix? It cannot be undone.")
        is_enough = reply.person.moderator or len(motions.voters_on(series, motion, subject)) == 1
        vote = None if is_enough else say("Every driver must agree, unless a moderator ends it.")
        text = joined(" ", [asked, of_ending(await once_ended(reply.db, series.id)), vote])
    elif reply.person.moderator:
        text = of_removal(series, subject)
    else:
        text = say(
            "Really remove {name} from the Grand Prix? They keep their points and can rejoin.",
            name=called(series)[subject],
        )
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
        poll = await motions.vote(
            reply.service, series_id, reply.person, motion, subject, on_ballot=on_ballot
        )
        if poll.tally.carried:
            sentence = DONE[motion].fill(**await _facts(reply.db, poll))
            return ballots.carried(poll.key, poll.tally, sentence)
        count = await read_poll(reply.service, series_id, poll.key)
        return count or Count(poll.key, Post(ballots.OVER))

    await ballots.cast(reply, POLL, series_id, vote, on_ballot=on_ballot)


async def _facts(sql: Sql, poll: motions.SeriesPoll) -> dict[str, Text]:
    if poll.motion is SeriesMotion.REMOVE:
        return {"name": called(poll.series)[poll.subject]}
    if poll.motion is SeriesMotion.END:
        return {"title": of_ending(await once_ended(sql, poll.series.id))}
    return {"race": title_of_heat(poll.series, poll.subject)}


async def read_poll(service: Service, series_id: int, key: str) -> Count | None:
    polls, counts = await motions.open_polls(service, series_id, key), []
    for poll in polls:
        shown = ANSWERS[poll.motion] if len(polls) > 1 else label("Agree")
        press = [Button(shown, agree(series_id, poll.motion, poll.subject), BLUE)]
        sentence = _ASKING[poll.motion].fill(**await _facts(service.db, poll))
        # One driver's wish must not ping a whole club.
        is_crowd = len(poll.tally.undecided) >= MAX_CARS
        tally = replace(poll.tally, undecided=[]) if is_crowd else poll.tally
        ask = _ASK_FOR_ANSWER if poll.motion in ANSWERS else ballots.ASK
        counts.append(ballots.still_open(key, tally, sentence, press, ask))
    if not counts:
        return None
    post = Post(
        lines(*(count.post.text for count in counts)),
        rows=[count.post.rows[0] for count in counts],
        pings=sorted({user for count in counts for user in count.post.pings}),
    )
    return Count(key, post, min(count.lapses for count in counts))
