"""`racetrack run` as its host meets it."""

import asyncio
import re
import signal
import sys

from tests.wire.api import CALLBACK, MESSAGES
from tests.wire.front import RESET, Fault
from tests.wire.model import BOT
from tests.wire.process import Bot
from tests.wire.scene import Scene, staged
from tests.wire.standin import Discord, until


async def test_a_rejected_token_is_explained_and_not_tried_again(tmp_path):
    async with Discord() as discord:
        status, output = await Bot(discord, tmp_path).run("run", DISCORD_TOKEN="an.old.token")
    assert status == 2
    assert "Discord rejected DISCORD_TOKEN" in output
    assert "an.old.token" not in output
    assert "Traceback" not in output
    assert discord.front.answers.total() == 1


async def test_a_life_from_the_invite_link_to_sigterm(tmp_path):
    async with staged(tmp_path) as scene:
        bot, discord = scene.bot, scene.discord
        assert re.search(rf"authorize\?client_id={BOT}&.*permissions=309237771328", bot.log)

        status, output = await bot.run("run")
        assert (status, discord.gateway.logins) == (2, 1)
        assert "already running" in output

        table = await scene.race()
        scene.front.once(lambda call: call.path == CALLBACK, Fault(429))  # logged with its address
        scene.front.once(lambda call: (call.method, call.path) == ("POST", MESSAGES), Fault(RESET))
        await scene.said(table.move(scene.driver(table)).press)
        await scene.skip_until(lambda: "race 1: the channel was not brought up" in bot.log)

        asked = await scene.ask(table, "track generate")
        await until(lambda: asked.replies and asked.replies[-1].alt_text, "a worker's track")
        assert len(bot.family()) > 1
        assert await bot.stop() == 0
        await until(lambda: not bot.family(), "the workers to go")
        assert 1000 in discord.gateway.close_codes
        assert bot.log.endswith("stopped\n")
        assert not re.search(f"Traceback|ERROR|interaction-token|{discord.token}", bot.log)
        assert not (tmp_path / "races.db-wal").exists()


async def test_it_is_healthy_only_with_every_shard_and_leaves_no_worker_when_killed(tmp_path):
    async with Discord(shards=2) as discord, Bot(discord, tmp_path) as bot:
        first, second, gateway = Scene(discord, bot), Scene(discord, bot), discord.gateway
        assert {gateway.shard_of(first.server), gateway.shard_of(second.server)} == {0, 1}
        gateway.room = 1
        await bot.launch()
        await until(lambda: gateway.logins)
        for _ in range(6):
            await discord.skip(2)
            await asyncio.sleep(0.02)
        assert not bot.online
        gateway.room = 2
        await bot.wait_until_online()
        tables = [await first.race(), await second.race()]
        assert (await bot.run("health"))[0] == 0

        gateway.room = 0
        gateway.drop()
        await first.skip_until(lambda: not bot.online, step=1)
        status, output = await bot.run("health")
        assert status == 1
        assert "not connected" in output

        gateway.room = 2
        await first.skip_until(lambda: bot.online)
        for table in tables:
            press = (await first.said(table.move(first.driver(table)).press)).replies
            assert not press[0].private

        await first.ask(tables[0], "track generate")
        await until(lambda: len(bot.family()) > 1, "a worker")
        await bot.stop(signal.SIGKILL)
        await until(lambda: not bot.family(), "the workers to go")


async def test_the_bot_can_reach_nothing_but_the_stand_in(tmp_path):
    async with Discord() as discord, Discord() as other:
        bot = Bot(discord, tmp_path)
        for host, port, allowed in (
            ("127.0.0.1", discord.port, True),
            ("127.0.0.1", other.port, False),
            ("localhost", discord.port, False),  # no name is ever looked up
        ):
            code = f"import socket; socket.create_connection({(host, port)})"
            status, output = await bot.run("-c", code, program=sys.executable)
            assert (status == 0, "only the stand-in" in output) == (allowed, not allowed)
