"""The `racetrack` command. Spawned workers import this too, so it loads nothing until called."""

import io
import os
import sys


def main() -> None:
    # NumPy would start a thread, with buffers, for each core of the machine. Workers inherit this.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from bot.cli.commands import invoke

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal can spell every name
    sys.exit(invoke())
