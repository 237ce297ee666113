"""A trial's table, and who may read it."""

from bot.core.database import Sql
from bot.core.refusal import Refusal
from bot.game.rules import MAX_CARS
from bot.trials.model.reasons import No
from bot.trials.model.trial import Run, Trial
from bot.trials.store import runs
from bot.trials.store.table import done as done
from bot.trials.store.table import place_of as place_of
from bot.trials.store.table import placings as placings
from bot.trials.store.table import size as size


async def may_read(sql: Sql, trial: Trial, user: int) -> bool:
    """Nobody learns the score to beat before their own run. Lines have `may_see_lines`."""
    if trial.final:
        return True
    run = await runs.first(sql, trial, user)
    return run is not None and run.race.over


async def check_may_read(sql: Sql, trial: Trial, user: int) -> None:
    if not await may_read(sql, trial, user):
        raise Refusal(No.FINISH_FIRST)


async def leaders(sql: Sql, trial: Trial, limit: int = MAX_CARS) -> list[tuple[int, Run]]:
    """The best runs with their places. Show them only to someone who `may_see_lines`."""
    best = await placings(sql, trial.id, 0, limit)
    found = await runs.load_all(sql, trial, [placing.run for placing in best])
    return [(placing.place, found[placing.run]) for placing in best]


async def chased_by(sql: Sql, practice: Run) -> list[tuple[int | None, Run]]:
    """The ghosts of a practice run: the one chosen or else the leader, and its driver's best."""
    trial, chased = practice.trial, list[Run]()
    if practice.ghost is None:
        chased += [run for _, run in await leaders(sql, trial, 1)]
    else:
        chosen = await runs.load_all(sql, trial, [practice.ghost])
        chased += [run for run in chosen.values() if run.counts]
    own = [
        await runs.first(sql, trial, practice.user or 0),
        await runs.best_practice(sql, practice),
    ]
    finished = [run for run in own if run and run.finished]
    rivals = [run for run in chased if run.user != practice.user]
    best = sorted(finished, key=lambda run: run.score)[:1]
    return [(await place_of(sql, run), run) for run in (*rivals, *best)]
