"""A trial's table, a page at a time, with its replay and its ghosts."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot import scenes
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import Button, Control, Menu, Option
from bot.chat.pages import PAGE_SIZE, Page
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import NAME_LENGTH, clip, fitted
from bot.core.database import Sql
from bot.core.people.names import FORMER_DRIVER
from bot.core.refusal import Gone, Refusal
from bot.core.service import Service
from bot.core.times import MINUTE
from bot.driving.service import check_may_see_lines, may_see_lines
from bot.trials.chat import buttons, words
from bot.trials.chat.run import show
from bot.trials.chat.view import drives_of
from bot.trials.model.reasons import No
from bot.trials.model.trial import DAILY, NO_GHOST, Placing, Trial
from bot.trials.service import tables
from bot.trials.service.runs import practise
from bot.trials.store import runs, trials
from renderers.boards.replay import draw_replay
from words import Language, Text, brief, dotted, label, lines, say

REPLAY_WAIT = 10 * MINUTE  # and then results go without one
ROOM_FOR_PLACES = 1400  # characters


async def top_lines(sql: Sql, trial: Trial, limit: int = PAGE_SIZE) -> list[Text]:
    """The head of a final table, for a channel."""
    if not (placed := await tables.placings(sql, trial.id, 0, limit)):
        return [words.NOBODY_FINISHED]
    more = await tables.size(sql, trial.id) - len(placed)
    head = fitted(words.placings(placed), ROOM_FOR_PLACES, left_out=more)
    return [head, *words.keys(placed, trial.course.par)]


def waits_for_replay(service: Service, since: int) -> bool:
    """Whether results that have been owed `since` then should be tried again, to get a replay."""
    return service.locks["trial replay"].locked() and service.now() < since + REPLAY_WAIT


async def replay_if_free(chat: Chat, trial: Trial) -> Upload | None:
    """For a public post, unless it would give a line away or have to queue.

    Deadlines that queued for replays could take all of the timer's slots. Results are never held
    back for lack of one, since their table has a Replay button.
    """
    if not await may_see_lines(chat.service, trial.server, None, trial.course.track):
        return None
    language = await chat.language_in(trial.server)
    if chat.service.locks["trial replay"].locked():
        return None
    try:
        return await _replay_of(chat.service, trial, language)
    except Refusal:  # the worker died
        return None


@action(buttons.TABLE)
async def open_table(reply: Reply, trial_id: int) -> None:
    await reply.say(await _page(reply, trial_id, 0))


@action("trial-page")
async def turn_to(reply: Reply, trial_id: int, page: int) -> None:
    await reply.panel(await _page(reply, trial_id, page))


@action("trial-chase")
async def chase(reply: Reply, trial_id: int) -> None:
    await show(
        reply, await practise(reply.service, trial_id, reply.person, ghost=int(reply.chosen))
    )


@action("trial-replay")
async def replay(reply: Reply, trial_id: int) -> None:
    trial = await trials.load(reply.db, trial_id)
    await check_may_see_lines(reply.service, trial.server, reply.person.id, trial.course.track)
    own_turn = reply.service.locks["replay for", reply.person.id]
    if own_turn.locked():
        raise Objection(say("Your replay is on its way."))
    async with own_turn:
        upload = await _replay_of(reply.service, trial, reply.language)
    await reply.say(Post("🎞️ " + words.heading(trial), upload) if upload else words.NOBODY_FINISHED)


async def _replay_of(service: Service, trial: Trial, language: Language) -> Upload | None:
    """The leaders driving together, if anyone finished. Its file's name is the trial's alone."""
    async with service.locks["trial replay"]:
        async with service.db.transaction() as transaction:
            drives = await drives_of(transaction, await tables.leaders(transaction, trial))
        if not drives:
            return None
        title = words.title(trial.title)
        scene = await asyncio.to_thread(scenes.runs_replay_scene, drives, caption=title)
        return Upload(
            f"trial-{trial.id}.gif",
            await service.workers.slow.run(draw_replay, scene, language),
            say("An animated replay of the best runs."),
        )


async def _page(reply: Reply, trial_id: int, wanted: int) -> Post:
    reader = reply.person.id
    async with reply.db.transaction() as transaction:
        trial = await trials.load(transaction, trial_id)
        if trial.server != reply.server:
            raise Gone(No.TRIAL_GONE)
        await tables.check_may_read(transaction, trial, reader)
        field = await tables.size(transaction, trial_id)
        page = Page.of(field, wanted)
        shown = await tables.placings(transaction, trial_id, page.first, page.size)
        own = await runs.first(transaction, trial, reader)
        place = await tables.place_of(transaction, own) if own else None

    state = words.closes(trial.closes) if trial.is_open(reply.service.now()) else say("Closed")
    said: list[Text] = [
        "📋 " + words.heading(trial),
        "-# " + dotted(words.driver_count(field), words.par(trial), state, page.title),
        *(words.placings(shown, reader) or [words.NOBODY_FINISHED]),
    ]
    if own and place and all(line.user != reader for line in shown):
        said.append(
            "\n"
            + say(
                "You are **#{place}**, with {n} move.",
                "You are **#{place}**, with {n} moves.",
                place=place,
                n=own.car.round,
            )
        )
    more: list[Control] = [
        Button(label("Replay"), replay(trial_id), emoji="🎞️", disabled=not field),
        buttons.practise(trial_id),
        *([buttons.past_days()] if trial.purpose == DAILY else []),
    ]
    rows = [page.buttons(partial(turn_to, trial_id)), _ghost_menu(trial, shown, reader), more]
    return Post(lines(*said, *words.keys(shown, trial.course.par)), rows=rows)


def _ghost_menu(trial: Trial, shown: Sequence[Placing], reader: int) -> Sequence[Control]:
    rivals = [
        Option(
            dotted(f"#{it.place}", clip(it.name, NAME_LENGTH) or FORMER_DRIVER),
            str(it.run),
            dotted(words.moves(it.rounds)),
        )
        for it in shown
        if it.user != reader
    ]
    alone = Option(brief("No other driver"), str(NO_GHOST))
    menu = Menu(brief("Chase a ghost, for practice"), chase(trial.id), [*rivals, alone])
    return [menu] if rivals else []
