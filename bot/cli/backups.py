"""`racetrack backup` and `racetrack restore`."""

import asyncio
from pathlib import Path

from bot.admin.service import backups
from bot.cli import files
from bot.cli.terminal import BadInput, say
from bot.core.database import StorageError
from bot.host import logins, pulse


def back_up(database: Path, file: Path) -> None:
    own = (*backups.SUFFIXES, pulse.LOCK, pulse.HEARTBEAT, logins.SUFFIX)
    files.check_distinct([Path(f"{database}{suffix}") for suffix in own], file)
    try:
        with files.replacing(file) as draft:
            if any(Path(f"{file.resolve()}{suffix}").exists() for suffix in backups.JOURNALS):
                raise BadInput(
                    f"{file} is open as a database, or was left so. Choose another name."
                )
            backups.copy(database, draft)
    except StorageError as error:
        raise BadInput(f"Cannot back up {database} (RACETRACK_DATABASE): {error}.") from None
    say(f"Copied {database} to {file}.")


def restore(database: Path, file: Path) -> None:
    files.check_distinct([file], database)
    try:
        with pulse.claim(database), files.replacing(database) as draft:
            aside = asyncio.run(backups.make_way(database, file, draft))
    except StorageError as error:
        raise BadInput(f"Cannot restore {file}: {error}.") from None
    say(f"Restored {database} from {file}.")
    if aside.exists():
        say(
            f"The database that was there is now {aside}. Delete it once all is well. If it is "
            "damaged and you want it, move it: the bot deletes it when someone erases their data."
        )
