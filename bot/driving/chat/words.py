"""Cars and moves in plain words."""

from collections.abc import Sequence

from bot.chat.text import clip
from bot.driving.chat.pad import ARROWS, WORDS
from bot.game.braking import braking
from bot.game.race import Event, Outcome, Race
from bot.game.referee import Ruling, Verdict, is_doomed, on_oil, rulings
from bot.game.result import to_go
from tracks.geometry import STILL, Vector
from words import Text, brief, joined, say, then

# Translators: a car's speed, when it is not moving
_AT_REST = brief("at rest")


def against_par(rounds: int, par: int) -> Text:
    # Translators: exactly the fewest moves in which the track can be driven
    level = brief("par")
    return level if rounds == par else brief("par {more}", more=f"{rounds - par:+}")


def squares(distance: float) -> Text:
    figure = round(distance, 2)
    return brief("{n} square", "{n} squares", n=int(figure) if figure == int(figure) else figure)


def speed(velocity: Vector) -> Text:
    x, y = velocity
    parts = (x and f"{'←→'[x > 0]}{abs(x)}", y and f"{'↑↓'[y > 0]}{abs(y)}")
    return " ".join(part for part in parts if part) or _AT_REST


def crash_line(race: Race, event: Event) -> Text:
    """Why they crashed, to the driver."""
    if event.outcome is Outcome.HIT:
        return say("Another car hit you.")
    if event.outcome is Outcome.CRASHED:
        return say("You hit the wall.") if event.other is None else say("You hit another car.")
    if on_oil(race.track, event.before):
        return say("You slid on the oil and crashed.")
    if is_doomed(race, event.before):
        return say("You were too fast to miss the wall.")
    return say("Other cars left you no way out.")


def alt_text(
    race: Race, names: Sequence[Text], seats: Sequence[int], ruled: Sequence[Ruling] | None = None
) -> Text:
    """Enough to pick a move by, for each of `seats`. One seat's pad may be `ruled` its own way."""
    count = say("Move {number}") if len(race.cars) == 1 else say("Round {number}")
    opening = count.fill(number=race.round) + "."
    if len(seats) != 1:  # there is only room for what to avoid
        return joined(" ", (opening, *(_in_brief(race, names, seat) for seat in seats)))
    [seat] = seats
    car = race.cars[seat]
    where = say(
        "{name} is at {point}, {speed}.",
        name=names[seat],
        point=str(car.position),
        speed=_spoken(car.velocity),
    )
    warning = say("Even braking now hits a wall.") if braking(race, car).crashes else None
    picks = zip(WORDS, ruled or rulings(race, seat), strict=False)
    options = (word + ": " + _prospect(race, seat, ruling) for word, ruling in picks)
    return joined(" ", (opening, where, warning, joined("; ", options) + "."))


def _prospect(race: Race, seat: int, ruling: Ruling) -> Text:
    if ruling.verdict is Verdict.CRASH:
        # Translators: in alt text, what an arrow would do
        return say("crash")
    if ruling.after is None:
        return say("not allowed")
    if ruling.after.velocity == STILL == race.cars[seat].velocity:
        return say("goes nowhere")
    if not ruling.after.running:
        # Translators: in alt text, what an arrow would do
        return say("finishes")
    gain = to_go(race, race.cars[seat]) - to_go(race, ruling.after)
    safe = say("safe, gains {squares}") if gain >= 0 else say("safe, loses {squares}")
    risk = say("too fast to brake") if braking(race, ruling.after).crashes else None
    return joined(", ", (safe.fill(squares=abs(gain)), risk))


def _in_brief(race: Race, names: Sequence[Text], seat: int) -> Text:
    ruled = list(zip(WORDS, rulings(race, seat), strict=False))
    safe = [word for word, ruling in ruled if ruling.safe]
    unsafe = [word for word, ruling in ruled[: len(ARROWS)] if not ruling.safe]
    if len(safe) < len(unsafe):
        advice = say("safe: {moves}", moves=joined(", ", safe))
    else:
        advice = say("avoid: {moves}", moves=joined(", ", unsafe)) if unsafe else say("avoid: none")
    name = then(names[seat], lambda text: clip(text, 16))
    return joined(", ", (name, _spoken(race.cars[seat].velocity), advice)) + "."


def _spoken(velocity: Vector) -> Text:
    x, y = velocity
    across = (say("{speed} right") if x > 0 else say("{speed} left")).fill(speed=abs(x))
    along = (say("{speed} down") if y > 0 else say("{speed} up")).fill(speed=abs(y))
    parts = joined(" ", (across if x else None, along if y else None))
    return _AT_REST if velocity == STILL else say("moving {how}", how=parts)
