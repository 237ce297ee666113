import logging
import random
import secrets
from itertools import count

import pytest

from bot.core.workers import Workers
from bot.trials.model.trial import Course
from tests.support.dailies import remembered_daily
from tests.support.paddock import PAR
from tests.support.simulation import Simulation
from tests.support.world import World
from tracks.text import read_track


@pytest.fixture(scope="session")
def workers():
    """Real worker processes, shared because starting them is most of a short test's time."""
    shared = Workers()
    yield shared
    shared.close()


@pytest.fixture
async def world(tmp_path, workers, caplog, request, monkeypatch):
    """The real bot on a real file, in a simulated Discord. Any logged error fails the test."""
    random.seed(request.node.name)  # seats, starts and calendars go by lot
    dice = random.Random(0)  # and so do a trial's fresh tracks, which every test shares
    monkeypatch.setattr("bot.trials.service.trials.daily_track", remembered_daily)
    monkeypatch.setattr(secrets, "token_hex", lambda length=32: dice.randbytes(length).hex())
    monkeypatch.setattr(secrets, "randbelow", dice.randrange)
    world = World(tmp_path / "races.db", workers)
    env = Simulation(world.new_bot())
    try:
        await env.start()
        await world.enter(env)
        yield world
    finally:
        await env.shutdown()
        await world.bot.close()
    env.raise_errors()
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, [caplog.handler.format(record) for record in errors]


@pytest.fixture
def short_dailies(monkeypatch):
    """Each day's track is a new layout of Dash, as real ones would be most of a test's time."""
    made = count(1)

    async def course(service, day):
        rows = ["#" * 9, *["#S.....F#"] * 3, *["#" * 9] * next(made)]
        return Course(read_track("\n".join(rows), "Dash"), PAR, (1, 1))

    monkeypatch.setattr("bot.trials.service.daily.fresh_course", course)
