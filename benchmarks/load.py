"""The real bot under load, against the loopback stand-in for Discord. Linux only.

uv run python -m benchmarks.load busy|overload|cost|erase|reactions|scale|size
"""

import asyncio
import os
import re
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
import typer
from discord import Permissions
from PIL import Image

from benchmarks import stock
from benchmarks.crowd import Crowd, Move, stored
from benchmarks.stock import Stock
from bot.admin.service import privacy
from bot.app import FEATURES
from bot.core.scrub import SCRUB
from bot.core.service import Service
from tests.tracks.drawings.maker import as_phone_jpeg, make
from tests.wire.api import ANSWER_SECONDS
from tests.wire.process import Bot
from tests.wire.standin import Discord, until
from words import languages

SERVERS, STORED, BUSY = 1000, 10_000, 200
MOVES, REPOSTS = 50, 2  # a second

app = typer.Typer(help=__doc__)


@asynccontextmanager
async def staged(servers: int = SERVERS) -> AsyncIterator[tuple[Discord, Bot]]:
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, Bot(discord, folder) as bot:
            for _ in range(servers):
                discord.server()
            yield discord, bot
    for line in [*discord.front.complaints, *re.findall(".* ERROR .*", bot.log)][:10]:
        print("WRONG:", line)


def megabytes(pid: int, field: str = "VmRSS") -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def stolen_seconds() -> float:
    """How long the cores have been kept waiting by other virtual machines."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def requests(discord: Discord) -> Counter[str]:
    """Those that count towards the global limit, by kind."""
    counts = Counter[str]()
    for (method, path, status, _), count in discord.front.answers.items():
        if path.startswith("/channels"):
            kind = {"PUT": "seeding", "GET": "reading"}.get(method, "other")
            counts["429" if status == 429 else kind] += count
    return counts


def spread(seconds: Sequence[float]) -> str:
    median, p99, most = np.percentile(seconds or [np.nan], (50, 99, 100)) * 1000
    return f"median {median:.0f} ms, p99 {p99:.0f} ms, most {most:.0f} ms"


async def start(bot: Bot) -> float:
    """Seconds until the health check would pass. No time is skipped."""
    os.sync()  # or it would share the disk with the writing of its own database
    began = time.monotonic()
    await bot.launch()
    await until(lambda: bot.online, "the bot")
    return time.monotonic() - began


async def looked_over(discord: Discord, boards: int) -> None:
    """Wait while a bot that has just started looks for each of its boards."""
    await until(lambda: requests(discord)["reading"] >= boards, "a look at every board", 120)


async def report(title: str, bot: Bot, moves: Sequence[Move]) -> None:
    shown = [move.shown - move.due for move in moves if move.shown]
    print(
        f"{title}: {len(moves)} moves, {await stored(bot.database, moves)} stored, "
        f"{len(shown)} shown ({sum(move.reposted for move in moves)} by a new message)\n"
        f"  to the board: {spread(shown)}"
    )
    if presses := [(move.attempt.press, move.due) for move in moves if move.attempt.press]:
        waits = [press.answered_at - due for press, due in presses if press.answered_at]
        late = len(presses) - sum(wait <= ANSWER_SECONDS for wait in waits)
        # A move that is made may also get a private answer, such as an offer to plan ahead.
        unmade = (move.attempt.press for move in moves if move.attempt.press and not move.shown)
        refused = sum(any(reply.private for reply in press.replies) for press in unmade)
        print(f"  to the first answer: {spread(waits)}; {late} late, {refused} refused", flush=True)


def photo() -> bytes:
    drawing = make("outlines pencil squared", 3).image.resize((4000, 3000))
    grain = np.random.default_rng(0).integers(-2, 3, (3000, 4000, 1), np.int16)
    return as_phone_jpeg(Image.fromarray((drawing + grain).clip(0, 255).astype(np.uint8)), 92)


async def upload(discord: Discord, picture: bytes) -> float:
    """Seconds from sending a photo with /track add to its preview."""
    await asyncio.sleep(1)
    user, channel = stock.person(discord, "Artist"), discord.channel(next(iter(discord.servers)))
    sent = discord.command(user, channel, "track add", file=("photo.jpg", picture))
    await until(lambda: sent.replies and sent.replies[-1].components, "the preview", 120)
    return time.monotonic() - sent.sent_at


async def _busy(rate: int, minutes: int, seconds: int) -> None:
    picture = photo()
    async with staged() as (discord, bot):
        async with Stock(bot) as races:
            live = await races.tables(BUSY + rate * minutes * seconds // 40)
            by_post = await races.tables(REPOSTS * seconds * minutes, watching=False)
        stock.pad_out(discord, bot.database, STORED)
        pressing, pinging = Crowd(discord, live, BUSY), Crowd(discord, by_post, len(by_post))
        await start(bot)
        print(f"languages: {', '.join(languages())}")
        pid, runs = bot.process.pid, []
        for minute in range(minutes):
            cpu, stolen, began = cpu_seconds(pid), stolen_seconds(), time.monotonic()
            moves, pings, traced = await asyncio.gather(
                pressing.drive(rate, seconds),
                pinging.drive(REPOSTS, seconds),
                upload(discord, picture),
            )
            runs.append(moves + pings)
            workers = sum(megabytes(other) for other in bot.family() if other != pid)
            print(
                f"minute {minute + 1}: {megabytes(pid):.0f} MB and {workers:.0f} MB in workers, "
                f"{(cpu_seconds(pid) - cpu) / (time.monotonic() - began):.2f} of a core, "
                f"photo in {traced:.1f} s, {stolen_seconds() - stolen:.1f} s of CPU stolen",
                flush=True,
            )
        print(f"peak {megabytes(pid, 'VmHWM'):.0f} MB, requests {dict(requests(discord))}")
        print(f"{pressing.unsent + pinging.unsent} moves found no free table")
        for minute, moves in enumerate(runs, 1):
            await report(f"minute {minute}", bot, moves)


async def _overload(rates: Sequence[int], seconds: int) -> None:
    async with staged() as (discord, bot):
        async with Stock(bot) as races:
            tables = await races.tables(2 * BUSY + sum(rates) * seconds // 30)
        stock.pad_out(discord, bot.database, STORED)
        crowd = Crowd(discord, tables, 2 * BUSY)
        await start(bot)
        await crowd.drive(MOVES, 15)
        for rate in rates:
            moves = await crowd.drive(rate, seconds)
            took = max(move.shown or 0 for move in moves) - moves[0].due
            await report(f"{rate} a second offered, {len(moves) / took:.0f} shown", bot, moves)
        print(f"peak {megabytes(bot.process.pid, 'VmHWM'):.0f} MB, {dict(requests(discord))}")


async def _by_channel(title: str, rate: float, seconds: int, **how: object) -> None:
    """Moves whose boards must go through the channel, and so count towards the global limit."""
    async with staged() as (discord, bot):
        async with Stock(bot) as races:
            warm_up = Crowd(discord, await races.tables(stock.TRACKS * 3), stock.TRACKS * 3)
            tables = await races.tables(round(rate * seconds), **how)
        crowd = Crowd(discord, tables, len(tables), by_reaction="denied" in how)
        await start(bot)
        await looked_over(discord, len(tables) + stock.TRACKS * 3)
        await warm_up.drive(30, 2)
        before = requests(discord)
        moves = await crowd.drive(rate, seconds)
        took = max(move.shown or 0 for move in moves) - moves[0].due
        made = requests(discord) - before
        await report(f"{title}, {rate} a second offered", bot, moves)
        rates = ", ".join(f"{count / took:.1f} {kind}" for kind, count in sorted(made.items()))
        print(f"  a second: {len(moves) / took:.1f} moves; requests: {rates}", flush=True)


async def _scale(races_stored: int) -> None:
    async with staged() as (discord, bot):
        async with Stock(bot) as races:
            tables = await races.tables(BUSY)
        stock.pad_out(discord, bot.database, races_stored)
        took, pid = await start(bot), bot.process.pid
        await asyncio.sleep(3)
        print(
            f"{races_stored} races in {bot.database.stat().st_size / 2**20:.0f} MB: online in "
            f"{took:.1f} s, {cpu_seconds(pid):.2f} s of CPU, {megabytes(pid):.0f} MB, "
            f"requests to channels: {dict(requests(discord))}"
        )
        crowd = Crowd(discord, tables, BUSY)
        await crowd.drive(30, 2)
        await report("  idle", bot, await crowd.drive(10, 6))


async def _cost(at_once: int, seconds: int) -> None:
    async with staged(100) as (discord, bot):
        async with Stock(bot) as races:
            tables = await races.tables(BUSY + 5 * seconds)
        crowd, rate = Crowd(discord, tables, at_once), 500
        await start(bot)
        await looked_over(discord, len(tables))
        await crowd.drive(rate, 10)
        names = dict.fromkeys(bot.family(), "a worker")
        names |= {bot.process.pid: "the main process", os.getpid(): "the stand-in"}
        before = {pid: cpu_seconds(pid) for pid in names}
        moves = await crowd.drive(rate, seconds)
        for pid, name in names.items():
            if used := cpu_seconds(pid) - before[pid]:
                print(f"{name}: {used / len(moves) * 1000:.1f} ms of CPU a move")
        await report(f"{len(moves) / seconds:.0f} a second", bot, moves)


async def _erase() -> None:
    async with staged() as (discord, bot):
        async with Stock(bot) as races:
            [user, *_] = (await races.tables(BUSY))[0].users
        stock.pad_out(discord, bot.database, STORED)
        os.sync()

        def traces() -> int:
            files = bot.folder.glob(f"{bot.database.name}*")
            return sum(file.read_bytes().count(user.id.to_bytes(8)) for file in files)

        held, service = traces(), Service(bot.database, FEATURES, time.time)
        await service.db.open()
        await privacy.erase(service, user.id)
        scrub, waits = asyncio.create_task(service.timer.handlers[SCRUB](0)), []
        began, cpu = time.monotonic(), time.process_time()
        while not scrub.done():
            await asyncio.sleep(0.01)
            asked = time.monotonic()
            await service.db.write("REPLACE INTO bars VALUES (1, ?)", len(waits))
            waits.append(time.monotonic() - asked)
        await scrub
        print(
            f"{bot.database.stat().st_size / 2**20:.0f} MB scrubbed in "
            f"{time.monotonic() - began:.1f} s, with {time.process_time() - cpu:.2f} s of CPU; "
            f"a write waited up to {max(waits):.2f} s; copies of the id: {held}, then {traces()}"
        )
        await service.close()


async def _size() -> None:
    async with staged(10) as (discord, bot):
        over, sizes = [stock.driven(number, 99) for number in range(60)], []
        for _ in range(2):  # the first lot pays for the tracks
            async with Stock(bot) as races:
                await races.finished(over * 3)
            sizes.append(bot.database.stat().st_size)
        events = np.mean([heat.the_race.played for heat in over])
        print(f"a finished race of {events:.0f} moves: {(sizes[1] - sizes[0]) / 180_000:.0f} KB")
    sizes = []
    for servers in (1, 2500):
        async with staged(servers) as (discord, bot):
            for server in list(discord.servers) * 30:
                discord.channel(server)
            await start(bot)
            sizes.append(megabytes(bot.process.pid))
    print(
        f"1 server of 30 channels: {sizes[0]:.0f} MB; 2,500: {sizes[1]:.0f} MB, "
        f"or {(sizes[1] - sizes[0]) * 1024 / 2499:.0f} KB each"
    )


@app.command()
def busy(rate: int = MOVES, minutes: int = 2, seconds: int = 60) -> None:
    """`rate` moves and two pings a second from a cold start, and a photo every minute.

    Servers and people speak every language that there is.
    """
    asyncio.run(_busy(rate, minutes, seconds))


@app.command()
def overload(rate: list[int] = [60, 80, 100], seconds: int = 30) -> None:  # noqa: B006
    """Presses at rising rates on a warm bot, up to more than it can draw boards for."""
    asyncio.run(_overload(rate, seconds))


@app.command()
def reactions(seconds: int = 6) -> None:
    """Moves by reaction, and moves that ping, below and above what the rate limits allow."""
    blind = Permissions(manage_messages=True).value
    for rate in (20, 40):
        asyncio.run(_by_channel("with Manage Messages", rate, seconds, denied=0))
    for rate in (4, 40):
        asyncio.run(_by_channel("without Manage Messages", rate, seconds, denied=blind))
    asyncio.run(_by_channel("presses that ping", 20, seconds, watching=False))


@app.command()
def scale() -> None:
    """Start-up, and a move on an idle bot, with 10,000 open races and with 100,000."""
    for races_stored in (STORED, 10 * STORED):
        asyncio.run(_scale(races_stored))


@app.command()
def cost(at_once: int = 20, seconds: int = 20) -> None:
    """Processor time for a move, with `at_once` races that each move as soon as they can."""
    asyncio.run(_cost(at_once, seconds))


@app.command()
def erase() -> None:
    """How long a move's write can wait while an erasure is scrubbed from 10,000 races."""
    asyncio.run(_erase())


@app.command()
def size() -> None:
    """Disk for a finished race, and memory for a server."""
    asyncio.run(_size())


if __name__ == "__main__":
    app(prog_name="python -m benchmarks.load")
