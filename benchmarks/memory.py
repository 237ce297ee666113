"""What three small servers cost, in the real `racetrack run` process and its workers. Linux only.

    uv run python -m benchmarks.memory

It prints the sum of their proportional set sizes. Other programs, such as this one, bear part of
any library that they share with the bot, so it also prints what the bot would hold alone.
"""

import asyncio
import random
import re
import signal
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from benchmarks.full_caches import FULL
from benchmarks.load import photo, staged, upload
from benchmarks.solver import ring
from benchmarks.stock import NAMES, person
from benchmarks.tracer import largest
from bot.core.times import MINUTE
from tests.wire.model import Channel, User
from tests.wire.players import Table, results
from tests.wire.process import Bot
from tests.wire.standin import Discord, until
from tracks.text import write_track
from tracks.trace.limits import MAX_PICTURE_BYTES
from words import languages

FILL_ON_A_SIGNAL = Path(__file__).with_name("full_caches.py").read_text() + "\nfill_on_a_signal()"
_MAPPING = re.compile(
    r"^\w+-\w+ \S+ (\w+) \S+ (\d+).*?^Rss: +(\d+).*?^Anonymous: +(\d+)", re.M | re.S
)


def proportional(pid: int) -> float:
    with suppress(OSError, IndexError):  # it has just exited
        return (
            int(re.findall(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[0]) / 1024
        )
    return 0


def alone(family: list[int]) -> float:
    """Their megabytes if nothing else ran: all their own pages, and each mapped file's once."""
    own, files = 0, Counter[tuple[str, str]]()
    for pid in family:
        with suppress(OSError):
            for offset, inode, resident, anonymous in _MAPPING.findall(
                Path(f"/proc/{pid}/smaps").read_text()
            ):
                own += int(anonymous)
                files[inode, offset] = max(files[inode, offset], int(resident) - int(anonymous))
    return (own + files.total()) / 1024


async def measure(title: str, bot: Bot, work: Awaitable[object] | None = None) -> None:
    """Print the most that was held during `work`, or what is held now."""
    task, samples = asyncio.ensure_future(work or asyncio.sleep(0)), []
    while not samples or not task.done():
        await asyncio.sleep(0.02)
        family = bot.family()
        samples.append((alone(family), sum(map(proportional, family)), len(family)))
    await task
    most, shared, processes = map(max, zip(*samples, strict=True))
    print(f"{title}: {shared:.0f} MB, or {most:.0f} MB alone; {processes} processes", flush=True)


async def race(bot: Bot, channel: Channel, users: list[User], track: str) -> None:
    table = Table(bot, channel, users, random.Random(1), preset="Casual", track=track)
    table.computers, table.thinking, table.patience = 2, 0.8, 20
    assert await table.play(lambda: results(channel), 600)

    def replayed() -> bool:
        return any(".gif" in "".join(message.files) for message in channel.messages.values())

    await until(replayed, "the replay")


async def ask(
    discord: Discord, user: User, channel: Channel, command: str, **given: object
) -> None:
    await discord.skip(MINUTE)  # past any cooldown
    asked = discord.command(user, channel, command, **given)
    await until(lambda: asked.replies and asked.replies[-1].alt_text, command)


async def evening(discord: Discord, bot: Bot) -> None:
    """Three races at once, one on a fresh track, then browsing and three generated tracks.

    The races are in servers of three languages, and the browsing is done in every language.
    """
    servers, users = list(discord.servers), [person(discord, name) for name in NAMES]
    for server, language in zip(servers, cycle(reversed(languages()))):
        host, channel = discord.user("Host", admin=True), discord.channel(server)
        asked = discord.command(host, channel, "settings server", language=language)
        await until(lambda asked=asked: asked.replies, "a server's language")
    await asyncio.gather(
        *(
            race(bot, discord.channel(servers[n]), users[2 * n : 2 * n + 2], track)
            for n, track in enumerate(("oval", "jellybean", "fresh-1"))
        )
    )
    for _ in languages():
        reader = person(discord, "Reader")
        for command in "track list", "help":
            await ask(discord, reader, channel, command)
    for seed, length in enumerate(("short", "medium", "long")):
        await ask(discord, users[0], channel, "track generate", seed=seed, length=length)


async def at_the_limits(discord: Discord, bot: Bot) -> None:
    """The costliest jobs that are admitted, each beside full caches."""
    jobs = {
        "The largest WebP": largest("WebP"),
        "The largest WebP of 25 MB": largest("WebP", MAX_PICTURE_BYTES),
        "The largest PNG of 25 MB": largest("PNG with alpha", MAX_PICTURE_BYTES),
        "A phone's HEIC of 25 MB": largest("HEIC in tiles, as from a phone", MAX_PICTURE_BYTES),
        "The largest PNG": largest("PNG with alpha"),
        "A ring 200x200 and 27 wide": write_track(ring(200, 200, 27)).encode(),
    }
    for fills, (name, file) in enumerate(jobs.items()):
        bot.kill(signal.SIGUSR1)
        await until(lambda fills=fills: bot.log.count(FULL) > fills, "full caches", 120)
        await measure(f"{name}, with full caches", bot, upload(discord, file))


async def main() -> None:
    jpeg = photo()
    async with staged(3) as (discord, bot):
        bot.environment["WIRE_PLANT"] = FILL_ON_A_SIGNAL
        await bot.start()
        print(f"languages: {', '.join(languages())}")
        await measure("Online", bot)
        await measure("Racing and generating", bot, evening(discord, bot))
        await measure("Tracing a 12-megapixel JPEG", bot, upload(discord, jpeg))
        await discord.skip(20 * MINUTE)
        await measure("After twenty quiet minutes", bot)
        await at_the_limits(discord, bot)


if __name__ == "__main__":
    asyncio.run(main())
