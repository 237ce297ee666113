import re
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.core.times import DAY, HOUR, MINUTE
from tests.wire.front import Fault
from tests.wire.players import sight
from tests.wire.scene import staged
from tests.wire.standin import until


def deadline(board):
    return int(re.search(r"<t:(\d+)", board.content)[1])


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in reads /proc")
async def test_the_running_bot_lets_its_worker_go_and_notices_an_outage_and_a_sleep(tmp_path):
    async with staged(tmp_path) as scene:
        bot, discord, table = scene.bot, scene.discord, await scene.race()
        assert len(bot.family()) == 1
        asked = await scene.ask(table, "track generate")
        await until(lambda: asked.replies and asked.replies[-1].alt_text, "a worker's track")
        working = len(bot.family())
        await discord.skip(7 * MINUTE)
        await until(lambda: len(bot.family()) < working, "the worker to go")
        assert "outage" not in bot.log

        scene.front.meddle = lambda call: Fault(503)  # while nobody does anything
        await scene.skip_until(lambda: not bot.online, step=10)
        scene.front.meddle = lambda call: None
        await scene.skip_until(lambda: bot.online, step=10)

        discord.clock.jump(HOUR)  # in which nothing was due
        await scene.skip_until(lambda: "counts as an outage" in bot.log)
        before = sight(table.board)
        discord.clock.jump(31 * DAY)
        await scene.skip_until(lambda: table.board and deadline(table.board) > discord.clock.now())
        assert sight(table.board) == before

        with closing(sqlite3.connect(bot.database, timeout=30, isolation_level=None)) as stored:
            stored.execute("INSERT INTO sends VALUES ('of long ago', '', 1, 0)")
            old = "SELECT 1 FROM sends WHERE at = 0"
            await scene.skip_until(lambda: not stored.execute(old).fetchall(), step=20)
