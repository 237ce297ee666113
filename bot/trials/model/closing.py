"""How much time an outage has taken from a trial."""

from bot.core.outages import Outages
from bot.core.times import HOUR, MINUTE
from bot.trials.model.trial import DAILY, Trial

RESTART = 10 * MINUTE  # an hour that lost no more than this kept nobody from driving,
NEAR_THE_CLOSE = 15 * MINUTE  # unless it was their last chance


def time_owed(trial: Trial, outages: Outages) -> int:
    """The seconds for which a trial that has reached its close must stay open.

    It gets back no more in all than its own length, so a bot that is off every night closes it in
    the end. A daily gets nothing, because the next one has begun.
    """
    if trial.final or trial.purpose == DAILY or not _was_disturbed(trial, outages):
        return 0
    driveable = trial.closes - trial.opened - outages.lost(trial.opened, trial.closes)
    return max(0, trial.length - max(driveable, trial.given_back))


def _was_disturbed(trial: Trial, outages: Outages) -> bool:
    if outages.lost(trial.closes - NEAR_THE_CLOSE, trial.closes):
        return True
    hours = range(trial.opened, trial.closes, HOUR)
    return any(outages.lost(hour, min(hour + HOUR, trial.closes)) > RESTART for hour in hours)
