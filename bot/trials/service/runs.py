"""Starting a run, driving it, and what its driver may see."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.core.database import Sql, Transaction
from bot.core.people import names
from bot.core.refusal import Gone, Person, Refusal
from bot.core.service import Seam, Service
from bot.driving.service import check_pick, ruling_of
from bot.game import play
from bot.game.rules import MAX_CARS
from bot.servers.service import check_not_barred
from bot.trials.model.reasons import No
from bot.trials.model.trial import Run, Trial, Worth
from bot.trials.service import moves
from bot.trials.store import runs, table, trials

# Each runs in the transaction that stores the change, in any trial, but not for practice.
_Hears = Callable[[Service, Transaction, Run], Awaitable[None]]
RUN_STARTED = Seam[_Hears]()  # may raise a `Refusal`, and then there is no run
RUN_FINISHED = Seam[_Hears]()  # before the close
RUN_STRUCK = Seam[_Hears]()
# Whether a trial whose time is past may yet be extended, to make up for an outage.
MAY_REOPEN = Seam[Callable[[Sql, int], Awaitable[bool]]]()
# When a person last erased their data, if ever.
LAST_ERASED = Seam[Callable[[Sql, int], Awaitable[int | None]]]()


async def enter(service: Service, trial_id: int, person: Person) -> Run:
    """Someone's first run, which starts now if they have none."""
    async with service.db.transaction() as transaction:
        trial = await trials.load(transaction, trial_id)
        await check_not_barred(transaction, trial.server, person.id)
        if run := await runs.first(transaction, trial, person.id):
            return run
        if not trial.is_open(service.now()):
            raise Refusal(No.CLOSED)
        is_second = await _erased_first_try(service, transaction, trial_id, person.id)
        worth = Worth.SECOND_TRY if is_second else Worth.COUNTED
        await names.note(transaction, trial.server, person)
        run = await runs.add(transaction, _lined_up(trial, person, worth))
        for hear in service.plugged(RUN_STARTED):
            await hear(service, transaction, run)
        return run


async def practise(service: Service, trial_id: int, person: Person, *, afresh: bool = False) -> Run:
    """Carry on with someone's practice in a trial or, with none under way, start it."""
    async with service.db.transaction() as transaction:
        trial = await trials.load(transaction, trial_id)
        await check_not_barred(transaction, trial.server, person.id)
        await check_may_see(service, transaction, trial, person.id)
        if await runs.is_running_on(transaction, person.id, trial.course.track.digest):
            raise Refusal(No.FINISH_FIRST)  # in another trial on this track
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


async def is_final(service: Service, sql: Sql, trial_id: int, closes: int) -> bool:
    """Whether a trial has closed for good."""
    if service.now() < closes:
        return False
    return not any([await ask(sql, trial_id) for ask in service.plugged(MAY_REOPEN)])


async def may_see(service: Service, sql: Sql, trial: Trial, user: int) -> bool:
    """Whether someone may have a trial's lines, results and practice: not until they are done."""
    if await is_final(service, sql, trial.id, trial.closes):
        return True
    run = await runs.first(sql, trial, user)
    return run is not None and run.race.over


async def check_may_see(service: Service, sql: Sql, trial: Trial, user: int) -> None:
    if not await may_see(service, sql, trial, user):
        if trial.is_open(service.now()):
            raise Refusal(No.FINISH_FIRST)
        raise Refusal(No.NOT_FINAL)


async def leaders(sql: Sql, trial: Trial, limit: int = MAX_CARS) -> list[tuple[int, Run]]:
    """The best runs with their places. Show them only to someone who `may_see`."""
    best = await table.placings(sql, trial.id, 0, limit)
    return [(it.place, await runs.load(sql, it.run, trial)) for it in best]


async def _erased_first_try(service: Service, sql: Sql, trial_id: int, user: int) -> bool:
    """The trial does not know whose run was erased, only when."""
    if (since := await trials.first_erasure(sql, trial_id)) is None:
        return False
    return any([(await ask(sql, user) or 0) >= since for ask in service.plugged(LAST_ERASED)])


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
        run = await change(run)
        async with service.db.transaction() as transaction:
            if run.finished and not run.is_practice:
                # Asked in this transaction, so that no result arrives after the close has run.
                closes = await trials.closes(transaction, run.trial.id)
                run = replace(run, in_time=service.now() < closes)
            await runs.save(transaction, run)
            if run.counts:
                for hear in service.plugged(RUN_FINISHED):
                    await hear(service, transaction, run)
        return run
