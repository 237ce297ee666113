"""The driving school. A lesson is a trial that was never open, so all its runs are practice."""

from bot.core.database import Sql
from bot.core.refusal import Person
from bot.core.service import Service
from bot.trials.model.lessons import LESSONS
from bot.trials.model.trial import LESSON, Run, Trial
from bot.trials.service.runs import practise
from bot.trials.service.trials import course_on
from bot.trials.store import pupils, runs, trials


async def is_offered(sql: Sql, user: int) -> bool:
    """Until someone has passed it, or set out on a counted run."""
    if await runs.has_set_out(sql, user):
        return False
    return (await pupils.load(sql, user)).passed < len(LESSONS)


async def take_lesson(service: Service, server: int, person: Person, number: int) -> Run:
    course = await course_on(service, LESSONS[number].track, LESSONS[number].rules)
    async with service.db.transaction() as transaction:
        if (trial := await trials.numbered(transaction, server, LESSON, number)) is None:
            trial = Trial(server, LESSON, course, closes=0, number=number, final=True)
            trial = await trials.add(transaction, trial)
    return await practise(service, trial.id, person)


async def lesson_due(sql: Sql, user: int) -> int:
    """The one that someone is part of the way through, or their next. After the last, the first."""
    run = await runs.practice(sql, user)
    if run and run.trial.purpose == LESSON and not run.race.over:
        return run.trial.number or 1
    return (await pupils.load(sql, user)).passed % len(LESSONS) + 1


async def bound_for(service: Service, server: int, user: int) -> int | None:
    """The trial that someone was about to drive, if it is in this server and still open."""
    trial_id = (await pupils.load(service.db, user)).bound_for
    is_open = trial_id and await trials.is_open_in(service.db, server, trial_id, service.now())
    return trial_id if is_open else None
