"""What a driver can do with a run that is over: share it, and hear from the coach."""

import asyncio
from collections.abc import Sequence

import discord

from bot.chat import once
from bot.chat.actions import action
from bot.chat.controls import GREEN, Button
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import name
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.drivers.analysis import Phase, RoundCost, round_costs
from bot.driving.chat.coach import analysis_post
from bot.driving.service import check_may_see_lines
from bot.servers.chat.posting import lacking
from bot.servers.service import check_not_barred
from bot.trials.chat import words
from bot.trials.chat.daily import today_button
from bot.trials.chat.run import Extra, drive_button, practise_button, show
from bot.trials.chat.table import table_button
from bot.trials.model.reasons import No
from bot.trials.model.trial import DAILY, LESSON, Run
from bot.trials.service import daily
from bot.trials.service.runs import own_run
from bot.trials.store import runs

SQUARES_TO_A_LINE, MAX_SQUARES = 10, 100


async def after_run(_: Service, run: Run) -> Extra:
    if run.trial.purpose == LESSON:
        return Extra()
    buttons = [Button("Analyse", analyse(run.id), emoji="🔎"), table_button(run.trial.id)]
    if not run.is_practice:
        buttons.append(practise_button(run.trial.id))
    if run.counts and not run.shared:
        buttons.insert(0, Button("Share", share(run.id), GREEN, emoji="📣"))
    return Extra(buttons=buttons)


@action("run-analyse")
async def analyse(reply: Reply, run_id: int) -> None:
    run = await own_run(reply.db, run_id, reply.person)
    if not run.race.over:
        raise Refusal(No.FINISH_FIRST)
    await check_may_see_lines(reply.service, reply.server, reply.person.id, run.race.track)
    solution = await reply.service.solutions.get(run.race.track, run.race.rules)
    await reply.say(
        await asyncio.to_thread(
            analysis_post, run.race, [run.name], run.events, 0, solution, in_trial=True
        )
    )


@action("run-share")
async def share(reply: Reply, run_id: int) -> None:
    async with reply.service.locks["share", run_id]:
        run = await own_run(reply.db, run_id, reply.person)
        await check_not_barred(reply.db, run.trial.server, reply.person.id)
        if run.counts and not run.shared:
            text = await _boast(reply.service, run)
            if not _may_post(reply.interaction):
                await reply.say(f"-# I cannot post for you here, so copy this:\n{text}")
                return
            await _publish(reply, run, text)
    await show(reply, await own_run(reply.db, run_id, reply.person))


def _may_post(interaction: discord.Interaction) -> bool:
    """The bot speaks for someone only where they could have spoken themselves."""
    in_thread, own = isinstance(interaction.channel, discord.Thread), interaction.permissions
    may_speak = own.send_messages_in_threads if in_thread else own.send_messages
    return may_speak and not lacking(interaction.app_permissions, interaction.channel)


async def _publish(reply: Reply, run: Run, text: str) -> None:
    mark = f"run-{run.id}"
    drive = today_button(mark) if run.trial.purpose == DAILY else drive_button(run.trial.id, mark)
    assert drive.custom_id
    try:
        await once.send(reply.chat, reply.server, reply.channel, Post(text, rows=[[drive]]), mark)
    except DELIVERY_ERRORS as error:
        raise Objection("Discord did not take that. Press **Share** again in a moment.") from error
    await runs.note_shared(reply.db, run.id)


async def _boast(service: Service, run: Run) -> str:
    """How well the run went, with nothing of where it went."""
    trial = run.trial
    solution = await service.solutions.get(run.race.track, run.race.rules)
    costs = await asyncio.to_thread(round_costs, run.race, run.events, solution)
    result = f"{words.emoji_of(run.medal)} **{words.moves(run.car.round, trial.course.par)}**"
    if trial.purpose == DAILY:
        streak = await daily.streak_of(service, trial.server, run.user or 0)
        result += f" · 🔥 {streak.days}" if streak.days > 1 else ""
    return "\n".join(
        (f"{result} · {name(run.name)}", *_squares(run, costs), f"-# {words.heading(trial)!s}")
    )


def _squares(run: Run, costs: Sequence[RoundCost]) -> list[str]:
    """One for every move, those sat out after a crash included."""
    squares = [*map(_square, costs)]
    if len(squares) > MAX_SQUARES:
        squares[MAX_SQUARES - 1 :] = ["…"]
    starts = range(0, len(squares), SQUARES_TO_A_LINE)
    return ["".join(squares[first : first + SQUARES_TO_A_LINE]) for first in starts]


def _square(cost: RoundCost) -> str:
    if cost.phase is Phase.SAT_OUT:
        return "⬛"
    if cost.phase is not Phase.CLEAR:
        return "🟥"
    if cost.lost <= 0:
        return "🟩"
    return "🟨" if cost.lost == 1 else "🟧"
