"""What a pick does to a run, with all that follows by itself, and taking it back."""

from dataclasses import replace

from bot.core.refusal import Refusal
from bot.core.solutions import Solutions
from bot.drivers.solver import Solution
from bot.game.play import forced_pick, play, rewind
from bot.game.race import Hand, Pick, Status
from bot.trials.model.lessons import has_stopped_well
from bot.trials.model.reasons import No
from bot.trials.model.trial import Run
from tracks.geometry import STILL


async def after_pick(run: Run, pick: Pick, solutions: Solutions) -> Run:
    """The run when it next has a choice to make, or is over."""
    following: Pick | None = pick
    hand = Hand.DRIVER
    while following:
        race, events = play(run.race, 0, following, hand)
        run = replace(run, race=race, events=(*run.events, *events))
        if run.events[-1].crash:
            run = _within_reach(run, await solutions.get(race.track, race.rules))
        following, hand = None if race.over else forced_pick(run.race, 0), Hand.FORCED
    if has_stopped_well(run):
        parked = replace(run.car, status=Status.FINISHED, round=run.events[-1].round)
        run = replace(run, race=replace(run.race, cars=(parked,), over=True))
    return run


def last_pick(run: Run) -> int | None:
    """The number of the event that the driver last chose."""
    chosen = (n for n, e in enumerate(run.events) if e.pick and e.hand is Hand.DRIVER)
    return max(chosen, default=None)


def undone(run: Run) -> Run:
    if not run.is_practice or (number := last_pick(run)) is None:
        raise Refusal(No.NOTHING_TO_UNDO)
    return replace(run, race=rewind(run.race, run.events[number:]), events=run.events[:number])


def _within_reach(run: Run, solution: Solution) -> Run:
    """Tow a crashed car back along its line to where it can finish from a standstill.

    That is nearly always where it is. But a car can fly into a place that has no run-up.
    """
    crash = run.events[-1]
    stops = (
        replace(crash.after, position=e.before.position, progress=e.before.progress, velocity=STILL)
        for e in reversed(run.events)
    )
    car = next(stop for stop in stops if solution.moves_to_go(stop) is not None)
    events = (*run.events[:-1], replace(crash, after=car))
    return replace(run, race=run.race.with_car(0, car), events=events)
