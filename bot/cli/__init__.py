"""The `racetrack` command. Spawned workers import this too, so it loads nothing until called."""

import io
import sys


def main() -> None:
    from bot.cli.commands import invoke

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal can spell every name
    sys.exit(invoke())
