"""Backing the database up, and putting a backup in its place."""

from pathlib import Path

from bot.admin.store import backups, erasure_file
from bot.admin.store.backups import JOURNALS as JOURNALS
from bot.admin.store.backups import copy as copy
from bot.core.database import Database
from bot.races.service.heats import LIVE

# What follows the database's name in those of its own files.
SUFFIXES = "", *JOURNALS, erasure_file.SUFFIX


async def make_way(database: Path, backup: Path, draft: Path) -> Path:
    """Ready a backup in `draft` to become the database, and return where that is set aside."""
    copy(backup, draft)
    restored = Database(draft)
    await restored.open()  # which migrates it, or refuses a newer release's
    await restored.close()
    # The database may be of a release that kept its erasures nowhere else.
    erasure_file.take_in(database, backups.erasures_in(database))
    backups.take_over(draft, database, LIVE)
    return backups.set_aside(database)
