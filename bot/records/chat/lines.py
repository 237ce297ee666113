"""Track records in words."""

from dataclasses import replace

from bot.chat.text import driver, drivers, fitted
from bot.core.service import Service
from bot.driving.chat.words import against_par
from bot.game.rules import PRESETS, Preset
from bot.records.model import Best, Record, RuleClass
from bot.records.store import times
from bot.servers.chat.rule_words import PRESET_LABELS, rule
from tracks.track import Track
from words import Later, Text, brief, dotted, joined, listed, say

MAX_RECORDS = 5
MAX_HOLDERS = 2
MAX_EQUALLERS = 15  # of all a track's records together
LENGTH = 1500  # characters, of the 2,000 in a message


async def record_lines(service: Service, server: int, track: Track) -> Text:
    """A track's records in this server, those under a preset first."""
    found = await times.on_track(service.db, server, track.digest)
    found.sort(key=lambda record: (record.rules.laps, _preset_number(record.rules)))
    shown, rows = found[:MAX_RECORDS], []
    for record in shown:
        row = dotted("⏱️ **" + time_of(record) + "**", rules_of(record.rules), holders(record))
        if level := drivers([it[1:] for it in await times.equallers(service.db, record)]):
            row += "\n-# " + equalled_by(level, MAX_EQUALLERS // len(shown))
        rows.append(row)
    return fitted(rows, LENGTH, left_out=len(found) - len(shown))


def equalled_by(names: list[Text], most: int | None = None) -> Text:
    return say("Record equalled by {names}.", names=listed(names, most=most))


def holders(record: Record) -> Text:
    return listed(map(driver, record.holders), most=MAX_HOLDERS)


def time_of(time: Record | Best) -> Later:
    moves = brief("{n} move", "{n} moves", n=time.rounds)
    return moves + " (" + against_par(time.rounds, time.par) + ")"


def rules_of(rules: RuleClass) -> Later:
    """The first preset that is in the class or, failing one, what sets it apart."""
    preset = _preset_in(rules)
    parts = [PRESET_LABELS[preset]] if preset else _differences(rules)
    laps = rule("laps", rules.laps) if rules.laps > 1 else None
    return joined(", ", [*parts, laps])


def _preset_in(rules: RuleClass) -> Preset | None:
    one_lap = replace(rules, laps=1)
    return next((key for key, its in PRESETS.items() if RuleClass.under(its) == one_lap), None)


def _preset_number(rules: RuleClass) -> int:
    return [*PRESETS, None].index(_preset_in(rules))


def _differences(rules: RuleClass) -> list[Text]:
    parts: list[Text] = []
    if rules.speed_cap:
        parts.append(rule("speed_cap", rules.speed_cap))
    if rules.stopping:
        parts.append(rule("stopping", rules.stopping))
    if rules.brake is not None:
        parts.append(rule("penalty", rules.brake))
    return parts
