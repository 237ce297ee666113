"""A short storm, and proof that its checks can fail. `benchmarks.faults` runs a long one."""

import re
import sqlite3
from contextlib import closing
from copy import copy

import pytest
import pytest_asyncio

from bot.core.times import DAY, HOUR
from tests.wire import openapi
from tests.wire.audit import opened
from tests.wire.players import pings
from tests.wire.process import Bot
from tests.wire.scene import staged
from tests.wire.series import PODIUM, STAGE_POST, STAGE_RESULTS, STANDINGS, kind_of, posted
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


def repeat(discord, message):
    files = {f"files[{n}]": (name, 1) for n, name in enumerate(message.files)}
    attached = [{"id": 0, "description": message.alt_text}] * len(files)
    return discord.post(message.channel, message.json() | {"attachments": attached}, files)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def storm(tmp_path_factory):
    """One that is over, and whose season was then ended early, for the sake of a podium."""
    async with Discord() as discord, Bot(discord, tmp_path_factory.mktemp("storm")) as bot:
        storm, discord.front.calls = Storm(discord, bot, seed=1, people=2), []
        storm.first_posts = {}  # by kind, as they were before any edit
        discord.watchers.append(
            lambda m, _: storm.first_posts.setdefault(kind_of(m.custom_ids, m.files), copy(m))
        )
        await storm.blow(kills=3)
        asked = discord.command(storm.organiser, storm.season, "gp end")
        [question] = await until(lambda: asked.replies)
        discord.press(storm.organiser, question, question.control("gp-order:"))
        await until(lambda: posted(storm.season, PODIUM))
        await storm.check()
        await bot.stop()
        yield storm


def test_nothing_is_lost_in_a_short_storm(storm):
    assert not storm.wrong, storm.bot.log
    counts = storm.audit.counts
    assert counts["moves stored, by button"] > 20
    assert counts["standings checked"] >= 3 and counts["podiums checked"]
    assert counts["heats scored in threads"] >= 2 and counts["season stages scored"]
    assert any("aimed" in kind for kind in storm.counts)
    assert storm.triallists.counts["trial moves stored"]
    assert storm.daily.counts["daily posts"]
    if openapi.PATH:
        assert not openapi.departures(storm.discord.front.calls)


@pytest.mark.asyncio(loop_scope="module")
async def test_what_a_series_or_the_day_repeats_loses_or_gets_wrong_is_found(storm):
    discord, field, audit = storm.discord, storm.field.channel, storm.audit.series

    async def finds(*faults):
        """Each of these, and none of them until now."""
        async with opened(storm.bot.database) as sql:
            checks = audit.channels, audit.history, storm.daily.channels, storm.daily.history
            now = "\n".join([fault for check in checks for fault in await check(sql)])
        for fault in faults:
            assert re.search(fault, now) and not re.search(fault, found[-1]), now
        found.append(now)

    def spoil(change):
        with closing(sqlite3.connect(storm.bot.database)) as database, database:
            database.execute(change)

    found, (thread, *_) = [""], discord.threads(field)
    [overview] = (m for m in field.messages.values() if f"<#{thread.id}>" in m.content)
    for kind in STANDINGS, STAGE_POST, STAGE_RESULTS, PODIUM:
        repeat(discord, storm.first_posts[kind])
        await finds(rf"has posted \d of \d: {kind}")
    second = repeat(discord, overview)
    repeat(discord, storm.daily.latest)
    discord.channel(field.server, field)
    discord.post(field, {"content": "🧵"}, {})
    await finds("2 round messages", "2 daily posts", r"thread \d+ has no heat", "stray line")

    discord.delete(second)
    overview.content = f"<#{thread.id}>"
    for notices in audit.notices.values():
        notices[:] = [it._replace(alt_text=it.alt_text.replace("#1", "#2")) for it in notices]
    await finds("round message that is out of date", "wrong podium")

    series = int(overview.control("gp-table:").split(":")[1])
    notices = audit.notices[series]
    notices[:] = [it._replace(content=it.content.replace("` **", "` **1", 1)) for it in notices]
    await finds(f"series {series} showed wrong standings after 1")

    discord.delete(overview)
    spoil(f"UPDATE lineups SET thread = NULL, heat = NULL WHERE series = {series} AND number = 1")
    for notices in audit.notices.values():
        notices.clear()
    discord.clock.jump(DAY + HOUR)
    await finds(
        *(rf"posted 0 of \d: {kind}" for kind in (STANDINGS, STAGE_POST, STAGE_RESULTS, PODIUM)),
        *("0 round messages", "heat with no thread", "has not made each of its heats once"),
        *("has not given each driver one heat", r"day \d+ has had no daily post"),
    )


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
        repeat(scene.discord, (await until(lambda: posted(series.channel, STANDINGS)))[0])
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
    assert re.search(r"series 1 posted .* standings.png 2 times", found)
    assert "ratings do not count each finished race once" in found
    assert "series 1 has not scored each of its races once" in found
    assert "race 1 lost an accepted move" in lost
    assert "race 1 does not hold what its board showed" in lost
