"""Rules and presets in plain words."""

from dataclasses import replace
from typing import Any

from bot.chat.text import count, duration
from bot.game.rules import LIVE_CLOCK, PRESETS, Preset, Rules

PRESET_LABELS = {
    Preset.STANDARD: "Standard",
    Preset.FULL_CONTACT: "Full contact",
    Preset.CASUAL: "Casual",
    Preset.KIDS: "Kids",
    Preset.LIVE: "Live",
    Preset.BY_POST: "Play-by-post",
}
PRESET_BLURBS = {
    Preset.STANDARD: "A wall puts you out, and a car blocks its point",
    Preset.FULL_CONTACT: "Run into a car and you both crash",
    Preset.CASUAL: "A crash only costs two turns. Best for a first race",
    Preset.KIDS: "Slow cars that drive through each other",
    Preset.LIVE: "Everyone moves at once, in 30 seconds. Quickest if you all stay",
    Preset.BY_POST: "Everyone moves when they can. Quickest for slow games",
}
RULE_NAMES = {
    "crash": "Crashing",
    "penalty": "Turns missed after a crash",
    "contact": "Other cars",
    "speed_cap": "Speed limit",
    "stopping": "Stopping",
    "laps": "Laps",
    "order": "Order of play",
}

_RULE_WORDS = {
    "eliminate": "A crash puts you out",
    "respawn": "A crash only costs time",
    "block": "You cannot land on another car",
    "both": "Hit a car and you both crash",
    "mover": "Hit a car and you crash",
    "ghost": "Cars pass through each other",
    "turns": "Drivers take turns, always in the same order",
    "rotating": "Drivers take turns, and the last opens the next round",
    "open": "Each round, move in any order",
}


def rule(option: str, value: Any) -> str:
    match option:
        case "penalty":
            return f"Miss {count(value, 'turn')}"
        case "speed_cap":
            return f"Top speed {value}" if value else "No speed limit"
        case "stopping":
            return "You may stop" if value else "No stopping dead"
        case "laps":
            return count(value, "lap")
    return _RULE_WORDS[value]


def rules_in_words(rules: Rules) -> str:
    crash = rule("crash", rules.crash)
    if rules.crash == "respawn":
        crash = f"A crash stops you and costs {count(rules.penalty, 'turn')}"
    rest = (rule(o, getattr(rules, o)) for o in ("contact", "speed_cap", "stopping", "order"))
    return ". ".join((crash, *rest)) + "."


def turn_clock(seconds: int | None) -> str:
    return f"{duration(seconds)} for each move" if seconds else "No time limit"


def preset_of(rules: Rules, clock: int | None) -> Preset | None:
    same = [key for key, its in PRESETS.items() if its == replace(rules, laps=1)]
    if Preset.LIVE in same:
        return Preset.LIVE if clock == LIVE_CLOCK else Preset.BY_POST
    return next(iter(same), None)
