"""Whether a bot is running on a database, and whether it can hear Discord."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.host import SetupError

LOCK, HEARTBEAT = "-lock", "-online"  # files beside the database
BEAT = 1  # seconds
STALE = 30
_PROBE = 0.5  # a health check holds the lock for a moment


@contextmanager
def claim(database: Path) -> Iterator[None]:
    """Be the only bot on a database. The operating system lets go if the process dies."""
    lock = _lock(database)
    try:
        lock.acquire(timeout=_PROBE)
    except Timeout:
        raise SetupError(
            f"Another Racetrack bot is already running on {database}. "
            "Stop it first, or set RACETRACK_DATABASE to another file."
        ) from None
    except OSError as error:
        raise unusable(database, error.strerror) from None
    try:
        _show(database, online=False)
        yield
    finally:
        _show(database, online=False)
        lock.release()


def unusable(database: Path, reason: object) -> SetupError:
    return SetupError(f"The database {database} (RACETRACK_DATABASE) cannot be used: {reason}.")


async def beat(database: Path, online: Callable[[], bool]) -> None:
    """Runs on the bot's event loop, so that a bot that hangs goes stale."""
    while True:
        _show(database, online())
        await asyncio.sleep(BEAT)


def trouble(database: Path) -> str | None:
    """What is wrong, or None if all is well."""
    if not _claimed(database):
        return f"No bot is running on {database}."
    try:
        silence = time.time() - _heartbeat(database).stat().st_mtime
    except FileNotFoundError:
        return "The bot is running, but is not connected to Discord or has no commands there."
    return f"The bot has not responded for {silence:.0f} s." if silence > STALE else None


def _claimed(database: Path) -> bool:
    lock = _lock(database)
    try:
        if Path(lock.lock_file).exists():
            lock.acquire(blocking=False)
            lock.release()
    except Timeout:
        return True
    except OSError as error:
        raise unusable(database, error.strerror) from None
    return False


def _show(database: Path, online: bool) -> None:
    with suppress(OSError):  # a full disk must not stop the bot, and fails the health check anyway
        if online:
            _heartbeat(database).touch()
        else:
            _heartbeat(database).unlink(missing_ok=True)


def _lock(database: Path) -> FileLock:
    return FileLock(f"{database}{LOCK}")


def _heartbeat(database: Path) -> Path:
    return Path(f"{database}{HEARTBEAT}")
