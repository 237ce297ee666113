"""Kill the real bot, fail its requests and fill its disk, then check that nothing was lost.

The bot waits two minutes a login once it has restarted twenty times. Its clock is moved on by
that long instead of waiting, and the total is printed. Days pass the same way, as outages.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tests.wire.disk import small_disk
from tests.wire.process import Bot
from tests.wire.standin import Discord
from tests.wire.storm import SLOWEST, Storm


class Report(NamedTuple):
    done: Counter[str]
    checked: Counter[str]
    wrong: list[str]


async def _blow(kills: int, seed: int) -> Report:
    with tempfile.TemporaryDirectory() as folder, small_disk(Path(folder, "disk")) as disk:
        print(f"seed {seed}: full disks by {'a tmpfs' if disk.is_mount() else 'RLIMIT_FSIZE'}")
        async with Discord() as discord, Bot(discord, folder, database=disk / "races.db") as bot:
            storm = Storm(discord, bot, seed)
            await storm.blow(kills, to_podiums=True)
            storm.counts["hours skipped on the bot's clock"] = round(discord.clock.skipped / 3600)
    if storm.wrong:
        with tempfile.NamedTemporaryFile("w", prefix="faults-", suffix=".log", delete=False) as log:
            log.write(bot.log)
        print(f"seed {seed}: the bot's log is in {log.name}")
    checked = storm.audit.counts + storm.triallists.counts + storm.daily.counts
    return Report(storm.counts, checked, [f"seed {seed}: {fault}" for fault in storm.wrong])


def blow(kills: int, seed: int) -> Report:
    return asyncio.run(_blow(kills, seed))


def main(kills: int, seed: int, storms: int) -> int:
    began, shares = time.monotonic(), [(kills + n) // storms for n in range(storms)]
    with ProcessPoolExecutor(storms) as pool:
        reports = list(pool.map(blow, shares, range(seed, seed + storms)))
    done = sum((it.done for it in reports), Counter[str]())
    done[SLOWEST] = max(it.done[SLOWEST] for it in reports)
    for counts in (done, sum((it.checked for it in reports), Counter[str]())):
        print(*(f"{count:>7} {what}" for what, count in sorted(counts.items())), "", sep="\n")
    wrong = [fault for it in reports for fault in it.wrong]
    print(f"{time.monotonic() - began:.0f} s, {len(wrong)} things wrong")
    print(*dict.fromkeys(wrong), sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="in all")
    parser.add_argument("--seed", type=int, default=1, help="of the first storm")
    parser.add_argument("--storms", type=int, default=2, help="side by side, each with its own bot")
    sys.exit(main(**vars(parser.parse_args())))
