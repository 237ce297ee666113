from itertools import count

import pytest

from bot.trials.model.trial import Course
from tests.support.paddock import PAR
from tracks.text import read_track


@pytest.fixture
def short_dailies(monkeypatch):
    """Each day's track is a new layout of Dash, as real ones would be most of a test's time."""
    made = count(1)

    async def course(service, day):
        rows = ["#" * 9, *["#S.....F#"] * 3, *["#" * 9] * next(made)]
        return Course(read_track("\n".join(rows), "Dash"), PAR, (1, 1))

    monkeypatch.setattr("bot.trials.service.daily.fresh_course", course)
