"""What time trials cost as they grow. `turn` is Linux only.

uv run python -m benchmarks.trials crowd|turn
"""

import asyncio
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import date
from functools import cache
from pathlib import Path
from statistics import median

import typer

from benchmarks.crowd import Crowd
from benchmarks.load import report, requests, spread, staged, start
from benchmarks.stock import Stock
from bot.app import FEATURES
from bot.core import deadlines
from bot.core.database import Transaction
from bot.core.refusal import Person
from bot.core.service import Service
from bot.core.times import DAY, HOUR
from bot.drivers.computer import Level, choose
from bot.drivers.daily import daily_track
from bot.drivers.solver import solve
from bot.game import play
from bot.races.model.heat import BOARD
from bot.servers import service as settings
from bot.trials.model.trial import DAILY, RULES, Course, Run, Trial, Worth
from bot.trials.service import daily, runs
from bot.trials.store import runs as stored_runs
from bot.trials.store import table, trials
from tests.wire.model import Message
from tests.wire.standin import Discord

REPEATS, STYLES, KEEP = 300, 40, 4
BUSY_RACES, MOVES = 100, 5  # moves a second

app = typer.Typer(help=__doc__)


@cache
def course() -> Course:
    proof = daily_track("benchmark", date.min)
    return Course(proof.track, proof.par, proof.line[0])


@cache
def drives() -> list[play.Played]:
    """Whole runs by computers of every level, so that the table has a spread of results."""
    track, _, start_point, rules = course()
    solution, made = solve(track, RULES), []
    for seed in range(STYLES):
        race, events = play.start(track, rules, [start_point]), []
        while not race.over:
            level = list(Level)[seed % len(Level)]
            race, latest = play.play(race, 0, choose(race, 0, solution, level, seed))
            events += latest
        made.append((race, events))
    return made


async def add_daily(transaction: Transaction, server: int, ends: int, drivers: int) -> Trial:
    trial = Trial(server, DAILY, course(), ends, number=ends // DAY - 1)
    trial = await trials.add(transaction, trial)
    for user in range(1, drivers + 1):
        race, events = drives()[user % STYLES]
        run = Run(0, trial, user, f"Driver {user}", Worth.COUNTED, race, tuple(events), True)
        await stored_runs.save(transaction, await stored_runs.add(transaction, run))
    return trial


async def cpu_of(work: Callable[[], Awaitable[object]], repeats: int = REPEATS) -> str:
    spent = []
    for _ in range(repeats):
        began = time.process_time()
        await work()
        spent.append(time.process_time() - began)
    return f"{median(spent) * 1000:.2f} ms"


async def _crowd(drivers: int, folder: Path) -> None:
    now = 1_769_860_800  # noon on 31 January
    service = Service(folder / f"{drivers}.db", FEATURES, lambda: now)
    await service.db.open()
    async with service.db.transaction() as transaction:
        for days_ago in reversed(range(31)):
            trial = await add_daily(transaction, 1, now + DAY // 2 - days_ago * DAY, drivers)
    last = await stored_runs.load(service.db, (await table.placings(service.db, trial.id))[-1].run)
    newcomers = [Person(drivers + 1 + number, "New") for number in range(REPEATS)]
    waiting = [(await runs.enter(service, trial.id, person), person) for person in newcomers]

    async def move() -> None:
        run, person = waiting.pop()
        await runs.move(service, run.id, person, 0, KEEP)

    async def place() -> None:
        await table.place_of(service.db, last)

    async def page() -> None:
        await table.placings(service.db, trial.id, await table.size(service.db, trial.id) - 9, 10)

    async def month() -> None:
        await daily.month_table(service, 1, await daily.this_month(service, 1), 1)

    print(
        f"{drivers} runs a day: a move {await cpu_of(move)}, the last place {await cpu_of(place)}, "
        f"the last page {await cpu_of(page)}, the month's table {await cpu_of(month, 10)}"
    )
    await service.close()
    with closing(sqlite3.connect(service.db.path)) as sql:
        [(layout,)] = sql.execute("SELECT length(text) FROM layouts")
    size = service.db.path.stat().st_size / (31 * drivers + REPEATS)
    print(f"  the file holds {size:.0f} bytes for each run, and a day's track takes {layout}")


@app.command()
def crowd() -> None:
    """Median CPU time, without the picture, after a month of dailies with 10 or 1,000 drivers."""
    with tempfile.TemporaryDirectory() as folder:
        for drivers in (10, 1000):
            asyncio.run(_crowd(drivers, Path(folder)))


async def _stock_dailies(discord: Discord, database: Path, midnight: int) -> None:
    """Every server has a daily channel, and five runs in the day that is ending."""
    service = Service(database, FEATURES, discord.clock.now)
    await service.db.open()
    for server in discord.servers:
        await settings.change(service, server, daily_channel=discord.channel(server).id)
        async with service.db.transaction() as transaction:
            await add_daily(transaction, server, midnight, 5)
    await service.close()


async def _stock_reposts(database: Path, now: Callable[[], float], due: dict[int, int]) -> None:
    """Give the races of some channels a deadline each, which posts a new board."""
    service = Service(database, FEATURES, now)
    await service.db.open()
    async with service.db.transaction() as transaction:
        for channel, time_due in due.items():
            [(heat,)] = await transaction.run(
                "UPDATE heats SET revision = 2, repost = 2 WHERE channel = ? RETURNING id", channel
            )
            await deadlines.put(transaction, BOARD, heat, time_due)
    await service.close()


async def _turn(servers: int, seconds: int) -> None:
    async with staged(servers) as (discord, bot):
        clock = discord.clock
        midnight = (int(clock.now()) // DAY + 2) * DAY
        clock.jump(midnight - HOUR - clock.now())
        await _stock_dailies(discord, bot.database, midnight)
        clock.jump(midnight - 120 - clock.now())
        async with Stock(discord, bot.database) as races:
            live = await races.tables(BUSY_RACES + seconds // 4)
            slow = await races.tables(seconds // 5)
        due = {race.channel.id: midnight + 5 * number for number, race in enumerate(slow)}
        late, posts = [], []

        def watch(message: Message, is_new: bool) -> None:
            if is_new and message.channel.id in due:
                late.append(clock.now() - due.pop(message.channel.id))
            elif is_new and message.control("daily:"):
                posts.append((clock.now() - midnight, bool(message.attachments)))

        discord.watchers.append(watch)
        clock.jump(midnight - 45 - clock.now())
        await start(bot)
        await asyncio.sleep(5)  # a bot that has just come online serves every board at once
        await _stock_reposts(bot.database, clock.now, due)
        await asyncio.sleep(midnight - clock.now())
        moves = await Crowd(discord, live, BUSY_RACES).drive(MOVES, seconds)
        await report("races meanwhile", bot, moves)
        print(f"{len(late)} race deadlines served and {len(due)} not: {spread(late)} after due")
        print(
            f"{len(posts)} daily posts, {sum(replay for _, replay in posts)} with a replay, the "
            f"last {max(posts)[0]:.0f} s after the hour; requests {dict(requests(discord))}"
        )
        with closing(sqlite3.connect(bot.database)) as sql:
            [(made,)] = sql.execute("SELECT count(*) FROM trials WHERE closes > ?", [midnight])
        print(f"{made} tracks made for the new day")


@app.command()
def turn(servers: int = 2500, seconds: int = daily.SPREAD + 20) -> None:
    """The real bot on the stand-in for Discord, while every server's day turns at once."""
    asyncio.run(_turn(servers, seconds))


if __name__ == "__main__":
    app()
