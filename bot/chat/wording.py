"""Cars, moves and rules in plain words."""

from collections.abc import Sequence
from typing import Any

from bot.chat.pad import WORDS
from bot.chat.text import clip, count, duration, name
from bot.game.braking import braking
from bot.game.race import Race
from bot.game.referee import Reason, Ruling, Verdict, rulings
from bot.game.result import to_go
from bot.game.rules import PRESETS, Rules
from bot.store.heat import Heat
from renderers.palette import CAR_EMOJI
from tracks.geometry import STILL, Vector

CAR_NUMBERS = "①②③④⑤⑥⑦⑧"  # ringed like the picture's, since a bare digit reads as a place

PRESET_BLURBS = {
    "Standard": "A wall puts you out, and a car blocks its point",
    "Full contact": "Run into a car and you both crash",
    "Casual": "A crash only costs two turns. Best for a first race",
    "Kids": "Slow cars that drive through each other",
    "Play-by-post": "Everyone moves when they can. Quickest for slow games",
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
    "turns": "Drivers take turns",
    "rotating": "Drivers take turns, and the last opens the next round",
    "open": "Each round, move in any order",
}

REFUSALS: dict[Reason | None, str] = {
    Reason.OIL: "no steering on oil",
    Reason.SPEED_CAP: "over the speed limit",
    Reason.STOPPING: "stopping dead",
    Reason.BLOCKED: "taken by a car",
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


def preset_of(rules: Rules) -> str | None:
    return next((n for n, p in PRESETS.items() if vars(p) == vars(rules) | {"laps": 1}), None)


def turn_clock(seconds: int | None) -> str:
    return f"{duration(seconds)} for each move" if seconds else "No time limit"


def against_par(rounds: int, par: int) -> str:
    return "par" if rounds == par else f"par {rounds - par:+}"


def badge(seat: int) -> str:
    return f"{CAR_EMOJI[seat]}{CAR_NUMBERS[seat]}"


def car(heat: Heat, seat: int) -> str:
    return f"{badge(seat)} {name(heat.seats[seat].name)}"


def speed(velocity: Vector) -> str:
    x, y = velocity
    parts = (x and f"{'←→'[x > 0]}{abs(x)}", y and f"{'↑↓'[y > 0]}{abs(y)}")
    return " ".join(part for part in parts if part) or "at rest"


def alt_text(race: Race, names: Sequence[str], seats: Sequence[int]) -> str:
    """Enough to pick a move by, for each of `seats`."""
    opening = f"Round {race.round}."
    if len(seats) != 1:  # there is only room for what to avoid
        return " ".join((opening, *(_in_brief(race, names, seat) for seat in seats)))
    [seat] = seats
    driven, stop = race.cars[seat], braking(race, race.cars[seat])
    options = "; ".join(
        f"{word}: {_prospect(race, seat, ruling)}"
        for word, ruling in zip(WORDS, rulings(race, seat), strict=False)
    )
    warning = " Even braking now hits a wall." if stop.crashes else ""
    return (
        f"{opening} {names[seat]} is at {driven.position}, {_spoken(driven.velocity)}."
        f"{warning} {options}."
    )


def _prospect(race: Race, seat: int, ruling: Ruling) -> str:
    if ruling.verdict is Verdict.CRASH:
        return "crash"
    if ruling.after is None:
        return f"refused, {REFUSALS[ruling.reason]}"
    if not ruling.after.running:
        return "finishes"
    gain = to_go(race, race.cars[seat]) - to_go(race, ruling.after)
    risk = ", too fast to brake" if braking(race, ruling.after).crashes else ""
    return f"safe, {'gains' if gain >= 0 else 'loses'} {abs(gain)}{risk}"


def _in_brief(race: Race, names: Sequence[str], seat: int) -> str:
    safe = [word for word, r in zip(WORDS, rulings(race, seat), strict=False) if r.safe]
    unsafe = [word for word in WORDS[:9] if word not in safe]
    advice = (
        f"safe: {', '.join(safe)}" if len(safe) < 5 else f"avoid: {', '.join(unsafe) or 'none'}"
    )
    return f"{clip(names[seat], 16)}, {_spoken(race.cars[seat].velocity)}, {advice}."


def _spoken(velocity: Vector) -> str:
    x, y = velocity
    parts = (
        x and f"{abs(x)} {('left', 'right')[x > 0]}",
        y and f"{abs(y)} {('up', 'down')[y > 0]}",
    )
    return "at rest" if velocity == STILL else "moving " + " ".join(p for p in parts if p)
