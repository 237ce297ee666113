"""`racetrack solve`."""

import json
from collections.abc import Sequence
from pathlib import Path

from bot.cli import files, track_file
from bot.cli.terminal import BadInput, count, say
from bot.drivers.solver import best_line, solve
from bot.game.play import IllegalStart, start
from bot.game.record import write_move
from bot.game.referee import Ruling
from bot.game.rules import RuleError, Rules, with_option
from bot.scenes import track_scene
from renderers.boards.board import draw


def solve_track(typed: str, options: Sequence[str], as_json: bool, png: Path | None) -> None:
    rules, source = _rules(options), track_file.load(typed)
    track = source.track
    files.check_distinct([source.path], png)
    try:
        race = start(track, rules, track.front_row[:1])
    except IllegalStart as error:
        raise BadInput(f"{track.name} cannot be raced under these rules: {error}.") from None
    solution = solve(track, rules)
    line: list[Ruling] = []
    if solution.start:
        race = start(track, rules, [solution.start])
        line = best_line(race, race.cars[0], solution)
    if png:
        points = [solution.start, *(move.landing for move in line)] if solution.start else []
        caption = f"Par {solution.par}" if solution.par else "No way to finish"
        files.write({png: draw(track_scene(track, caption=caption, line=points))})
    if as_json:
        moves = [write_move(0, move.pick) for move in line]
        say(json.dumps({"par": solution.par, "start": solution.start, "moves": moves}))
    elif solution.par is None:
        say(f"{track.name}: no car can finish under these rules without crashing.")
    else:
        say(f"{track.name}: par {count(solution.par, 'move')}, starting at {solution.start}")
        for number, move in enumerate(line, 1):
            verb, (across, down) = "roll  " if move.pick.roll else "adjust", move.pick.adjust
            say(f"{number:4}  {verb} ({across:2}, {down:2})  to {move.landing}")


def _rules(options: Sequence[str]) -> Rules:
    rules = Rules()
    for option in options:
        name, equals, value = option.partition("=")
        if not equals:
            raise BadInput(f"--rule takes NAME=VALUE, such as speed_cap=4, not {option!r}.")
        try:
            rules = with_option(rules, name, value)
        except RuleError as error:
            raise BadInput(str(error)) from None
    return rules
