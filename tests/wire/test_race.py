import random

from tests.wire.players import Table, boards, results
from tests.wire.process import Bot
from tests.wire.standin import Discord


async def test_a_whole_race(tmp_path):
    async with Discord() as discord, Bot(discord, tmp_path) as bot:
        channel, users = (
            discord.channel(discord.server()),
            [discord.user(n) for n in ("Ann", "Bob")],
        )
        await bot.start()
        table = Table(discord, channel, users, random.Random(1), preset="Casual", track="Oval")
        assert await table.play(lambda: results(channel), 60), bot.log
        assert not boards(channel)
        assert not discord.front.complaints
