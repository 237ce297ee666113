"""Share and Analyse: what each move of a run cost, for the channel and for its driver."""

import asyncio

import discord

from bot.chat import once
from bot.chat.actions import action
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import driver
from bot.core.people import names
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.drivers.analysis import Phase, RoundCost, round_costs
from bot.driving.chat.coach import analysis_post
from bot.driving.service import check_may_see_lines
from bot.servers.chat.posting import lacking
from bot.servers.service import check_not_barred
from bot.trials.chat import buttons, words
from bot.trials.chat.run import show
from bot.trials.model.reasons import No
from bot.trials.model.trial import DAILY, Run
from bot.trials.service import daily
from bot.trials.service.runs import own_run
from bot.trials.store import runs, table
from words import Text, dotted, lines, say

SQUARES_TO_A_LINE, MAX_SQUARES = 10, 100

# Each has a shape of its own, so that none depends on its colour.
_KEY = {
    "🟩": say("no time lost"),
    "🔶": say("1 move lost"),
    "🔻": say("2 or more lost"),
    "⚠️": say("crash coming"),
    # Translators: a noun.
    "💥": say("crash"),
    "🔧": say("repairs"),
}
_CRASHING = {Phase.DOOMED: "⚠️", Phase.CRASH: "💥", Phase.SAT_OUT: "🔧"}


@action(buttons.ANALYSE)
async def analyse(reply: Reply, run_id: int) -> None:
    run = await own_run(reply.db, run_id, reply.person)
    if not run.race.over:
        raise Refusal(No.FINISH_FIRST)
    await check_may_see_lines(reply.service, run.trial.server, reply.person.id, run.race.track)
    solution = await reply.service.solutions.get(run.race.track, run.race.rules)
    drawn = await names.for_pictures(reply.db, [(run.user, run.name)])
    level = await table.level_with(reply.db, run)
    await reply.say(
        await asyncio.to_thread(
            analysis_post, run.race, drawn, run.events, 0, solution, in_trial=True, level=level
        )
    )


@action(buttons.SHARE)
async def share(reply: Reply, run_id: int) -> None:
    async with reply.service.locks["share", run_id]:  # or it could go to two channels
        run = await own_run(reply.db, run_id, reply.person)
        await check_not_barred(reply.db, run.trial.server, reply.person.id)
        if run.counts and not run.shared:
            text = await _boast(reply.service, run)
            if not _may_post(reply.interaction):
                await reply.say(lines("-# " + say("I cannot post here, so copy this:"), text))
                return
            await _publish(reply, run, text)
    await show(reply, await own_run(reply.db, run_id, reply.person))


def _may_post(interaction: discord.Interaction) -> bool:
    """The bot speaks for someone only where they could have spoken themselves."""
    in_thread, own = isinstance(interaction.channel, discord.Thread), interaction.permissions
    may_speak = own.send_messages_in_threads if in_thread else own.send_messages
    return may_speak and not lacking(interaction.app_permissions, interaction.channel)


async def _publish(reply: Reply, run: Run, text: Text) -> None:
    mark = f"run-{run.id}"
    drive = buttons.today(mark) if run.trial.purpose == DAILY else buttons.drive(run.trial.id, mark)
    try:
        await once.send(reply.chat, reply.server, reply.channel, Post(text, rows=[[drive]]), mark)
    except DELIVERY_ERRORS as error:
        raise Objection(say("Discord did not take that. Try again in a moment.")) from error
    await runs.note_shared(reply.db, run.id)


async def _boast(service: Service, run: Run) -> Text:
    """How well the run went, with nothing of where it went."""
    trial, fire = run.trial, None
    solution = await service.solutions.get(run.race.track, run.race.rules)
    costs = await asyncio.to_thread(round_costs, run.race, run.events, solution)
    if trial.purpose == DAILY:
        streak = await daily.streak_of(service, trial.server, run.user or 0)
        fire = f"🔥 {streak.days}" if streak.days > 1 else None
    moves = words.moves_against(run.car.round, trial.course.par)
    squares = [*map(_square, costs)]
    if len(squares) > MAX_SQUARES:
        squares[MAX_SQUARES - 1 :] = ["…"]
    starts = range(0, len(squares), SQUARES_TO_A_LINE)
    return lines(
        dotted(f"{words.symbol_of(run.medal)} **" + moves + "**", fire, driver(run.name)),
        *("".join(squares[first : first + SQUARES_TO_A_LINE]) for first in starts),
        "-# " + dotted(*(f"{it}\N{NO-BREAK SPACE}" + _KEY[it] for it in _KEY if it in squares)),
        "-# " + words.heading(trial),
    )


def _square(cost: RoundCost) -> str:
    if cost.phase in _CRASHING:
        return _CRASHING[cost.phase]
    if cost.lost <= 0:
        return "🟩"
    return "🔶" if cost.lost == 1 else "🔻"
