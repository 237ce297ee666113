import asyncio
import multiprocessing
import os
import signal

import pytest

from bot.core.refusal import No, Refusal
from bot.core.rush import RUSH
from bot.core.workers import LASTING, Workers
from bot.scenes import track_scene
from renderers.boards.board import draw
from renderers.posters.gallery import Exhibit, draw_gallery
from tests.wire.standin import until
from tracks.library import library


@pytest.fixture
def own():
    """Workers that nobody shares, and a way to list their processes."""
    others, workers = set(multiprocessing.active_children()), Workers()
    yield workers, lambda: list(set(multiprocessing.active_children()) - others)
    workers.close()


async def test_a_worker_that_died_while_idle_fails_no_job_but_one_that_kills_it_does(own):
    workers, processes = own
    for noticed in True, False:
        pid = await workers.slow.run(os.getpid)
        os.kill(pid, signal.SIGKILL)
        if noticed:
            await until(lambda: not processes())
        assert await workers.slow.run(os.getpid) != pid
    with pytest.raises(Refusal) as refused:
        await workers.slow.run(os._exit, 1)
    assert refused.value.reason is No.WORKER_DIED


async def test_only_a_worker_with_nothing_to_do_is_let_go(own):
    workers, processes = own
    job = asyncio.create_task(workers.slow.run(os.getpid))
    await asyncio.sleep(0)
    workers.dismiss(idle_for=0)
    pid = await job
    workers.dismiss(idle_for=600)
    assert await workers.slow.run(os.getpid) == pid
    workers.dismiss(idle_for=0)
    await until(lambda: not processes())
    assert await workers.slow.run(abs, -1) == 1


async def test_boards_get_a_process_only_in_a_rush_and_never_depend_on_it(own):
    workers, processes = own
    scene = track_scene(library()["oval"])
    picture = draw(scene)
    assert await workers.drawing(scene)("en") == picture and not processes()
    await asyncio.gather(*(workers.drawing(scene)("en") for _ in range(RUSH)))
    assert not processes()
    await asyncio.gather(*(workers.drawing(scene)("en") for _ in range(RUSH * LASTING)))
    [process] = processes()
    await until(lambda: workers.painter.ready)
    assert await workers.drawing(scene)("en") == picture
    assert await workers.painter.run(os.getpid) == process.pid
    page = "Tracks", "", [Exhibit(1, scene.track, 18)]
    assert await workers.painter.run(draw_gallery, *page) == draw_gallery(*page)
    process.kill()
    assert await workers.drawing(scene)("en") == picture
