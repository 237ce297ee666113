"""A run's private message, all but its buttons."""

import asyncio
from collections.abc import Sequence

from bot import scenes
from bot.chat.controls import Control
from bot.chat.post import Post
from bot.chat.text import count, name, when
from bot.core.database import Sql
from bot.core.service import Service
from bot.driving.chat import words as driving
from bot.driving.chat.view import advice, view_post
from bot.driving.service import may_see_lines
from bot.game.rules import MAX_CARS
from bot.trials.chat import lessons, words
from bot.trials.model.lessons import as_shown, is_passed, place_to_stop
from bot.trials.model.trial import DAILY, LESSON, Run, Worth
from bot.trials.service.tables import leaders
from bot.trials.store import runs, table
from renderers.scene import Target

_Ghost = tuple[int | None, Run]  # with its place


async def run_post(
    service: Service, run: Run, note: str, more: Sequence[str], rows: Sequence[Sequence[Control]]
) -> Post:
    may_see = await may_see_lines(service, run.trial.server, run.user, run.race.track)
    async with service.db.transaction() as transaction:
        ghosts = await _ghosts(transaction, run) if may_see else []
        place = await table.place_of(transaction, run)
        field = await table.size(transaction, run.trial.id) if place else 0
    if run.trial.purpose == LESSON:
        lines = _lesson(run)
    elif run.race.over:
        lines = _result(run, ghosts, place, field, service.now())
    else:
        lines = _under_way(run, ghosts)
    lines = [note, *lines, *words.caveats(run, service.now()), *more]
    goal = place_to_stop(run.trial)
    is_practice = run.is_practice and run.trial.purpose != LESSON
    scene = await asyncio.to_thread(
        scenes.run_scene,
        drive_of(place, run),
        ghosts=[drive_of(*ghost) for ghost in ghosts],
        chase=run.is_practice,
        caption="Practice" if is_practice else words.title(run.trial.title),
        medal=run.medal,
        target=Target(goal, "Stop here") if goal else None,
    )
    return await view_post(service, [line for line in lines if line], scene, _alt_text(run), rows)


def drive_of(place: int | None, run: Run) -> scenes.Drive:
    return scenes.Drive(run.name, as_shown(run), run.events, place=place)


async def _ghosts(sql: Sql, run: Run) -> list[_Ghost]:
    """None until the counted run is over. Practice chases the leader and one's own first run."""
    if run.is_practice:
        chased: list[_Ghost] = [*await leaders(sql, run.trial, 1)]
        own = await runs.first(sql, run.trial, run.user or 0)
        if own and own.finished and all(own.id != ghost.id for _, ghost in chased):
            chased.append((await table.place_of(sql, own), own))
        return chased
    if not run.race.over:
        return []
    others = [(place, it) for place, it in await leaders(sql, run.trial) if it.id != run.id]
    return [*others[: MAX_CARS - 1]]


def _where(run: Run) -> str:
    return f"**Move {run.race.round}**, {driving.speed(run.car.velocity)!s}"


def _under_way(run: Run, ghosts: Sequence[_Ghost]) -> list[str]:
    trial, lines = run.trial, []
    if not run.events and run.is_practice:
        lines += [f"Practice · {words.heading(trial)!s}", "It counts for nothing, so be bold."]
        for _, ghost in ghosts:
            lines.append(f"👻 Chase a pale car: {ghost.car.round} moves, by {name(ghost.name)}")
    elif not run.events:
        lines.append(f"⏱️ {words.heading(trial)!s}")
        if run.worth is Worth.COUNTED:
            lines.append(
                "Finish in as few moves as you can. Your first run counts, and there is no clock. "
                f"The trial closes {when(trial.closes)}."
            )
    par, targets = trial.course.par, words.medal_targets(trial.course.par)
    if run.events:
        return [*words.news(run), _where(run), f"-# {targets}", *map(str, advice(run.race, 0))]
    if run.race.track.checkpoints:
        lines.append("Cross the numbered **checkpoints** in order. The next one is yellow.")
    if run.race.track.has_oil:
        lines.append("On **oil** you cannot steer or brake, so line up before it.")
    if run.race.track.has_hill:
        lines.append("A **hill** slows you going up, and lets you roll further going down.")
    lines += [f"A perfect run, or par, is {count(par, 'move')}. Medals:", targets, _where(run)]
    return [*lines, *map(str, advice(run.race, 0))]


def _lesson(run: Run) -> list[str]:
    title, *teaching = lessons.teaching(run)
    if run.race.over:
        return [title, *teaching]
    warnings = [str(line) for line in advice(run.race, 0, first_hint=False)]
    return [title, *words.news(run), *teaching, _where(run), *warnings]


def _result(
    run: Run, ghosts: Sequence[_Ghost], place: int | None, field: int, now: int
) -> list[str]:
    trial = run.trial
    lines = [words.verdict(run), str(words.heading(trial))]
    if run.is_practice and run.finished:
        lines += [words.against_ghost(run, ghost) for _, ghost in ghosts]
    if place and not trial.is_open(now):
        lines.append(f"You came **#{place}** of {field}.")
    elif place and field == 1:
        lines.append("You are the first to finish.")
    elif place:
        lines.append(f"You are **#{place}** of {field} so far.")
    if place and trial.is_open(now) and trial.purpose != DAILY:
        lines.append(f"The results come {when(trial.closes)}.")
    return [*lines, f"-# Medals: {words.medal_targets(trial.course.par)}"]


def _alt_text(run: Run) -> str:
    if run.race.over:
        ending = "finished" if is_passed(run) else "ended"
        return f"Your line, which {ending} after {count(run.car.round, 'move')}."
    text = str(driving.alt_text(run.race, [run.name], [0]))
    if goal := place_to_stop(run.trial):
        return f"Stop between {min(goal)} and {max(goal)}. {text}"
    return text
