"""Kill the real bot, fail its requests and fill its disk, then check that nothing was lost.

The bot waits two minutes a login once it has restarted twenty times. Its clock is moved on by
that long instead of waiting, and the total is printed.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path

from tests.wire.disk import small_disk
from tests.wire.process import Bot
from tests.wire.standin import Discord
from tests.wire.storm import Storm


async def main(kills: int, seed: int) -> int:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, small_disk(Path(folder, "disk")) as disk:
        print(f"full disks by {'a tmpfs' if disk.is_mount() else 'RLIMIT_FSIZE'}, seed {seed}")
        async with Discord() as discord, Bot(discord, folder, database=disk / "races.db") as bot:
            storm = Storm(discord, bot, seed)
            await storm.blow(kills)
            log = bot.log
    for counts in (storm.counts, storm.audit.counts, storm.triallists.counts):
        print(*(f"{count:>7} {what}" for what, count in sorted(counts.items())), "", sep="\n")
    hours = discord.clock.skipped / 3600
    print(f"{time.monotonic() - began:.0f} s, and {hours:.1f} hours skipped on the bot's clock")
    print(f"{len(storm.wrong)} things wrong", *dict.fromkeys(storm.wrong), sep="\n")
    if storm.wrong:
        with tempfile.NamedTemporaryFile(
            "w", prefix="faults-", suffix=".log", delete=False
        ) as file:
            file.write(log)
        print(f"The bot's log is in {file.name}")
    return bool(storm.wrong)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
