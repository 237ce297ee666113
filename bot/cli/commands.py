"""Every command and option. Each imports what it needs when it runs, so that help is instant."""

import signal
from collections.abc import Sequence
from contextlib import suppress

import typer

from bot.cli.terminal import BAD_INPUT, BadInput, complain, say
from bot.host import SetupError

app = typer.Typer(help="Racetrack for Discord.", add_completion=False, rich_markup_mode=None)


def invoke(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    try:
        return typer.main.get_command(app).main(arguments, "racetrack", standalone_mode=False) or 0
    except (BadInput, SetupError) as error:
        complain(str(error))
    return BAD_INPUT


@app.command()
def run() -> None:
    """Run the bot, with DISCORD_TOKEN and RACETRACK_DATABASE from the environment or .env."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        from bot.host import runner, settings

        runner.run(settings.load())


@app.command()
def health() -> None:
    """Exit with status 0 if the bot is running and connected to Discord, otherwise 1."""
    from bot.host import pulse, settings

    if trouble := pulse.trouble(settings.load().database):
        complain(trouble)
        raise typer.Exit(1)
    say("The bot is connected to Discord.")
