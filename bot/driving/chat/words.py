"""Cars and moves in plain words."""

from collections.abc import Sequence

from bot.chat.text import clip, name
from bot.driving.chat.pad import WORDS
from bot.game.braking import braking
from bot.game.race import Event, Outcome, Race
from bot.game.referee import Reason, Ruling, Verdict, is_doomed, on_oil, rulings
from bot.game.result import to_go
from renderers.palette import BY_SEAT, Livery
from tracks.geometry import STILL, Vector

CAR_NUMBERS = "①②③④⑤⑥⑦⑧"  # ringed like the picture's, since a bare digit reads as a place


WHY_REFUSED: dict[Reason | None, str] = {
    Reason.OIL: "no steering on oil",
    Reason.SPEED_CAP: "over the speed limit",
    Reason.STOPPING: "stopping dead",
    Reason.BLOCKED: "taken by a car",
}


def against_par(rounds: int, par: int) -> str:
    return "par" if rounds == par else f"par {rounds - par:+}"


def badge(livery: Livery) -> str:
    return f"{livery.emoji}{CAR_NUMBERS[livery.number - 1]}"


def car(driver: str, livery: Livery) -> str:
    return f"{badge(livery)} {name(driver)}"


def squares(distance: float) -> str:
    figure = f"{distance:.2f}".rstrip("0").rstrip(".")
    return "1 square" if figure == "1" else f"{figure} squares"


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
        return f"refused, {WHY_REFUSED[ruling.reason]}"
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


def crash_cause(race: Race, event: Event, liveries: Sequence[Livery] = BY_SEAT) -> str:
    """What a car did, or had done to it, in a crash."""
    if event.outcome is Outcome.HIT:
        return "was hit by another car"
    if event.outcome is Outcome.CRASHED:
        return "hit the wall" if event.other is None else f"hit car {liveries[event.other].number}"
    by_wall = is_doomed(race, event.before)
    if on_oil(race.track, event.before):
        return f"slid on the oil into {'the wall' if by_wall else 'another car'}"
    return "was too fast to miss the wall" if by_wall else "was boxed in by other cars"
