import asyncio
import time

from bot.core import deadlines
from bot.core.database import Database
from bot.core.deadlines import Job
from bot.core.timer import PACE, Timer

OVERDUE = Job("overdue")


async def test_a_backlog_is_served_newest_first_in_batches_with_a_rest_between(tmp_path):
    database = Database(tmp_path / "races.db")
    await database.open()
    timer, served, done = Timer(database, time.time), {}, asyncio.Event()
    backlog = range(PACE + 5)

    async def serve(subject):
        served[subject] = time.monotonic()
        await deadlines.clear(database, OVERDUE, subject)
        if len(served) == len(backlog):
            done.set()

    timer.handlers[OVERDUE] = serve
    for subject in backlog:
        await timer.put(database, OVERDUE, subject, due=subject + 1)
    began = time.monotonic()
    try:
        timer.start(timer.now())
        await asyncio.wait_for(done.wait(), 60)
    finally:
        await timer.close()
        await database.close()
    assert list(served) == list(reversed(backlog))
    assert all(served[subject] - began > 0.9 for subject in range(5))


async def test_a_sleep_that_spans_no_deadline_is_noticed_and_adds_nothing_to_an_age(tmp_path):
    database, clock = Database(tmp_path / "races.db"), [1000]
    await database.open()
    timer = Timer(database, lambda: clock[0])
    timer.tick = 10
    timer.start(1000)
    await asyncio.sleep(0.01)
    clock[0] = 1010
    assert (timer.now(), timer.running_since) == (1010, 1000)
    clock[0] = 5010
    assert (timer.now(), timer.running_since, timer.outages.excuse(900)) == (5010, 5010, 4900)
    timer.stop()  # the gateway notices, and takes it for a blip
    timer.start(1000)
    assert timer.running_since == 5010
    clock[0] = 1020
    assert (timer.now(), timer.running_since, timer.outages.excuse(900)) == (1020, 1020, 910)
    await timer.close()
    await database.close()


async def test_gaps_outlive_a_process_and_the_time_with_none_is_one(tmp_path):
    database, clock = Database(tmp_path / "races.db"), [1000]
    await database.open()

    async def process(at):
        clock[0] = at
        timer = Timer(database, lambda: clock[0])
        await timer.load_outages()
        timer.start(at)
        await timer.save_outages()
        seen = timer.outages.excuse(900), timer.running_since
        await timer.close()
        return seen

    try:
        assert await process(at=1000) == (900, 1000)
        assert await process(at=6000) == (5900, 6000)
        assert await process(at=6010) == (5900, 6010)
        assert await process(at=2000) == (900, 2000)  # a gap still to come must stop no clock
    finally:
        await database.close()
