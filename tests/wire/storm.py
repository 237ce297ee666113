"""Races, trials and a Grand Prix played through one misfortune after another, and then audited."""

import asyncio
import random
import signal
from collections import Counter
from contextlib import asynccontextmanager, contextmanager

from discord import Permissions

from bot.host.logins import Logins
from tests.wire import disk
from tests.wire.audit import Audit, opened
from tests.wire.front import RESET, Fault
from tests.wire.players import Table
from tests.wire.trials import Triallists

FAULTY_SHARE = 0.08  # of requests
FAULTS = [Fault(429), *(Fault(a, after) for a in (500, 502, 503, RESET) for after in (False, True))]
LOSSES = ("view_channel", "send_messages", "attach_files", "add_reactions", "read_message_history")
OUTAGES = (0, 0, 0, 20, 600)  # seconds; the longest outlasts a nonce
KILLS = (*("at any moment", "before a request", "after a request") * 2, "while catching up")
CALM_EVERY = 20  # kills
LONGEST_RECOVERY = 4000  # seconds: more than the bot's longest back-off


class Storm:
    def __init__(self, discord, bot, seed):
        self.discord, self.bot, self.random = discord, bot, random.Random(seed)
        self.counts, self.wrong = Counter(), []
        self.tables = self._seat_everyone(seed)
        self.audit = Audit(discord, self.tables)
        self.triallists = Triallists(
            discord, discord.channel(discord.server()), random.Random(seed)
        )
        self._dice = random.Random(seed)  # apart, so that timing cannot change the storm's plan
        self._misfortunes = []

    def _seat_everyone(self, seed):
        discord, server = self.discord, self.discord.server()
        names = iter(("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim"))

        def table(people, command="race new", preset="Casual", parent=None):
            channel = discord.channel(server, parent)
            users = [discord.user(next(names)) for _ in range(people)]
            dice = random.Random(f"{seed} {users[0].name}")
            made = Table(discord, channel, users, dice, command, preset=preset, track="Oval")
            made.thinking, made.patience, made.double_taps = 0.1, 0.5, 0.1
            return made

        series, mixed, solo = table(2, "gp new"), table(2), table(1)
        open_order, thread = table(3, preset="Play-by-post"), table(2, parent=solo.channel)
        mixed.reacting, thread.reacting = {mixed.users[0]}, set(thread.users)
        mixed.channel.denied = Permissions(manage_messages=True).value
        solo.computers = 1
        return [series, mixed, solo, open_order, thread]

    async def blow(self, kills):
        """Afterwards `wrong` lists all that is amiss."""
        await self._start()
        for first in range(0, kills, CALM_EVERY):
            async with self.playing([*self.tables, self.triallists]):
                self.discord.front.meddle = self._meddle
                for _ in range(min(CALM_EVERY, kills - first)):
                    await self._one_life()
                    await self._start()
                for _ in range(len(self._misfortunes) or 1):
                    await self._suffer()  # so that it is not always a restart that mends things
                self.discord.front.meddle = lambda call: None
            await self.calm()
        await self._score_a_race()
        await self.check()

    async def check(self):
        await self.calm()
        async with opened(self.bot.database) as sql:
            self.wrong += await self.audit.history(sql) + await self.triallists.history(sql)
        self.wrong += self.discord.front.complaints
        log = self.bot.log
        self.wrong += [line for line in log.splitlines() if _is_unforeseen(line)]
        if self.discord.token in log or "interaction-token" in log:
            self.wrong.append("the log holds a token")

    async def calm(self):
        """Nobody does anything. Every channel must come right by itself."""
        await self.bot.wait_until_online()
        async with opened(self.bot.database) as database:
            for waited in range(0, LONGEST_RECOVERY, 10):  # noqa: B007
                await asyncio.sleep(0.1)
                async with database.transaction() as sql:
                    wrong = await self.audit.channels(sql) + await self.triallists.channels(sql)
                    if not wrong:
                        break
                await self.discord.skip(10)
        slowest = "seconds at most for every channel to come right"
        self.counts[slowest] = max(self.counts[slowest], waited)
        self.counts["checks of every channel"] += 1
        self.wrong += wrong

    @asynccontextmanager
    async def playing(self, tables):
        tasks = [asyncio.create_task(table.play(lambda: False, 3600)) for table in tables]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for ended in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(ended, Exception):
                    raise ended

    async def _score_a_race(self):
        """Play on until the Grand Prix has standings, so that there are points to check."""
        table = self.tables[0]
        table.thinking, said = 0, table.channel.messages.values()
        for _ in range(60):
            if await table.play(lambda: any("Grand Prix: After" in m.content for m in said), 1):
                return
            await self.discord.skip(10)
        self.wrong.append("the Grand Prix never got as far as standings")

    async def _start(self):
        """Start the bot after an outage, which lasts at least as long as the bot would wait."""
        clock = self.discord.clock
        clock.jump(self.random.choice(OUTAGES))
        wait = Logins(self.bot.database).wait(clock.now())
        clock.jump(wait)
        self.counts["seconds of login back-off skipped"] += round(wait)
        await self.bot.start()

    async def _one_life(self):
        kind = self.random.choice(KILLS)
        if kind != "while catching up":
            await self._suffer()
        if "request" not in kind:
            await asyncio.sleep(self.random.uniform(0, 0.3))
        else:
            fault = Fault(RESET, kind == "after a request", self.bot.kill)
            method = self.random.choice(("/messages", "/messages", "/callback", "{message_id}"))
            caught = self.discord.front.once(lambda call: call.path.endswith(method), fault)
            for _ in range(60):
                if caught:
                    break
                await asyncio.sleep(0.01)
            kind = kind if caught else "at any moment"
            self.discord.front.meddle = self._meddle
        if await self.bot.stop(signal.SIGKILL) != -signal.SIGKILL:
            self.wrong.append("the bot had stopped by itself")
        self.counts["kills"] += 1
        self.counts[f"kills {kind}"] += 1

    async def _suffer(self):
        if not self._misfortunes:
            self._misfortunes = [self._lock, self._fill, self._cut, self._forbid, self._archive]
            self.random.shuffle(self._misfortunes)
        await asyncio.sleep(self.random.uniform(0.2, 0.8))
        await self._misfortunes.pop()()

    async def _lock(self):
        self.counts["database locks"] += 1
        with disk.locked(self.bot):
            await asyncio.sleep(self.random.uniform(2.1, 2.6))

    async def _fill(self):
        self.counts["full disks"] += 1
        with disk.full(self.bot, self.random.randrange(60_000)):
            await self._pass_time()

    async def _cut(self):
        resumable = self.random.random() < 0.5
        self.counts[f"gateway drops, {'resumable' if resumable else 'not resumable'}"] += 1
        self.discord.gateway.drop(resumable=resumable)
        await self._pass_time()

    async def _forbid(self):
        self.counts["lost permissions"] += 1
        lost = Permissions(**{self.random.choice(LOSSES): True}).value
        with self._denying(self.random.sample(self.tables[:4], 2), lost):
            await self._pass_time()

    async def _archive(self):
        self.counts["archived threads"] += 1
        thread = self.tables[-1].channel
        self.discord.change(thread, archived=True, locked=self.random.random() < 0.5)
        await self._pass_time()
        self.discord.change(thread, locked=False)

    @contextmanager
    def _denying(self, tables, lost):
        for table in tables:
            self.discord.change(table.channel, denied=table.channel.denied | lost)
        yield
        for table in tables:
            self.discord.change(table.channel, denied=table.channel.denied & ~lost)

    async def _pass_time(self):
        for _ in range(3):
            await asyncio.sleep(0.2)
            await self.discord.skip(self.random.choice((1, 5, 20)))

    def _meddle(self, call):
        if self._dice.random() < FAULTY_SHARE:
            fault = self._dice.choice(FAULTS)
            answer = "5xx" if fault.answer in (500, 502, 503) else fault.answer
            self.counts[f"{answer} {'after' if fault.after else 'before'} the effect"] += 1
            return fault
        return None


def _is_unforeseen(line):
    # discord.py logs each attempt to reconnect as an error.
    return " ERROR " in line and "discord.shard" not in line
