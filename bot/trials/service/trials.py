"""Setting a trial, and closing it."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date

from bot.core import deadlines
from bot.core.database import Sql, Transaction
from bot.core.service import Seam, Service
from bot.drivers.daily import daily_track
from bot.game.rules import Rules
from bot.trials.model.closing import time_owed
from bot.trials.model.trial import (
    CHALLENGE,
    CHALLENGE_POST,
    CLOSE,
    RESULTS,
    RULES,
    Course,
    Trial,
)
from bot.trials.store import runs, table, trials
from bot.trials.store.trials import load as load
from tracks.track import Track

# Each runs in the transaction that stores the change, for a trial of any purpose.
_Hears = Callable[[Service, Transaction, Trial], Awaitable[None]]
TRIAL_EXTENDED = Seam[_Hears]()  # after an outage; the trial has its new close
TRIAL_CLOSED = Seam[_Hears]()  # once, when its table is final
# Given the earliest close that would make up for an outage, answers with that or a later one.
ROUND_CLOSE_UP = Seam[Callable[[Sql, Trial, int], Awaitable[int]]]()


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
    """Store a trial that is open from now, and give it its id."""
    now = service.now()
    trial = await trials.add(transaction, replace(trial, opened=now, length=trial.closes - now))
    await service.timer.put(transaction, CLOSE, trial.id, trial.closes)
    return trial


async def extend(service: Service, transaction: Transaction, trial_id: int, closes: int) -> None:
    """Put off the close of a trial that is not final."""
    if await trials.put_off(transaction, trial_id, closes, service.now()):
        await service.timer.put(transaction, CLOSE, trial_id, closes)


async def close_now(service: Service, transaction: Transaction, trial_id: int) -> None:
    """Make it final, with no grace. `TRIAL_CLOSED` follows in a moment."""
    if await trials.make_final(transaction, trial_id, service.now()):
        await service.timer.put(transaction, CLOSE, trial_id, service.now())


async def close(service: Service, trial_id: int) -> None:
    """Give back time that was lost, or wait for runs that are under way, or make it final."""
    async with service.db.transaction() as transaction:
        trial, now = await trials.load(transaction, trial_id), service.now()
        if not await deadlines.is_pending(transaction, CLOSE, trial_id):
            return
        last_chance = trial.last_chance(service.outages)
        if trial.is_open(now):  # it was extended while this waited for the database
            await service.timer.put(transaction, CLOSE, trial_id, trial.closes)
        elif owed := time_owed(trial, service.outages):
            await _give_back(service, transaction, trial, now + owed)
        elif (
            not trial.final
            and now < last_chance
            and await runs.any_under_way(transaction, trial_id)
        ):
            await service.timer.put(transaction, CLOSE, trial_id, last_chance)
        else:
            await _finish(service, transaction, trial)


async def _give_back(service: Service, transaction: Transaction, trial: Trial, closes: int) -> None:
    for round_up in service.plugged(ROUND_CLOSE_UP):
        closes = await round_up(transaction, trial, closes)
    await extend(service, transaction, trial.id, closes)
    await owe_post(service, transaction, trial)
    for hear in service.plugged(TRIAL_EXTENDED):
        await hear(service, transaction, replace(trial, closes=closes))


async def _finish(service: Service, transaction: Transaction, trial: Trial) -> None:
    await trials.make_final(transaction, trial.id, service.now())
    await deadlines.clear(transaction, CLOSE, trial.id)
    await owe_post(service, transaction, trial)
    if trial.purpose == CHALLENGE and await table.size(transaction, trial.id):
        await service.timer.put(transaction, RESULTS, trial.id, service.now())
    for hear in service.plugged(TRIAL_CLOSED):
        await hear(service, transaction, replace(trial, final=True))


async def owe_post(service: Service, transaction: Transaction, trial: Trial) -> None:
    """Call this when a trial has changed. A challenge's post is brought up to date."""
    if trial.purpose == CHALLENGE:
        await service.timer.put(transaction, CHALLENGE_POST, trial.id, service.now())
