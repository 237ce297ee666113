"""Setting a trial, and closing it."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date

from bot.core import deadlines
from bot.core.database import Transaction
from bot.core.service import Seam, Service
from bot.drivers.daily import daily_track
from bot.game.rules import Rules
from bot.trials.model.trial import CLOSE, RULES, Course, Trial
from bot.trials.store import runs, trials
from tracks.track import Track

# Runs once, in the transaction that closes a trial set by `open_trial`, whatever its purpose.
TRIAL_CLOSED = Seam[Callable[[Service, Transaction, Trial], Awaitable[None]]]()


async def fresh_course(service: Service, day: date | None = None) -> Course:
    """Two minutes' driving that nobody can have seen. The day sets its kind and how hard it is."""
    day = day or date.fromordinal(1 + secrets.randbelow(365))
    # One at a time, so that a crowd of these leaves room in the worker's queue for other jobs.
    async with service.locks["fresh course"]:
        proof = await service.workers.slow.run(daily_track, secrets.token_hex(), day)
    return Course(proof.track, proof.par, proof.line[0])


def is_making_course(service: Service) -> bool:
    return service.locks["fresh course"].locked()


async def course_on(service: Service, track: Track, rules: Rules = RULES) -> Course:
    """Refuses a track that cannot be driven under `rules`, which must let a car respawn."""
    par = await service.solutions.par(track, rules)
    start = (await service.solutions.get(track, rules)).start
    assert start is not None
    return Course(track, par, start, rules)


async def open_trial(service: Service, transaction: Transaction, trial: Trial) -> Trial:
    """Store a trial whose close will be heard of, and give it its id."""
    trial = await trials.add(transaction, trial)
    await service.timer.put(transaction, CLOSE, trial.id, trial.closes)
    return trial


async def extend(service: Service, transaction: Transaction, trial_id: int, closes: int) -> None:
    """Put off the close, even one that passed in an outage. `TRIAL_CLOSED` then runs again."""
    await trials.set_close(transaction, trial_id, closes)
    for run in await runs.without_result(transaction, await trials.load(transaction, trial_id)):
        if run.finished:  # after the old close, and so before the new one
            await runs.save(transaction, replace(run, in_time=True))
    await service.timer.put(transaction, CLOSE, trial_id, closes)


async def close_now(service: Service, transaction: Transaction, trial_id: int) -> None:
    """Nothing finishes in time from here on. `TRIAL_CLOSED` follows in a moment, as ever."""
    if await trials.close_early(transaction, trial_id, service.now()):
        await service.timer.put(transaction, CLOSE, trial_id, service.now())


async def close(service: Service, trial_id: int) -> None:
    async with service.db.transaction() as transaction:
        trial = await trials.load(transaction, trial_id)
        if await deadlines.is_pending(transaction, CLOSE, trial_id):
            await deadlines.clear(transaction, CLOSE, trial_id)
            for hear in service.plugged(TRIAL_CLOSED):
                await hear(service, transaction, trial)
