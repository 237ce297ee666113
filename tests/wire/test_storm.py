"""A short storm, and proof that its checks can fail. `benchmarks.faults` runs a long one."""

import re
import sqlite3
from contextlib import closing

from tests.wire import openapi
from tests.wire.audit import opened
from tests.wire.players import pings
from tests.wire.process import Bot
from tests.wire.scene import staged
from tests.wire.standin import Discord, until
from tests.wire.storm import Storm

FAULTY = """
from bot.races.service import moves
from bot.core.database import StorageError, has_written

async def move(service, heat, by, sight, *rest, move=moves.move, **more):
    moved = await move(service, heat, by, sight, *rest, **more)
    if (heat, sight.round) == (2, 1):
        has_written.set(False)
        raise StorageError("planted")
    return moved

async def keep(message):
    pass

import discord
moves.move, discord.PartialMessage.delete = move, keep
"""


async def test_nothing_is_lost_in_a_short_storm(tmp_path):
    async with Discord() as discord, Bot(discord, tmp_path) as bot:
        storm, discord.front.calls = Storm(discord, bot, seed=1), []
        await storm.blow(kills=2)
    assert not storm.wrong, bot.log
    assert storm.audit.counts["moves stored, by button"] > 20
    assert storm.audit.counts["standings checked"]
    assert storm.triallists.counts["trial moves stored"]
    if openapi.PATH:
        assert not openapi.departures(discord.front.calls)


async def test_planted_faults_are_found(tmp_path):
    async with staged(tmp_path, plant=FAULTY) as scene:
        series, single = await scene.race("gp new"), await scene.race()
        with closing(sqlite3.connect(scene.bot.database)) as database:
            database.execute("VACUUM INTO ?", [str(tmp_path / "earlier.db")])

        await scene.said(single.move(scene.driver(single)).press)
        await scene.ask(single, "race board")
        await scene.skip_until(lambda: len(pings(single.channel)) == 1)
        await scene.said(single.move(scene.driver(single)).press)
        await scene.finish(series)
        said = series.channel.messages.values()
        standings = await until(lambda: [m for m in said if "Grand Prix: After" in m.content])
        scene.discord.post(series.channel, standings[0].json() | {"attachments": []}, {})
        with closing(sqlite3.connect(scene.bot.database, timeout=30)) as database, database:
            database.execute("UPDATE ratings SET races = races + 1")
            spoil = "UPDATE lineups SET state = json_set(state, '$.places', json('[1, 1]'))"
            database.execute(spoil)
            database.execute("UPDATE heats SET race = json_set(race, '$.round', 9) WHERE id = 2")

        async with opened(scene.bot.database) as now, opened(tmp_path / "earlier.db") as earlier:
            found = "\n".join(await scene.audit.channels(now) + await scene.audit.history(now))
            lost = "\n".join(await scene.audit.history(earlier))
    assert "race 2 holds a move in round 1 that was not made" in found
    assert "race 2 has 2 boards" in found
    assert re.search(r"race 2 has \d pings for", found)
    assert "race 2 referees afresh to another state" in found
    assert "of series 1 standings.png was posted 2 times" in found
    assert "ratings do not count each finished race once" in found
    assert "series 1 has not scored each of its races once" in found
    assert "race 1 lost an accepted move" in lost
    assert "race 1 does not hold what its board showed" in lost
