"""What simulated players look up in the bot's database, so that they need read no language."""

import json
import sqlite3
import zlib
from contextlib import closing
from functools import cache

from pydantic import TypeAdapter

from bot.game.braking import braking
from bot.game.race import Car, Race
from bot.game.referee import rulings
from bot.game.result import to_go
from bot.game.rules import Rules
from bot.trials.model.trial import RULES
from tracks.geometry import STILL
from tracks.text import read_track

KEEP = 4
_CAR, _track, _rules = TypeAdapter(Car), cache(read_track), cache(TypeAdapter(Rules).validate_json)


def look_up(bot, query, *values):
    """It only reads and keeps nothing open, so it neither mends nor holds up the database."""
    with closing(sqlite3.connect(f"file:{bot.database}?mode=ro", uri=True, timeout=30)) as sql:
        return sql.execute(query, values).fetchall()


def has_series(bot, channel):
    """Whether one is being held there, or has yet to say that it is over."""
    live = """SELECT 1 FROM series WHERE channel = ?
              AND (status = 'live' OR state ->> 'posted' < state ->> 'notice')"""
    return bool(look_up(bot, live, channel.id))


def picks_in_heat(bot, heat, user):
    [(text, rules, state, seat)] = look_up(
        bot,
        """SELECT text, rules, race, number FROM heats JOIN layouts ON digest = layout
           JOIN seats ON heat = heats.id WHERE heats.id = ? AND user = ?""",
        *(heat, user.id),
    )
    state = json.loads(state)
    cars = tuple(map(_CAR.validate_python, state.pop("cars")))
    return _ranked(Race(_track(text), _rules(rules), cars, **state), seat)


def picks_in_run(bot, run):
    [(text, packed)] = look_up(
        bot,
        """SELECT text, drive FROM runs JOIN trials ON trials.id = trial
           JOIN layouts ON digest = layout WHERE runs.id = ?""",
        run,
    )
    drive = json.loads(zlib.decompress(packed))
    return _ranked(Race(_track(text), RULES, (_CAR.validate_python(drive["car"]),)), 0)


def _ranked(race, seat):
    """The safe picks, best first, by no more than a board's alt text would tell."""
    car = race.cars[seat]
    if not car.running:  # the board is behind
        return [KEEP]

    def worth(after):
        if not after.running:
            return True, True, 0
        moves = not after.velocity == car.velocity == STILL
        return moves, not braking(race, after).crashes, -to_go(race, after)

    ruled = enumerate(rulings(race, seat))
    safe = {pick: worth(ruling.after) for pick, ruling in ruled if ruling.safe}
    return sorted(safe, key=safe.get, reverse=True) or [KEEP]
