import asyncio
import logging
import random

import pytest
import simcord

from bot.catalogue.model import Recipe
from bot.catalogue.service.work import generate_track
from bot.core.workers import Workers
from bot.drivers.solver import solve
from bot.game.rules import Rules
from bot.scenes import track_scene
from tests.support.world import World


async def start(workers):
    """A cold worker makes a press so slow that real timers ring in the middle of a test."""
    proof = await workers.slow.run(generate_track, Recipe(0))
    await workers.quick.run(solve, proof.track, Rules())
    await workers.draw(track_scene(proof.track))


@pytest.fixture(scope="session")
def workers():
    """Real worker processes, shared because starting them is most of a short test's time."""
    shared = Workers()
    asyncio.run(start(shared))
    yield shared
    shared.close()


@pytest.fixture
async def world(tmp_path, workers, caplog, request):
    """The real bot on a real file, in a simulated Discord. Any logged error fails the test."""
    random.seed(request.node.name)  # seats, starts and calendars go by lot
    world = World(tmp_path / "races.db", workers)
    # Shorter than the bot's shortest wait, or simcord would sit through that in real time.
    env = simcord.Env(world.new_bot(), settle_timeout=12)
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
