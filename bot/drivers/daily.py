"""The track of the day."""

from datetime import date
from itertools import chain

from bot.drivers.proving import Proof, best_race
from bot.game.rules import MAX_CARS
from tracks.library import FIRST, library

DAILY_PARS = range(14, 23)  # about two minutes of driving


def daily_track(seed: int | str, day: date) -> Proof:
    """A proven track of `DAILY_PARS`, always the same for a seed and a day."""
    # Imported late, so that only the process that makes tracks pays for OpenCV.
    from tracks.generate.daily import candidates

    roomy = (track for track in candidates(seed, day.weekday()) if len(track.starts) >= MAX_CARS)
    return best_race(chain(roomy, [library()[FIRST]]), DAILY_PARS)
