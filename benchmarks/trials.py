"""What time trials cost as they grow. `turn` is Linux only.

uv run python -m benchmarks.trials year|turn
"""

import asyncio
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import date
from functools import cache
from itertools import cycle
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
from bot.core.times import DAY, HOUR, MINUTE
from bot.drivers.computer import Level, choose
from bot.drivers.daily import daily_track
from bot.drivers.solver import solve
from bot.game import play
from bot.races.model.heat import BOARD
from bot.servers import service as settings
from bot.servers.model import ServerSettings
from bot.trials.chat import profile
from bot.trials.chat.bulletin import MAX_NAMED
from bot.trials.model.daily import NEXT_TRACK
from bot.trials.model.trial import CLOSE, DAILY, GRACE, RULES, Course, Run, Trial, Worth
from bot.trials.service import bulletins, months, runs, tables
from bot.trials.store import next_tracks, table, trials
from bot.trials.store import runs as stored_runs
from bot.trials.store.daily import past_days
from tests.support.year import fill
from tests.wire.model import Message
from tests.wire.standin import Discord

REPEATS, STYLES, KEEP = 9, 40, 4
BUSY_RACES, MOVES = 100, 5  # moves a second
NEXT_TRACKS = 40  # which the servers share, as making one for each would take 20 minutes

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
    day = ServerSettings().day_at(ends - 1)
    trial = Trial(server, DAILY, course(), ends, number=day.number, date=day.date)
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


async def _year(drivers: int, folder: Path) -> None:
    now = 1_769_860_800  # noon on 31 January
    service = Service(folder / f"{drivers}.db", FEATURES, lambda: now)
    db, reader = service.db, drivers // 2
    await db.open()
    async with db.transaction() as transaction:
        trial = await add_daily(transaction, 1, now + DAY // 2, 1)
    await asyncio.to_thread(fill, db.path, 365, drivers)
    placed = await table.placings(db, trial.id)
    last, month = await stored_runs.load(db, placed[-1].run), date(2026, 1, 1)
    newcomers = [Person(drivers + 1 + number, "New") for number in range(REPEATS)]
    waiting = [(await runs.enter(service, trial.id, person), person) for person in newcomers]

    async def move() -> None:
        run, person = waiting.pop()
        await runs.move(service, run.id, person, 0, KEEP)

    work: dict[str, Callable[[], Awaitable[object]]] = {
        "a move": move,
        "the last place": lambda: table.place_of(db, last),
        "a table's last page": lambda: table.placings(db, trial.id, len(placed) - 9, 10),
        "a result's ghosts": lambda: tables.leaders(db, trial),
        "a profile's trials": lambda: profile.section(service, 1, reader, reader),
        "the oldest past days": lambda: past_days(db, 1, reader, 350, 10),
        "the month's table": lambda: months.table_for(service, 1, month, reader),
        "the post's cheers": lambda: bulletins.cheers_for(service, trial, placed[:MAX_NAMED]),
        "the runs to strike": lambda: runs.lately_finished(db, 1),
    }
    print(f"{drivers} runs a day:")
    for name, step in work.items():
        print(f"  {name}: {await cpu_of(step)}")
    await service.close()
    print(f"  the file holds {db.path.stat().st_size / (366 * drivers):.0f} bytes for each run")


@app.command()
def year() -> None:
    """Median CPU time, without pictures, after a year of dailies with 10 or 1,000 drivers."""
    with tempfile.TemporaryDirectory() as folder:
        for drivers in (10, 1000):
            asyncio.run(_year(drivers, Path(folder)))


async def _stock_dailies(discord: Discord, database: Path, midnight: int) -> None:
    """Every server has a daily channel, five runs in the day that is ending, and its next track."""
    day = ServerSettings().day_at(midnight).date
    proofs = [daily_track(seed, day) for seed in range(min(NEXT_TRACKS, len(discord.servers)))]
    service = Service(database, FEATURES, discord.clock.now)
    await service.db.open()
    for server, proof in zip(discord.servers, cycle(proofs)):
        await settings.change(service, server, daily_channel=discord.channel(server).id)
        async with service.db.transaction() as transaction:
            trial = await add_daily(transaction, server, midnight, 5)
            await deadlines.put(transaction, CLOSE, trial.id, midnight)
            ahead = Course(proof.track, proof.par, proof.line[0])
            await next_tracks.save(transaction, server, day, ahead)
    await service.db.write("DELETE FROM deadlines WHERE kind = ?", NEXT_TRACK.kind)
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
        async with Stock(bot) as races:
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
        last = max((after for after, _ in posts), default=0)
        print(
            f"{len(posts)} daily posts, {sum(shown for _, shown in posts)} with their track, the "
            f"last {last:.0f} s after the hour; requests {dict(requests(discord))}"
        )
        with closing(sqlite3.connect(bot.database)) as sql:
            [(made,)] = sql.execute("SELECT count(*) FROM trials WHERE closes > ?", [midnight])
        print(f"{made} dailies opened for the new day")


@app.command()
def turn(servers: int = 2500, seconds: int = GRACE + bulletins.SPREAD + 2 * MINUTE) -> None:
    """The real bot on the stand-in for Discord, while every server's day turns at once."""
    asyncio.run(_turn(servers, seconds))


if __name__ == "__main__":
    app()
