"""Races, trials and Grands Prix played through one misfortune after another, and then audited."""

import asyncio
import random
import signal
from collections import Counter
from contextlib import asynccontextmanager, contextmanager
from functools import partial

from discord import Permissions

from bot.core.times import DAY
from bot.game.rules import MAX_CARS
from bot.host.logins import Logins
from tests.wire import disk
from tests.wire.api import MESSAGES
from tests.wire.audit import Audit, opened
from tests.wire.daily import DailyPosts
from tests.wire.facts import look_up
from tests.wire.front import RESET, Fault
from tests.wire.players import Field, Table
from tests.wire.series import PODIUM, STAGE_RESULTS, STANDINGS, kind_of, posted
from tests.wire.trials import Regular, Triallists, open_stage

FAULTY_SHARE = 0.08  # of requests
FAULTS = [Fault(429), *(Fault(a, after) for a in (500, 502, 503, RESET) for after in (False, True))]
LOSSES = ("view_channel", "send_messages", "attach_files", "add_reactions", "read_message_history")
OUTAGES = (0, 0, 0, 20, 600)  # seconds; the longest outlasts a nonce
KILLS = (*("at any moment", "before a request", "after a request") * 2, "while catching up")
CALM_EVERY = 20  # kills, of which up to half are aimed at the steps of a series or the daily post
AIMED_AGAIN = 0.4  # the share of those steps that get one, after the first of their kind
LONGEST_OWED = 120  # seconds, once the faults have stopped
LONGEST_WORK = 20  # real seconds for which the clock waits on a bot that has something due
LONGEST_PLAY = 600  # real seconds
SLOWEST = "seconds at most that anything was owed, once the faults had stopped"


class Storm:
    def __init__(self, discord, bot, seed, people=4):
        """So many `people` are in the field of nine, and computers are the rest."""
        self.discord, self.bot, self.random = discord, bot, random.Random(seed)
        # Or a busy machine would starve its worker, while its clock was being moved on.
        bot.environment["WIRE_NO_NICE"] = ""
        self.counts, self.wrong = Counter(), []
        self.tables = self._seat_everyone(seed)
        self.field = self._gather_field(seed, people)
        self.audit = Audit(discord, [*self.tables, self.field])
        club = discord.server()
        self.triallists = Triallists(bot, discord.channel(club), random.Random(seed))
        self.daily, self.season = DailyPosts(bot, discord.channel(club)), discord.channel(club)
        self.organiser = discord.user("Uma", admin=True)
        self.regulars = [
            Regular(self.triallists, self.season, user)
            for user in (self.organiser, discord.user("Vic"))
        ]
        self._audits = self.audit, self.triallists, self.daily
        self._to_aim, self._aimed_at = 0, None
        self._aimed, self._again, self._seed = Counter(), 0, seed
        self._dice = random.Random(seed)  # apart, so that timing cannot change the storm's plan
        self._misfortunes = []

    def _seat_everyone(self, seed):
        discord, server = self.discord, self.discord.server()
        names = iter(("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim"))

        def table(people, command="race new", preset="Casual", parent=None):
            channel = discord.channel(server, parent)
            users = [discord.user(next(names)) for _ in range(people)]
            dice = random.Random(f"{seed} {users[0].name}")
            made = Table(self.bot, channel, users, dice, command, preset=preset, track="Oval")
            made.thinking, made.patience, made.double_taps = 0.1, 0.5, 0.1
            return made

        series, mixed, solo = table(2, "gp new"), table(2), table(1)
        open_order, thread = table(3, preset="Play-by-post"), table(2, parent=solo.channel)
        mixed.reacting, thread.reacting = {mixed.users[0]}, set(thread.users)
        mixed.channel.denied = Permissions(manage_messages=True).value
        solo.computers = 1
        return [series, mixed, solo, open_order, thread]

    def _gather_field(self, seed, people):
        channel = self.discord.channel(self.tables[0].channel.server)
        users = [self.discord.user(name) for name in ("Lea", "Max", "Ned", "Oda")[:people]]
        dice = random.Random(seed)
        field = Field(self.bot, channel, users, dice, "gp new", preset="Casual", track="Oval")
        field.computers = MAX_CARS + 1 - people
        field.thinking, field.patience, field.double_taps = 0.1, 0.5, 0.1
        return field

    async def blow(self, kills, *, to_podiums=False):
        """Afterwards `wrong` lists all that is amiss.

        Little gets finished in a storm. So with `to_podiums`, the field and the season are first
        played to the end, with faulty requests and one of the kills for each kind of step.
        """
        await self._start()
        await self._set_up()
        if to_podiums:
            self.discord.front.meddle, self._to_aim = self._meddle, kills // 2
            await self._play_on(to_podiums=True)
            self.discord.front.meddle, self._to_aim = lambda call: None, 0
            await self.calm()
        self._again = AIMED_AGAIN
        for first in range(self.counts["kills"], kills, CALM_EVERY):
            async with self.playing([*self.tables, self.field, self.triallists, *self.regulars]):
                self.discord.front.meddle, lives = self._meddle, min(CALM_EVERY, kills - first)
                self._to_aim = lives // 2
                for left in reversed(range(lives)):
                    await self._one_life()
                    self._to_aim = min(self._to_aim, left)
                    self._pass_a_night()
                    await self._start()
                for _ in range(len(self._misfortunes) or 1):
                    await self._suffer()  # so that it is not always a restart that mends things
                self.discord.front.meddle = lambda call: None
            await self.calm()
        await self._play_on(to_podiums=False)
        await self.check()

    async def _set_up(self):
        """Ask for the daily post, open a season and fill a lobby, so that kills find work."""
        await self.daily.switch_on(self.organiser)
        field, names = self.field, [user.name for user in self.field.users]

        def is_full():
            said = field.board.content if field.board else ""
            return said.count("🤖") == field.computers and all(name in said for name in names)

        season = self.regulars[0].play(lambda: open_stage(self.bot, self.season), 60)
        await asyncio.gather(field.play(is_full, 60), season)
        self.discord.clock.jump(DAY)  # so that a post is owed, and the stage is extended
        await self.bot.wait_until_online()

    async def check(self):
        await self.calm()
        async with opened(self.bot.database) as sql:
            for audit in self._audits:
                self.wrong += await audit.history(sql)
        self.wrong += self.discord.front.complaints
        log = self.bot.log
        self.wrong += [line for line in log.splitlines() if _is_unforeseen(line)]
        if self.discord.token in log or "interaction-token" in log:
            self.wrong.append("the log holds a token")

    async def calm(self):
        """Nobody does anything. Whatever is owed, or falls due meanwhile, must come in time."""
        self.counts["checks of every channel"] += 1
        await self.bot.wait_until_online()
        since, now = {}, self.discord.clock.now
        async with opened(self.bot.database) as database:
            while True:
                await self._let_it_work()
                async with database.transaction() as sql:
                    owed = [it for audit in self._audits for it in await audit.channels(sql)]
                longest = round(now() - min(since.values(), default=now()))
                self.counts[SLOWEST] = max(self.counts[SLOWEST], longest)
                if longest > LONGEST_OWED:
                    self.wrong += [f"after {longest} s, {it}" for it in since]
                if longest > LONGEST_OWED or not owed:
                    return
                since = {it: since.get(it, now()) for it in owed}
                await self.discord.skip(10)

    async def _let_it_work(self):
        """Or a second spent drawing a replay would be counted as minutes."""
        due = "SELECT 1 FROM deadlines WHERE due <= ? AND kind != 'scrub'"  # which rests unseen
        for _ in range(10 * LONGEST_WORK):
            await asyncio.sleep(0.1)
            if not look_up(self.bot, due, self.discord.clock.now()):
                return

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

    async def _play_on(self, *, to_podiums):
        """Until every series has standings to check, or even a podium."""
        series, field = self.tables[0], self.field
        goals = [
            ([series], series.channel, STANDINGS),
            ([field], field.channel, PODIUM if to_podiums else STANDINGS),
            (self.regulars, self.season, PODIUM if to_podiums else STAGE_RESULTS),
        ]
        series.thinking = field.thinking = 0
        players = asyncio.gather(
            *(
                player.play(partial(posted, channel, kind), LONGEST_PLAY)
                for players, channel, kind in goals
                for player in players
            )
        )
        while self.bot.killed or not players.done():
            if self.bot.killed:
                await self._one_life()
                await self._start()
                continue
            await asyncio.sleep(0.3)
            await self.triallists.play(lambda: not self.daily.may_fall_silent, 1)
            if self._pass_a_night():
                await self.bot.wait_until_online()
            await self.discord.skip(10)
        series.thinking = field.thinking = 0.1
        if not all(await players):
            self.wrong.append("a series never got as far as its standings or its podium")

    def _pass_a_night(self):
        """Be down until a stage's close, if all have driven it and the day has had its post."""
        stage, daily = open_stage(self.bot, self.season), self.daily
        is_driven = stage and len(stage.finishers) == len(self.regulars)
        if not is_driven or daily.is_awaited or daily.may_fall_silent:
            return False
        self.counts["nights passed"] += 1
        self.discord.clock.jump(max(0, stage.closes - self.discord.clock.now()))
        return True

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
        if kind != "while catching up" and not self.bot.killed:
            await self._suffer()
        if self.bot.killed:
            pass
        elif "request" not in kind:
            await asyncio.sleep(self.random.uniform(0, 0.3))
        else:
            fault = Fault(RESET, kind == "after a request", self.bot.kill)
            method = self.random.choice(("/messages", "/messages", "/callback", "{message_id}"))
            caught = self.discord.front.once(lambda call: call.path.endswith(method), fault)
            for _ in range(60):
                if self.bot.killed:
                    break
                await asyncio.sleep(0.01)
            kind = kind if caught else "at any moment"
            self.discord.front.meddle = self._meddle
        if await self.bot.stop(signal.SIGKILL) != -signal.SIGKILL:
            self.wrong.append("the bot had stopped by itself")
        self.counts["kills"] += 1
        self.counts[f"kills {self._aimed_at or kind}"] += 1
        self._aimed_at = None

    async def _suffer(self):
        if not self._misfortunes:
            self._misfortunes = [self._lock, self._fill, self._cut, self._forbid, self._archive]
            self.random.shuffle(self._misfortunes)
        await asyncio.sleep(self.random.uniform(0.2, 0.8))
        if not self.bot.killed:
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

    def _step_of(self, call):
        """Which step of a series or of the day a request takes, if any."""
        channel = self.discord.channels.get(int(call.at.get("channel_id", 0)))
        if call.path.endswith("/threads"):
            return "thread"
        if call.method == "PATCH" and call.path.endswith("{channel_id}"):
            return "thread's archiving"
        if call.method == "DELETE" and int(call.at["message_id"]) in self.discord.channels:
            return "deletion of a thread's first line"
        if (call.method, call.path) != ("POST", MESSAGES):
            return None
        rows = call.body.get("components") or []
        ids = [control["custom_id"] for row in rows for control in row["components"]]
        if channel is self.daily.channel:
            return "daily post"
        if channel is self.field.channel and not (ids or call.files):
            return "thread's first line"
        if channel.parent is self.field.channel and not channel.messages:
            return "heat's first board"
        return kind_of(ids, [name for name, _ in call.files.values()])

    def _aim(self, call):
        """A kill just after such a step or, every other time, just before it."""
        if not (self._to_aim and not self.bot.killed and (step := self._step_of(call))):
            return None
        if self._aimed[step] and self._dice.random() > self._again:
            return None
        self._to_aim -= 1
        self._aimed[step] += 1
        after = (self._aimed[step] + self._seed) % 2 == 0
        self._aimed_at = f"aimed at the {step}"
        return Fault(RESET, after, self.bot.kill)

    def _meddle(self, call):
        if kill := self._aim(call):
            return kill
        if self._dice.random() < FAULTY_SHARE:
            fault = self._dice.choice(FAULTS)
            answer = "5xx" if fault.answer in (500, 502, 503) else fault.answer
            self.counts[f"{answer} {'after' if fault.after else 'before'} the effect"] += 1
            return fault
        return None


def _is_unforeseen(line):
    # discord.py logs each attempt to reconnect as an error.
    return " ERROR " in line and "discord.shard" not in line
