"""Starting a run, driving it, and striking it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.core.database import Sql, Transaction
from bot.core.people import names
from bot.core.refusal import Gone, Person, Refusal
from bot.core.service import Seam, Service
from bot.driving.service import check_may_see_lines, check_pick, ruling_of
from bot.game import play
from bot.servers.service import check_not_barred
from bot.trials.model.reasons import No
from bot.trials.model.trial import CLOSE, Run, Trial, Worth
from bot.trials.service import moves
from bot.trials.store import runs, trials
from bot.trials.store.runs import lately_finished as lately_finished
from bot.trials.store.runs import load as load
from bot.trials.store.runs import strike_driver as strike_driver

# Each runs in the transaction that stores the change, in any trial, but not for practice.
_Hears = Callable[[Service, Transaction, Run], Awaitable[None]]
RUN_STARTED = Seam[_Hears]()  # may raise a `Refusal`, and then there is no run
RUN_FINISHED = Seam[_Hears]()  # before the table is final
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
        for hear in service.plugged(RUN_STARTED):
            await hear(service, transaction, run)
        return run


async def practise(service: Service, trial_id: int, person: Person, *, afresh: bool = False) -> Run:
    """Carry on with someone's practice in a trial or, with none under way, start it."""
    trial = await trials.load(service.db, trial_id)
    await check_not_barred(service.db, trial.server, person.id)
    await _check_may_practise(service, trial, person.id)
    async with service.db.transaction() as transaction:
        run = await runs.practice(transaction, person.id)
        under_way = run is not None and run.trial.id == trial_id and not run.race.over
        if run and under_way and not (afresh and run.events):
            return run
        await names.note(transaction, trial.server, person)
        return await runs.add(transaction, _lined_up(trial, person, Worth.PRACTICE))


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
        check_pick(ruling, sure=sure or run.is_practice)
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
        for hear in service.plugged(RUN_STRUCK):
            await hear(service, transaction, run)
        return run


async def _check_may_practise(service: Service, trial: Trial, user: int) -> None:
    await check_may_see_lines(service, trial.server, user, trial.course.track)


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
            await _check_may_practise(service, run.trial, person.id)
        run = await change(run)
        async with service.db.transaction() as transaction:
            if run.finished and not run.is_practice:
                # Asked in this transaction, so that no result arrives after the close has run.
                trial = await trials.load(transaction, run.trial.id)
                run = replace(run, trial=trial, in_time=not trial.final)
                if trial.is_in_grace(service.now()):  # the close may have waited for this alone
                    await service.timer.put(transaction, CLOSE, trial.id, service.now())
            await runs.save(transaction, run)
            if run.counts:
                for hear in service.plugged(RUN_FINISHED):
                    await hear(service, transaction, run)
        return run
