"""What a run that is over says to its driver, and where it leads."""

import asyncio
from collections.abc import Sequence

from bot.chat.controls import Control
from bot.chat.text import driver, when
from bot.core.service import Service
from bot.drivers.analysis import lost_to_crashes
from bot.game.medals import Medal
from bot.trials.chat import buttons, words
from bot.trials.model.daily import Streak
from bot.trials.model.lessons import LESSONS, is_passed
from bot.trials.model.trial import DAILY, LESSON, Run
from bot.trials.service import daily, school
from bot.trials.store import reminders, table
from words import Text, joined, say, weekday_of

_CHEERS = {
    Medal.DIAMOND: say("Diamond!"),
    Medal.GOLD: say("Gold!"),
    Medal.SILVER: say("Silver!"),
    Medal.BRONZE: say("Bronze!"),
}


async def lines_of(
    service: Service, run: Run, place: int | None, ghosts: Sequence[Run]
) -> list[Text | None]:
    trial = run.trial
    said: list[Text | None] = ["## " + _verdict(run), words.heading(trial)]
    if run.finished:
        said.append(await _crashes(service, run))
    if run.is_practice and run.finished:
        said += ("👻 " + _against(run, ghost) for ghost in ghosts)
    if place:
        said += await _standing(service, run, place)
    is_open, ends = trial.is_open(service.now()), when(trial.closes)
    if trial.purpose == DAILY and not run.is_practice:
        if (streak := await daily.streak_of(service, trial.server, run.user or 0)).days:
            said.append(words.streak_line(streak))
            said.append("-# " + _forgiveness(streak))
        if is_open:
            said.append("-# " + say("The next track comes {when}.", when=ends))
    elif place and is_open:
        said.append("-# " + say("The results come {when}.", when=ends))
    return [*said, words.medal_targets(trial.course.par)]


async def rows_of(service: Service, run: Run) -> list[list[Control]]:
    trial, user = run.trial, run.user or 0
    if trial.purpose == LESSON:
        return [[await _after_lesson(service, run)] if is_passed(run) else []]
    row: list[Control] = [buttons.analyse(run.id), buttons.table(trial.id)]
    if run.is_practice:
        return [row]
    if run.counts and not run.shared:
        row.insert(0, buttons.share(run.id))
    row.append(buttons.practise(trial.id))
    if trial.purpose != DAILY:
        return [row]
    is_reminded = await reminders.is_on(service.db, trial.server, user)
    remind = buttons.stop_reminding(trial.server) if is_reminded else buttons.remind()
    onward = [] if trial.is_open(service.now()) else [buttons.todays_track()]
    return [row, [*onward, buttons.past_days(), remind]]


async def _after_lesson(service: Service, run: Run) -> Control:
    if (following := (run.trial.number or 0) + 1) in LESSONS:
        return buttons.next_lesson(following)
    trial_id = await school.bound_for(service, run.trial.server, run.user or 0)
    return buttons.drive(trial_id) if trial_id else buttons.todays_track()


def _verdict(run: Run) -> Text:
    if not run.finished:
        return f"{words.FLAG} " + say("Out of moves")
    result = words.moves_against(run.car.round, run.trial.course.par)
    if run.is_practice:
        return "👻 " + say("Practice: {result}", result=result)
    cheer = _CHEERS[run.medal] if run.medal else say("Finished!")
    return joined(" ", (words.symbol_of(run.medal), cheer, result))


def _forgiveness(streak: Streak) -> Text:
    if streak.forgives_from is None:
        return say("A streak ends when you miss two days in seven.")
    again = weekday_of(streak.forgives_from)
    return say("Your missed day was forgiven. Do not miss another before {date}.", date=again)


async def _crashes(service: Service, run: Run) -> Text | None:
    if not any(event.crash for event in run.events):
        return None
    solution = await service.solutions.get(run.race.track, run.race.rules)
    lost = await asyncio.to_thread(lost_to_crashes, run.race, run.events, 0, solution)
    line = say("Crashing cost you {n} move.", "Crashing cost you {n} moves.", n=lost)
    return "💥 " + line if lost > 0 else None


async def _standing(service: Service, run: Run, place: int) -> list[Text]:
    field = await table.size(service.db, run.trial.id)
    if run.trial.final:
        line = say("You came **#{place}** of {drivers}.", place=place, drivers=field)
    elif field == 1:
        line = say("You are the first to finish.")
    else:
        line = say("You are **#{place}** of {drivers} so far.", place=place, drivers=field)
    own = float(run.car.overshoot)
    if all(other == own for other in await table.level_with(service.db, run)):
        return [line]
    past = say("Squares past the line: **{distance}**.", distance=words.distance(own))
    return [line, joined(" ", (past, words.LEVEL_KEY))]


def _against(run: Run, ghost: Run) -> Text:
    """How a finished practice run did against one that it chased."""
    lead, name = ghost.car.round - run.car.round, driver(ghost.name)
    if ghost.user == run.user:
        if run.score < ghost.score:
            return say("That is your best run here!")
        return say("Your best here is {n} move.", "Your best here is {n} moves.", n=ghost.car.round)
    if lead > 0:
        return say(
            "You beat {name} by {n} move!", "You beat {name} by {n} moves!", name=name, n=lead
        )
    if lead < 0:
        return say(
            "{name} was {n} move faster.", "{name} was {n} moves faster.", name=name, n=-lead
        )
    if run.score < ghost.score:
        return say("You beat {name} by going further past the line!", name=name)
    if run.score > ghost.score:
        return say("{name} took as many moves, but went further past the line.", name=name)
    return say("You tied with {name}.", name=name)
