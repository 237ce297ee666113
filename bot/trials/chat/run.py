"""The buttons of a run: Drive, the pad, Undo and practice."""

from collections.abc import Awaitable, Sequence
from functools import partial

from bot.chat.actions import action
from bot.chat.controls import BLUE, Button, Control
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.driving.chat.pad import judged_pad
from bot.driving.chat.view import crash_question
from bot.driving.service import WouldCrash
from bot.servers.service import check_not_barred
from bot.trials.chat import buttons, result
from bot.trials.chat.view import offered, run_post
from bot.trials.model.reasons import No
from bot.trials.model.trial import DAILY, LESSON, RULES, Run
from bot.trials.service import runs, school
from bot.trials.store import pupils, trials
from words import Text, joined, label, lines, say

CRASH_COST = say(
    "A crash stops your car and takes {n} move.",
    "A crash stops your car and takes {n} moves.",
    n=RULES.penalty + 1,
)
NOT_SHOWN = say("Your move is saved, but I could not show it. Press any arrow to see your car.")
WELCOME = lines(
    "## 👋 " + say("First time at the wheel?"),
    say("Only your first run counts. Three tiny lessons will show you how to drive."),
)


def school_offer(enrol: str, skip: str) -> Post:
    """From the custom ids that its two buttons get."""
    choices = [Button(buttons.school().label, enrol, BLUE, "🎓"), Button(label("Skip"), skip)]
    return Post(WELCOME, rows=[choices])


@action(buttons.DRIVE)
async def drive(reply: Reply, trial_id: int, _mark: str) -> None:
    await check_not_barred(reply.db, reply.server, reply.person.id)
    is_new = await school.is_offered(reply.db, reply.person.id)
    if is_new and await trials.is_open_in(reply.db, reply.server, trial_id, reply.service.now()):
        await reply.panel(school_offer(enrol_for(trial_id), set_out(trial_id)))
    else:
        await set_out.handler(reply, trial_id)


@action("drive-now")
async def set_out(reply: Reply, trial_id: int) -> None:
    try:
        run = await runs.enter(reply.service, trial_id, reply.person)
    except Refusal as refusal:
        if refusal.reason is not No.CLOSED:
            raise
        await reply.panel(Post(reply.explain(refusal), rows=[[buttons.practise(trial_id)]]))
    else:
        await show(reply, run)


@action(buttons.SCHOOL)
async def enrol(reply: Reply) -> None:
    await lesson.handler(reply, await school.lesson_due(reply.db, reply.person.id))


@action("school-for")
async def enrol_for(reply: Reply, trial_id: int) -> None:
    await pupils.set_bound_for(reply.db, reply.person.id, trial_id)
    await enrol.handler(reply)


@action(buttons.LESSON)
async def lesson(reply: Reply, number: int) -> None:
    await show(reply, await school.take_lesson(reply.service, reply.server, reply.person, number))


@action(buttons.PRACTISE)
async def practise(reply: Reply, trial_id: int) -> None:
    run = await runs.practise(reply.service, trial_id, reply.person)
    await reply.say(await post_of(reply.service, run))  # the result stays, with its Share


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
        text = joined(" ", (reply.explain(warning), CRASH_COST))
        await reply.panel(crash_question(text, crash(run_id, played, pick), resume(run_id)))


@action("run-crash")
async def crash(reply: Reply, run_id: int, played: int, pick: int) -> None:
    move = runs.move(reply.service, run_id, reply.person, played, pick, sure=True)
    await _make(reply, run_id, move)


@action("run-undo")
async def undo(reply: Reply, run_id: int, played: int) -> None:
    await _make(reply, run_id, runs.undo(reply.service, run_id, reply.person, played))


async def show(reply: Reply, run: Run, note: Text | None = None) -> None:
    try:
        await reply.panel(await post_of(reply.service, run, note))
    except DELIVERY_ERRORS as error:
        failed = say("Discord did not take my answer. Your run is safe: try again.")
        raise Objection(failed) from error


async def post_of(service: Service, run: Run, note: Text | None = None) -> Post:
    rows: list[Sequence[Control]] = []
    if run.race.over:
        rows += await result.rows_of(service, run)
    else:
        rows += judged_pad(offered(run), partial(press, run.id, run.race.played))
    if run.is_practice:
        rows.append(_practice_row(run))
    elif run.trial.purpose == DAILY and not run.race.over:
        if not run.trial.is_open(service.now()):
            rows.append([buttons.todays_track()])
        elif not run.events:
            rows.append([buttons.past_days()])
    return await run_post(service, run, note, rows)


def _practice_row(run: Run) -> list[Control]:
    if not run.events and run.trial.purpose != LESSON:
        return [buttons.table(run.trial.id)]
    return [
        Button(label("Undo"), undo(run.id, run.race.played), disabled=not run.events),
        Button(label("Restart"), restart(run.trial.id), disabled=not run.events),
    ]


async def _make(reply: Reply, run_id: int, change: Awaitable[Run]) -> None:
    try:
        run = await change
    except Refusal as refusal:
        if refusal.reason is not No.MOVED_ON:
            raise
        run = await runs.own_run(reply.db, run_id, reply.person)
        await show(reply, run, None if run.race.over else "-# " + reply.explain(refusal))
        return
    try:
        await reply.panel(await post_of(reply.service, run))
    except (StorageError, *DELIVERY_ERRORS) as error:
        raise Objection(NOT_SHOWN) from error
