"""A trial's table, a page at a time, and its replay."""

import asyncio

from bot import scenes
from bot.chat.actions import action
from bot.chat.controls import Button, Control
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import count, dotted, when
from bot.core.database import Sql
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.core.times import MINUTE
from bot.driving.service import check_may_see_lines, may_see_lines
from bot.trials.chat import words
from bot.trials.chat.run import practise_button
from bot.trials.chat.view import drive_of
from bot.trials.model.trial import Trial
from bot.trials.service.tables import check_may_read, leaders
from bot.trials.store import runs, table, trials
from renderers.boards.replay import draw_replay

PAGE = 10
REPLAY_WAIT = 10 * MINUTE  # and then results go without one
MEDAL_KEY = "-# Medals go by par, not by place."
NOBODY_FINISHED = "Nobody finished."


def table_button(trial_id: int, label: str = "Table") -> Control:
    return Button(label, open_table(trial_id), emoji="📋")


async def top_lines(sql: Sql, trial: Trial, limit: int = PAGE) -> list[str]:
    """The head of a closed trial's table, for a channel."""
    lines = words.placings(await table.placings(sql, trial.id, 0, limit))
    if (more := await table.size(sql, trial.id) - len(lines)) > 0:
        lines.append(f"…and {more} more.")
    return [*lines, MEDAL_KEY] if lines else [NOBODY_FINISHED]


def waits_for_replay(service: Service, since: int) -> bool:
    """Whether results that have been owed `since` then should be tried again, to get a replay."""
    return service.locks["trial replay"].locked() and service.now() < since + REPLAY_WAIT


async def replay_if_free(service: Service, trial: Trial) -> Upload | None:
    """A deadline must not queue for a replay: a crowd of them would fill the timer's hands.

    Nor may the lack of one keep results from being posted. Their table has a Replay button.
    """
    if service.locks["trial replay"].locked():
        return None
    if not await may_see_lines(service, trial.server, None, trial.course.track):
        return None
    try:
        return await _replay_of(service, trial)
    except Refusal:  # the worker died
        return None


async def _replay_of(service: Service, trial: Trial) -> Upload | None:
    """The leaders driving together, if anyone finished. Its file's name is the trial's alone."""
    async with service.locks["trial replay"]:
        async with service.db.transaction() as transaction:
            drives = [drive_of(*leader) for leader in await leaders(transaction, trial)]
        if not drives:
            return None
        scene = await asyncio.to_thread(
            scenes.runs_replay_scene, drives, caption=words.title(trial.title)
        )
        return Upload(
            f"trial-{trial.id}.gif",
            await service.workers.slow.run(draw_replay, scene),
            f"An animated replay of the best runs on {trial.course.track.name}.",
        )


@action("trial-table")
async def open_table(reply: Reply, trial_id: int) -> None:
    await reply.say(await _page(reply, trial_id, 0))


@action("trial-page")
async def turn_to(reply: Reply, trial_id: int, page: int) -> None:
    await reply.panel(await _page(reply, trial_id, page))


@action("trial-replay")
async def replay(reply: Reply, trial_id: int) -> None:
    trial = await trials.load(reply.db, trial_id)
    await check_may_see_lines(reply.service, trial.server, reply.person.id, trial.course.track)
    own_turn = reply.service.locks["replay for", reply.person.id]
    if own_turn.locked():
        raise Objection("Your replay is on its way.")
    async with own_turn:
        upload = await _replay_of(reply.service, trial)
    await reply.say(Post(f"🎞️ {words.heading(trial)!s}", upload) if upload else NOBODY_FINISHED)


async def _page(reply: Reply, trial_id: int, page: int) -> Post:
    reader = reply.person.id
    async with reply.db.transaction() as transaction:
        trial = await trials.load(transaction, trial_id)
        await check_may_read(transaction, trial, reader)
        field = await table.size(transaction, trial_id)
        last = max(field - 1, 0) // PAGE
        page = max(0, min(page, last))
        shown = await table.placings(transaction, trial_id, page * PAGE, PAGE)
        own = await runs.first(transaction, trial, reader)
        place = await table.place_of(transaction, own) if own else None

    is_open = trial.is_open(reply.service.now())
    about = dotted(
        count(field, "driver"),
        f"par {trial.course.par}",
        f"closes {when(trial.closes)}" if is_open else "final",
        f"page {page + 1} of {last + 1}" if last else None,
    )
    lines = [f"📋 {words.heading(trial)!s}", f"-# {about}"]
    lines += words.placings(shown, reader) or [NOBODY_FINISHED]
    if own and place and all(line.user != reader for line in shown):
        lines.append(f"\nYou are **#{place}**, with {count(own.car.round, 'move')}.")
    if len({line.place for line in shown}) > len({line.rounds for line in shown}):
        lines.append("-# Level on moves? Further past the finish goes first.")
    if shown:
        lines.append(MEDAL_KEY)
    turns = [
        Button("Back", turn_to(trial_id, page - 1), disabled=page == 0),
        Button("Next", turn_to(trial_id, page + 1), disabled=page == last),
    ]
    more = [Button("Replay", replay(trial_id), emoji="🎞️", disabled=not field)]
    return Post("\n".join(lines), rows=[turns if last else [], [*more, practise_button(trial_id)]])
