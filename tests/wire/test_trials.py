"""Proof that the audit of trials can fail. The storm runs it on a sound bot."""

import random
import sqlite3
from contextlib import closing

from tests.wire.audit import opened
from tests.wire.scene import staged
from tests.wire.trials import Triallists

FAULTY = """
from bot.core.database import StorageError, has_written
from bot.trials.service import runs

async def move(service, run, person, played, *rest, move=runs.move):
    moved = await move(service, run, person, played, *rest)
    if played < 6:  # several, since the other half of a double tap excuses one
        has_written.set(False)
        raise StorageError("planted")
    return moved

runs.move = move
"""


async def test_planted_faults_in_trials_are_found(tmp_path):
    async with staged(tmp_path, plant=FAULTY) as scene:
        channel = scene.discord.channel(scene.server)
        people, said = Triallists(scene.bot, channel, random.Random(1)), channel.messages
        assert await people.play(lambda: people.challenge, 60)
        with closing(sqlite3.connect(scene.bot.database)) as database:
            database.execute("VACUUM INTO ?", [str(tmp_path / "earlier.db")])
        assert await people.play(lambda: any(m.control("drive:1:run") for m in said.values()), 60)
        people.challenge.content = ""
        scene.discord.post(channel, people.challenge.json() | {"attachments": []}, {})
        async with opened(scene.bot.database) as now, opened(tmp_path / "earlier.db") as earlier:
            found = "\n".join(await people.channels(now) + await people.history(now))
            lost = "\n".join(await people.history(earlier))
    assert "that was not made" in found
    assert "trial 1 has a post that is out of date" in found
    assert "drive:1:post was posted 2 times" in found
    assert "run 1 does not hold what it showed" in lost
