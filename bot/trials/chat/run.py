"""The buttons of a run: Drive, the pad, Undo and practice."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.chat.actions import action
from bot.chat.controls import BLUE, Button, Control
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from bot.driving.chat.pad import judged_pad
from bot.driving.chat.view import crash_question
from bot.driving.service import WouldCrash
from bot.game.referee import Ruling, Verdict, rulings
from bot.trials.chat.view import run_post
from bot.trials.model.lessons import as_shown
from bot.trials.model.reasons import No
from bot.trials.model.trial import DAILY, RULES, Run
from bot.trials.service import runs
from tracks.geometry import STILL


class Extra(NamedTuple):
    lines: Sequence[str] = ()
    buttons: Sequence[Control] = ()  # a row


# What is added to the message of a run that is over, whatever its trial's purpose.
AFTER_RUN = Seam[Callable[[Service, Run], Awaitable[Extra]]]()

TODAYS_TRACK = "daily-now"  # the key of the button that starts today's daily
CRASH_COST = f"Your run would go on from a standstill, {RULES.penalty + 1} moves later."
NOT_SHOWN = "Your move is saved, but I could not show it. Press any arrow to see where you are."


def drive_button(trial_id: int, mark: str = "") -> Control:
    """For a public post. Each `mark` gives another custom id, by which to know the post."""
    return Button("Drive", drive(trial_id, mark), BLUE, emoji="🏎️")


def practise_button(trial_id: int) -> Control:
    return Button("Practise", practise(trial_id), emoji="👻")


def todays_track_button() -> Control:
    return Button("Today's track", TODAYS_TRACK, BLUE, emoji="🏎️")


@action("drive")
async def drive(reply: Reply, trial_id: int, _mark: str) -> None:
    try:
        run = await runs.enter(reply.service, trial_id, reply.person)
    except Refusal as refusal:
        if refusal.reason is not No.CLOSED:
            raise
        await reply.panel(Post(reply.explain(refusal), rows=[[practise_button(trial_id)]]))
    else:
        await show(reply, run)


@action("practise")
async def practise(reply: Reply, trial_id: int) -> None:
    run = await runs.practise(reply.service, trial_id, reply.person)
    await reply.say(await _post(reply.service, run))  # the result stays, with its Share


@action("run-again")
async def restart(reply: Reply, trial_id: int) -> None:
    await show(reply, await runs.practise(reply.service, trial_id, reply.person, afresh=True))


@action("run")
async def resume(reply: Reply, run_id: int) -> None:
    await show(reply, await runs.own_run(reply.db, run_id, reply.person))


@action("run-move")
async def press(reply: Reply, run_id: int, played: int, pick: int) -> None:
    try:
        await _make(reply, run_id, runs.move(reply.service, run_id, reply.person, played, pick))
    except WouldCrash as warning:
        confirm = crash(run_id, played, pick)
        text = f"{reply.explain(warning)!s} {CRASH_COST}"
        await reply.panel(crash_question(text, confirm, resume(run_id)))


@action("run-crash")
async def crash(reply: Reply, run_id: int, played: int, pick: int) -> None:
    move = runs.move(reply.service, run_id, reply.person, played, pick, sure=True)
    await _make(reply, run_id, move)


@action("run-undo")
async def undo(reply: Reply, run_id: int, played: int) -> None:
    await _make(reply, run_id, runs.undo(reply.service, run_id, reply.person, played))


async def show(reply: Reply, run: Run, note: str = "") -> None:
    try:
        await reply.panel(await _post(reply.service, run, note))
    except DELIVERY_ERRORS as error:
        raise Objection("Discord did not take my answer. Your run is safe: try again.") from error


async def _make(reply: Reply, run_id: int, change: Awaitable[Run]) -> None:
    try:
        run = await change
    except Refusal as refusal:
        if refusal.reason is not No.MOVED_ON:
            raise
        run = await runs.own_run(reply.db, run_id, reply.person)
        await show(reply, run, "" if run.race.over else f"-# {reply.explain(refusal)!s}")
        return
    try:
        await reply.panel(await _post(reply.service, run))
    except (StorageError, *DELIVERY_ERRORS) as error:
        raise Objection(NOT_SHOWN) from error


def _offered(run: Run) -> list[Ruling]:
    """Alone on the track, waiting at rest can only be a slip of the thumb."""
    return [
        replace(ruling, verdict=Verdict.REFUSED)
        if ruling.after and ruling.after.velocity == run.car.velocity == STILL
        else ruling
        for ruling in rulings(as_shown(run), 0)
    ]


async def _post(service: Service, run: Run, note: str = "") -> Post:
    lines: list[str] = []
    rows: list[Sequence[Control]] = []
    if run.race.over:
        for add in service.plugged(AFTER_RUN):
            extra = await add(service, run)
            lines += extra.lines
            rows.append(extra.buttons)
    else:
        rows += judged_pad(_offered(run), partial(press, run.id, run.race.played))
        is_cut_off = not run.is_practice and run.trial.final
        if is_cut_off and run.trial.purpose == DAILY:
            rows.append([todays_track_button()])
    if run.is_practice:
        rows.append(
            [
                Button("Undo", undo(run.id, run.race.played), disabled=not run.events),
                Button("Restart", restart(run.trial.id), disabled=not run.events),
            ]
        )
    return await run_post(service, run, note, lines, rows)
