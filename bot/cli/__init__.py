"""The `racetrack` command. Spawned workers import this too, so it loads nothing until called."""


def main() -> None:
    from bot.cli.commands import invoke

    raise SystemExit(invoke())
