"""Starting a run, driving it, and striking it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.core.database import Sql, Transaction
from bot.core.people import names
from bot.core.refusal import Gone, Person, Refusal
from bot.core.service import Seam, Service
from bot.driving.service import WouldCrash, check_may_see_lines, check_pick, ruling_of
from bot.game import play
from bot.game.referee import is_doomed
from bot.servers.service import check_not_barred
from bot.trials.model.lessons import is_passed
from bot.trials.model.reasons import No
from bot.trials.model.trial import CLOSE, DAILY, LESSON, Run, Trial, Worth
from bot.trials.service import bulletins, months, moves
from bot.trials.service.trials import owe_post
from bot.trials.store import pupils, reminders, runs, trials
from bot.trials.store.runs import lately_finished as lately_finished
from bot.trials.store.runs import load as load
from bot.trials.store.runs import strike_driver as strike_driver

# Each runs in the transaction that stores the change, in any trial, but not for practice.
_Hears = Callable[[Service, Transaction, Run], Awaitable[None]]
RUN_STARTED = Seam[_Hears]()  # may raise a `Refusal`, and then there is no run
RUN_STRUCK = Seam[_Hears]()


async def enter(service: Service, trial_id: int, person: Person) -> Run:
    """Someone's first run, which starts now if they have none."""
    async with service.db.transaction() as transaction:
        trial = await trials.load(transaction, trial_id)
        await check_not_barred(transaction, trial.server, person.id)
        if run := await runs.first(transaction, trial, person.id):
            return run
        if not trial.is_open(service.now()):
            raise Refusal(No.CLOSED)
        await names.note(transaction, trial.server, person)
        run = await runs.add(transaction, _lined_up(trial, person, Worth.COUNTED))
        if trial.purpose == DAILY:
            await bulletins.keep_awake(service, transaction, trial)
        for hear in service.plugged(RUN_STARTED):
            await hear(service, transaction, run)
        return run


async def practise(
    service: Service,
    trial_id: int,
    person: Person,
    *,
    afresh: bool = False,
    ghost: int | None = None,
) -> Run:
    """Carry on with someone's practice in a trial or, with none under way, start it.

    It starts again for a new `ghost`, and keeps the old one otherwise.
    """
    trial = await trials.load(service.db, trial_id)
    await check_not_barred(service.db, trial.server, person.id)
    await check_may_see_lines(service, trial.server, person.id, trial.course.track)
    async with service.db.transaction() as transaction:
        last = await runs.practice(transaction, person.id)
        if last and last.trial.id == trial_id and ghost is None:
            if not last.race.over and not (afresh and last.events):
                return last
            ghost = last.ghost
        if last:
            await _keep_if_best(transaction, last)
        await names.note(transaction, trial.server, person)
        run = replace(_lined_up(trial, person, Worth.PRACTICE), ghost=ghost)
        return await runs.add(transaction, run)


async def own_run(sql: Sql, run_id: int, person: Person) -> Run:
    run = await runs.load(sql, run_id)
    if run.user != person.id:
        raise Gone(No.RUN_GONE)
    return run


async def move(
    service: Service, run_id: int, person: Person, played: int, button: int, *, sure: bool = False
) -> Run:
    """`played` is how many events the driver had seen, so a press counts once."""

    async def drive(run: Run) -> Run:
        if run.race.over:
            raise Refusal(No.MOVED_ON)
        ruling = ruling_of(run.race, 0, button)
        needs_asking = not (sure or run.is_practice)
        check_pick(ruling, sure=not needs_asking)
        if needs_asking and ruling.after and is_doomed(run.race, ruling.after):
            raise WouldCrash(No.CRASH_FOLLOWS)
        return await moves.after_pick(run, ruling.pick, service.solutions)

    return await _change(service, run_id, person, played, drive)


async def undo(service: Service, run_id: int, person: Person, played: int) -> Run:
    async def take_back(run: Run) -> Run:
        return moves.undone(run)

    return await _change(service, run_id, person, played, take_back)


async def strike(service: Service, server: int, run_id: int) -> Run:
    """The run is then in no table, streak or profile, and its driver gets no other."""
    async with service.locks["run", run_id], service.db.transaction() as transaction:
        if not await runs.strike(transaction, run_id):
            raise Refusal(No.ALREADY_STRUCK)
        run = await runs.load(transaction, run_id)
        if run.trial.server != server:
            raise Gone(No.RUN_GONE)
        await owe_post(service, transaction, run.trial)
        if run.trial.purpose == DAILY:
            await months.amend(service, transaction, run.trial)
        for hear in service.plugged(RUN_STRUCK):
            await hear(service, transaction, run)
        return run


async def _keep_if_best(sql: Sql, run: Run) -> None:
    """Call this before a run is undone or replaced. Until then it is held against the old best."""
    if run.is_practice and run.finished and run.trial.purpose != LESSON:
        await runs.keep_if_best(sql, run)


def _lined_up(trial: Trial, person: Person, worth: Worth) -> Run:
    track, _, start, rules = trial.course
    return Run(0, trial, person.id, person.name, worth, play.start(track, rules, [start]))


async def _change(
    service: Service,
    run_id: int,
    person: Person,
    played: int,
    change: Callable[[Run], Awaitable[Run]],
) -> Run:
    """The one way to change a run's car and events."""
    async with service.locks["run", run_id]:
        run = await own_run(service.db, run_id, person)
        await check_not_barred(service.db, run.trial.server, person.id)
        if played != run.race.played:
            raise Refusal(No.MOVED_ON)
        if run.is_practice:
            await check_may_see_lines(service, run.trial.server, person.id, run.race.track)
        before, run = run, await change(run)
        async with service.db.transaction() as transaction:
            await _keep_if_best(transaction, before)
            if run.finished and not run.is_practice:
                # Asked in this transaction, so that no result arrives after the close has run.
                trial = await trials.load(transaction, run.trial.id)
                run = replace(run, trial=trial, in_time=not trial.final)
                if run.in_time and service.now() >= trial.closes:
                    # The close may have waited for this run alone.
                    await service.timer.put(transaction, CLOSE, trial.id, service.now())
            await runs.save(transaction, run)
            if run.trial.purpose == DAILY and run.race.over and not run.is_practice:
                await reminders.set_ignored(transaction, run.trial.server, person.id, 0)
            if run.counts:
                await owe_post(service, transaction, run.trial)
            elif run.trial.purpose == LESSON and is_passed(run):
                await pupils.note_passed(transaction, person.id, run.trial.number or 1)
        return run
