"""Rules and presets in plain words."""

from dataclasses import replace
from typing import Any

from bot.game.rules import LIVE_CLOCK, PRESETS, Preset, Rules
from words import Brief, brief, duration

PRESET_LABELS = {
    # Translators: this and the next five are names for sets of rules
    Preset.STANDARD: brief("Standard"),
    Preset.FULL_CONTACT: brief("Full contact"),
    Preset.CASUAL: brief("Casual"),
    Preset.KIDS: brief("Kids"),
    # Translators: the rules for people who are all here now
    Preset.LIVE: brief("Live"),
    Preset.BY_POST: brief("Play-by-post"),
}
PRESET_BLURBS = {
    Preset.STANDARD: brief("A crash puts you out"),
    Preset.FULL_CONTACT: brief("Hit a car and you both crash"),
    Preset.CASUAL: brief("Crashes only cost time. Best for a first race"),
    Preset.KIDS: brief("Slow cars that drive through each other"),
    Preset.LIVE: brief("Everyone moves at once, in 30 seconds"),
    Preset.BY_POST: brief("Everyone moves when they can, over days"),
}
RULE_NAMES = {
    "crash": brief("Crashing"),
    "penalty": brief("Cost of a crash"),
    "contact": brief("Other cars"),
    "speed_cap": brief("Speed limit"),
    "stopping": brief("Stopping"),
    "laps": brief("Laps"),
    "order": brief("Who moves when"),
}

_RULE_WORDS = {
    "eliminate": brief("A crash puts you out"),
    "respawn": brief("Crashes only cost time"),
    "block": brief("You cannot land on another car"),
    "both": brief("Hit a car and you both crash"),
    "mover": brief("Hit a car and you crash"),
    "ghost": brief("Cars pass through each other"),
    "turns": brief("Take turns, always in the same order"),
    "rotating": brief("Take turns, with someone new going first each round"),
    "open": brief("Everyone moves once a round, in any order"),
}


def rule(option: str, value: Any) -> Brief:
    match option:
        case "penalty":
            return brief(
                "After a crash you miss {n} move", "After a crash you miss {n} moves", n=value
            )
        case "speed_cap":
            return brief("Top speed {speed}", speed=value) if value else brief("No speed limit")
        case "stopping":
            return brief("You may stop") if value else brief("You must keep moving")
        case "laps":
            return brief("{n} lap", "{n} laps", n=value)
    return _RULE_WORDS[value]


def rules_in_words(rules: Rules) -> list[Brief]:
    cost = "penalty" if rules.crash == "respawn" else "crash"
    options = cost, "contact", "speed_cap", "stopping", "order"
    return [rule(option, getattr(rules, option)) for option in options]


def turn_clock(seconds: int | None) -> Brief:
    return brief("{time} per move", time=duration(seconds)) if seconds else brief("No time limit")


def preset_of(rules: Rules, clock: int | None) -> Preset | None:
    same = [key for key, its in PRESETS.items() if its == replace(rules, laps=1)]
    if Preset.LIVE in same:
        return Preset.LIVE if clock == LIVE_CLOCK else Preset.BY_POST
    return next(iter(same), None)
