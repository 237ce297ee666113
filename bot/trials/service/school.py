"""The driving school. A lesson is a trial that was never open, so all its runs are practice."""

from bot.core.refusal import Person
from bot.core.service import Service
from bot.trials.model.lessons import LESSONS
from bot.trials.model.trial import LESSON, Run, Trial
from bot.trials.service.runs import practise
from bot.trials.service.trials import course_on
from bot.trials.store import runs, trials


async def take_lesson(service: Service, server: int, person: Person, number: int) -> Run:
    course = await course_on(service, LESSONS[number].track, LESSONS[number].rules)
    async with service.db.transaction() as transaction:
        if (trial := await trials.numbered(transaction, server, LESSON, number)) is None:
            trial = await trials.add(
                transaction, Trial(server, LESSON, course, closes=0, number=number, final=True)
            )
    return await practise(service, trial.id, person)


async def lesson_due(service: Service, user: int) -> int:
    """The lesson that someone left part of the way through, or else the first."""
    run = await runs.practice(service.db, user)
    if run and run.trial.purpose == LESSON and not run.race.over:
        return run.trial.number or 1
    return 1
