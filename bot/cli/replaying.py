"""`racetrack replay`."""

import json
from collections.abc import Sequence
from pathlib import Path

from bot.cli import files
from bot.cli.terminal import BadInput, complain, count, say
from bot.game.race import Race
from bot.game.record import (
    MAX_RECORD_BYTES,
    IllegalRecord,
    RecordError,
    read_record,
    referee_record,
    summary,
)
from bot.game.referee import to_move
from bot.game.result import places, running_order
from bot.scenes import board_scene, replay_scene
from renderers.boards.board import draw
from renderers.boards.replay import draw_replay


def replay(paths: Sequence[Path], as_json: bool, png: Path | None, gif: Path | None) -> bool:
    """Judge every record, whatever became of those before it. True if all were good."""
    if len(paths) > 1 and (png or gif):
        raise BadInput("--png and --gif draw one race, so give one record with them.")
    files.check_distinct(paths, png, gif)
    return all([_replay(path, as_json, png, gif) for path in paths])  # noqa: C419


def _replay(path: Path, as_json: bool, png: Path | None, gif: Path | None) -> bool:
    try:
        record = read_record(files.read(path, MAX_RECORD_BYTES))
        race, events = referee_record(record)
    except (BadInput, RecordError, IllegalRecord) as error:
        move = error.move if isinstance(error, IllegalRecord) else None
        where = f"{path}: " if move is None else f"{path}: moves[{move}]: "
        complain(str(error) if isinstance(error, BadInput) else f"{where}{error}")
        if as_json:
            say(json.dumps({"error": str(error), "move": move}))
        return False
    pictures = {}
    if png:
        pictures[png] = draw(board_scene(race, record.names, events, to_move(race)))
    if gif:
        pictures[gif] = draw_replay(replay_scene(race, record.names, events))
    files.write(pictures)
    if as_json:
        say(json.dumps(summary(race)))
    else:
        _describe(path, race, record.names)
    return True


def _describe(path: Path, race: Race, names: Sequence[str]) -> None:
    state = f"over after {count(race.round, 'round')}" if race.over else f"in round {race.round}"
    say(f"{path}: {state}")
    for seat in running_order(race):
        car = race.cars[seat]
        place = f"{places(race)[seat]}." if race.over else "-"
        motion = f" at {car.position}, velocity {car.velocity}" if car.running else ""
        say(f"  {place} {names[seat]}: {car.status.value}{motion}")
