"""`racetrack run` as a process, against just enough of Discord on loopback to log in."""

import asyncio
import json
import os
import signal
import sys
from asyncio.subprocess import PIPE

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.host import SetupError, pulse

TOKEN = "good.token"
USER = {"id": "5", "username": "Racetrack", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "77", "name": "", "description": "", "icon": None, "owner": USER}
APPLICATION |= {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
LAUNCH = """
import sys, discord, yarl, bot.cli
address = sys.argv.pop()
discord.http.Route.BASE = discord.Asset.BASE = address
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(address + "/socket")
bot.cli.main()
"""


def reply(body, status=200):
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


async def gateway(request):
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
    async for message in socket:
        if message.json()["op"] == 2:
            ready = {"user": USER, "guilds": [], "session_id": "s", "shard": [0, 1]}
            ready["resume_gateway_url"] = str(request.url)
            await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
    return socket


@pytest.fixture
async def launch(racetrack):
    """Starts a bot. Discord is down for the first request with the right token."""
    outages, processes = [503], []

    async def api(request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({}, 401)
        if outages:
            return reply({"message": f"echoing {TOKEN}"}, outages.pop())
        limit = dict.fromkeys(("total", "remaining", "reset_after", "max_concurrency"), 1)
        shards = {"url": f"{address}/socket", "shards": 1, "session_start_limit": limit}
        answers = {"/users/@me": USER, "/oauth2/applications/@me": APPLICATION}
        return reply((answers | {"/gateway/bot": shards}).get(request.path, []))

    async def start(token):
        environment = os.environ | {"DISCORD_TOKEN": token}
        command = sys.executable, "-c", LAUNCH, "run", address
        processes.append(
            await asyncio.create_subprocess_exec(
                *command, env=environment, stdout=PIPE, stderr=PIPE
            )
        )
        return processes[-1]

    app = web.Application()
    app.add_routes([web.get("/socket{slash:/?}", gateway), web.route("*", "/{path:.*}", api)])
    async with TestServer(app) as server:
        address = f"http://127.0.0.1:{server.port}"
        yield start
        for process in processes:
            if process.returncode is None:
                process.kill()
                await process.wait()


async def test_it_outwaits_an_outage_keeps_the_database_to_itself_and_stops_cleanly(
    launch, tmp_path
):
    async with asyncio.timeout(90):
        bot = await launch(TOKEN)
        assert b"client_id=77" in await bot.stdout.readline()
        with pytest.raises(SetupError, match="already running"), pulse.claim(tmp_path / "races.db"):
            pass
        while pulse.trouble(tmp_path / "races.db"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        bot.send_signal(signal.SIGTERM)
        log = (await bot.communicate())[1].decode()
    assert bot.returncode == 0 and not (tmp_path / "races.db-wal").exists()
    assert "trying again in 1 s" in log and "echoing [token]" in log
    assert "Traceback" not in log and "ERROR" not in log


async def test_a_rejected_token_gets_one_line(launch):
    bot = await launch("stale.token")
    [line] = (await bot.communicate())[1].decode().splitlines()
    assert bot.returncode == 2 and "rejected" in line and "Reset Token" in line


async def test_an_unusable_database_is_named_before_any_login(launch, tmp_path):
    (tmp_path / "races.db").write_text("a diary, not a database")
    bot = await launch("stale.token")
    [line] = (await bot.communicate())[1].decode().splitlines()
    assert bot.returncode == 2 and "races.db" in line and "not a database" in line


async def test_nothing_is_served_while_the_erasures_cannot_be_read(launch, tmp_path):
    (tmp_path / "races.db-erasures").mkdir()
    bot = await launch(TOKEN)
    log = (await bot.communicate())[1].decode()
    assert bot.returncode == 2 and "races.db-erasures" in log and "Traceback" not in log
