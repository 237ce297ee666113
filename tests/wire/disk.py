"""Real trouble for the bot's database: another program's lock, and a full disk."""

import os
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress


@contextmanager
def small_disk(folder):
    """Mount a small tmpfs on a new folder, where that is allowed."""
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder]
    mounted = subprocess.run(command, capture_output=True, check=False).returncode == 0
    try:
        yield folder
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, timeout=30, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot, room=0):
    """Leave only `room` bytes: on the small disk if it has one, else by the process's limit."""
    with closing(sqlite3.connect(bot.database, timeout=5)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or the log would reuse its own space
    folder, pid = bot.database.parent, bot.process.pid
    if folder.is_mount():
        ballast = folder / "ballast"
        with ballast.open("wb") as file, suppress(OSError):
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(folder).free - room)
        try:
            yield
        finally:
            ballast.unlink()
    else:
        usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, usual[1]))
        try:
            yield
        finally:
            if bot.alive and bot.process.pid == pid:
                with suppress(ProcessLookupError):
                    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
