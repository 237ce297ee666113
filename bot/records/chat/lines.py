"""Track records in words."""

from dataclasses import replace

from bot.chat.text import count, listed, name, names_of, within
from bot.core.service import Service
from bot.driving.chat import words
from bot.game.rules import PRESETS
from bot.records.model import Record, RuleClass
from bot.records.store import times
from bot.servers.chat.rule_words import PRESET_LABELS
from tracks.track import Track

MAX_LINES = 5
MAX_HOLDERS = 2
EQUALLERS_LENGTH = 900  # characters, of the 2,000 in a message


async def record_lines(service: Service, server: int, track: Track) -> list[str]:
    """A line for each of a track's records in this server, the plainest rules first."""
    found = await times.on_track(service.db, server, track.digest)
    found.sort(key=lambda record: (record.rules.laps, len(rules_of(record.rules))))
    lines = []
    for record in found[:MAX_LINES]:
        lines.append(f"⏱️ **{time_of(record)}** by {holders(record)} · {rules_of(record.rules)}")
        if level := names_of([it[1:] for it in await times.equallers(service.db, record)]):
            room = EQUALLERS_LENGTH // min(len(found), MAX_LINES)
            lines[-1] += f"\n-# Equalled by {within(level, room, between=', ')}"
    if len(found) > MAX_LINES:
        lines.append(f"…and {count(len(found) - MAX_LINES, 'more record')} under other rules.")
    return lines


def holders(record: Record) -> str:
    first, *others = record.holders
    if len(record.holders) > MAX_HOLDERS:
        return f"{name(first)} and {len(others)} others"
    return listed([name(holder) for holder in record.holders])


def time_of(record: Record) -> str:
    return f"{count(record.rounds, 'move')} ({words.against_par(record.rounds, record.par)})"


def rules_of(rules: RuleClass) -> str:
    """The first preset that is in the class or, failing one, what sets it apart."""
    presets = [
        key for key, its in PRESETS.items() if RuleClass.under(its) == replace(rules, laps=1)
    ]
    parts = [PRESET_LABELS[presets[0]]] if presets else _differences(rules)
    if rules.laps > 1:
        parts.append(count(rules.laps, "lap"))
    return ", ".join(parts)


def _differences(rules: RuleClass) -> list[str]:
    parts = []
    if rules.speed_cap:
        parts.append(f"top speed {rules.speed_cap}")
    if rules.stopping:
        parts.append("stopping allowed")
    if rules.brake is not None:
        parts.append(f"a crash costs {count(rules.brake, 'turn')}")
    return parts
