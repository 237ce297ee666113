"""Every command and option. Each imports what it needs when it runs, so that help is instant."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from bot.cli.terminal import BAD_INPUT, BadInput, complain, say
from bot.host import SetupError
from tracks.generate import Hazards, Kind, Length, Spec, Twist
from tracks.track import TrackError

app = typer.Typer(
    invoke_without_command=True,
    help="Racetrack, the squared-paper game of momentum, as a Discord bot.",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
track_app = typer.Typer(help="List, check, generate and trace tracks.")
app.add_typer(track_app, name="track")

File = Annotated[Path, Argument(metavar="FILE")]
TrackName = Annotated[str, Argument(metavar="TRACK", help="A library track's name, or a file.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Output = Annotated[Path, Option("-o", "--output", metavar="FILE", help="The track file to write.")]
Preview = Annotated[Path | None, Option(metavar="FILE", help="Draw the track and its best line.")]

_DEMO_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")


def invoke(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    try:
        return typer.main.get_command(app).main(arguments, "racetrack", standalone_mode=False) or 0
    except (BadInput, SetupError) as error:
        complain(str(error))
    except TrackError as error:
        complain(str(error))
        if sys.stderr.isatty():  # a script is promised one line
            for row in error.figure.splitlines():
                complain(row)
    except typer.TyperException as error:
        complain(f"{error.format_message().rstrip('.')} (see --help)")
    return BAD_INPUT


@app.callback()
def _help_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@contextmanager
def _stoppable() -> Iterator[None]:
    """Stopping is no error, even while still loading."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@app.command()
def run() -> None:
    """Run the bot.

    Reads DISCORD_TOKEN and RACETRACK_DATABASE from the environment or .env.
    """
    with _stoppable():
        from bot.host import runner, settings

        runner.run(settings.load())


@app.command()
def demo(
    browser: Annotated[bool, Option(help="Open the page, or only print its address.")] = True,
) -> None:
    """Play the bot in a local browser, with no token."""
    if not all(map(find_spec, _DEMO_MODULES)):
        raise BadInput(
            "The demo needs the `demo` extra. In a clone, run `uv run racetrack demo`, "
            "or install with `uv tool install '.[demo]'`."
        )
    with _stoppable():
        from bot.demo import simulation

        simulation.run(browser)


@app.command()
def solve(
    track: TrackName,
    rule: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUE", help="Such as laps=2, speed_cap=4 or stopping=true."),
    ] = None,
    json: Json = False,
    png: Preview = None,
) -> None:
    """Find a track's par and its best line."""
    from bot.cli import solving

    solving.solve_track(track, rule or [], json, png)


@app.command()
def replay(
    records: Annotated[list[Path], Argument(metavar="RECORD...")],
    json: Json = False,
    png: Annotated[Path | None, Option(metavar="FILE", help="Draw the board.")] = None,
    gif: Annotated[Path | None, Option(metavar="FILE", help="Animate the race.")] = None,
) -> None:
    """Referee race records."""
    from bot.cli import replaying

    if not replaying.replay(records, json, png, gif):
        raise typer.Exit(BAD_INPUT)


@track_app.command("list")
def list_tracks() -> None:
    """List the tracks that every server has."""
    from bot.cli import workshop

    workshop.list_library()


@track_app.command()
def check(track: TrackName, png: Preview = None) -> None:
    """Check that a track can be raced, and find its par."""
    from bot.cli import workshop

    workshop.check(track, png)


@track_app.command()
def generate(
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same track.")],
    output: Output,
    kind: Kind = Kind.CIRCUIT,
    length: Length = Length.MEDIUM,
    twist: Twist = Twist.TWISTY,
    hazards: Hazards = Hazards.NONE,
    png: Preview = None,
) -> None:
    """Make a track from a seed."""
    from bot.cli import workshop

    workshop.generate(seed, Spec(length, twist, hazards), kind, output, png)


@track_app.command()
def trace(
    image: Annotated[Path, Argument(metavar="IMAGE")],
    output: Output,
    png: Preview = None,
    seen: Annotated[
        Path | None, Option(metavar="FILE", help="If tracing fails, draw what was seen.")
    ] = None,
) -> None:
    """Make a track from a photo or a drawing."""
    from bot.cli import workshop

    workshop.trace_picture(image, output, png, seen)


@app.command()
def backup(file: File) -> None:
    """Copy the database, even while the bot runs."""
    from bot.cli import backups
    from bot.host import settings

    backups.back_up(settings.load().database, file)


@app.command()
def restore(file: File) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.cli import backups
    from bot.host import settings

    backups.restore(settings.load().database, file)


@app.command()
def health() -> None:
    """Fail unless the bot is running and connected to Discord."""
    from bot.host import pulse, settings

    if trouble := pulse.trouble(settings.load().database):
        complain(trouble)
        raise typer.Exit(1)
    say("The bot is connected to Discord.")
