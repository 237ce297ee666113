"""One running bot that a module's tests share, each in a channel of its own."""

import asyncio
import random
import signal
from contextlib import asynccontextmanager

from bot.host.logins import Logins
from tests.wire import openapi
from tests.wire.audit import Audit, opened
from tests.wire.players import Table, awaited, results, sight
from tests.wire.process import Bot
from tests.wire.standin import Discord, until


class Scene:
    def __init__(self, discord, bot):
        self.discord, self.bot, self.front = discord, bot, discord.front
        self.tables = []
        self.audit = Audit(discord, self.tables)
        self.server = discord.server()

    def table(self, command="race new", parent=None, preset="Casual", **place):
        users = [self.discord.user(name, admin=True) for name in ("Ann", "Bob")]
        channel = self.discord.channel(self.server, parent, **place)
        options = {"preset": preset, "track": "Oval"}
        self.tables.append(Table(self.bot, channel, users, random.Random(1), command, **options))
        self.tables[-1].patience = 10
        return self.tables[-1]

    async def race(self, *arguments, **named):
        """A race that has just started, and whose board is on record."""
        table = self.table(*arguments, **named)
        assert await table.play(lambda: table.board and sight(table.board), 60), self.bot.log
        await self.settle(table)
        return table

    async def finish(self, table):
        assert await table.play(lambda: results(table.channel), 60), self.bot.log

    @staticmethod
    def driver(table):
        return next(user for user in table.users if user.id in awaited(table.board))

    async def ask(self, table, command, **values):
        return await self.said(
            self.discord.command(table.users[0], table.channel, command, **values)
        )

    async def said(self, interaction):
        await until(lambda: interaction.replies or interaction.data, "an answer")
        return interaction

    async def skip_until(self, condition, step=5):
        for _ in range(600):
            if value := condition():
                return value
            await self.discord.skip(step)
            await asyncio.sleep(0.05)
        raise TimeoutError(self.bot.log)

    async def settle(self, table, *, seconds=0):
        """Wait until the table's channel is right, letting up to so many seconds be skipped."""
        async with opened(self.bot.database) as sql:
            for attempt in range(600):
                if not (wrong := await self.audit.channels(sql, table.channel)):
                    return
                await asyncio.sleep(0.03)
                await self.discord.skip(5 * (attempt < seconds // 5))
        raise AssertionError(wrong, self.bot.log)

    async def owed(self, kind):
        async with opened(self.bot.database) as sql:
            return await sql.run("SELECT 1 FROM deadlines WHERE kind = ?", kind)

    async def restart(self, *, online=True):
        """After an outage that outlasts every nonce."""
        await self.bot.stop(signal.SIGKILL)
        clock = self.discord.clock
        clock.jump(600 + Logins(self.bot.database).wait(clock.now()))
        await (self.bot.start() if online else self.bot.launch())

    async def history(self):
        async with opened(self.bot.database) as sql:
            return await self.audit.history(sql)


@asynccontextmanager
async def staged(folder, **options):
    async with Discord() as discord, Bot(discord, folder, **options) as bot:
        scene, discord.front.calls = Scene(discord, bot), []
        await bot.start()
        yield scene
    assert not discord.front.complaints
    if openapi.PATH:
        assert not openapi.departures(discord.front.calls)
