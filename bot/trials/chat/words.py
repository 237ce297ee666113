"""Trials, medals and places in plain words."""

import math
from collections.abc import Sequence

from bot.chat.text import drivers, plain, when
from bot.driving.chat.words import against_par
from bot.game.medals import Medal, targets
from bot.trials.model.daily import Streak
from bot.trials.model.trial import LESSON, STAGE, Placing, Title, Trial
from words import Text, brief, dotted, joined, say, weekday_of

# Stars, as on a picture's ribbon, so that no medal looks like a place or depends on its colour.
MEDALS = {Medal.DIAMOND: "💎", Medal.GOLD: "★★★", Medal.SILVER: "★★", Medal.BRONZE: "★"}
FLAG = "🏁"
YOU = "👈"

NOBODY_FINISHED = say("Nobody finished.")
LEVEL_KEY = say("When moves are equal, further past the line wins.")


def title(facts: Title) -> Text:
    """With no markup, so that it suits a message, a menu or a picture."""
    if facts.date:
        # Translators: the name of one day's trial.
        return brief("Daily, {date}", date=weekday_of(facts.date))
    if facts.purpose == STAGE:
        return brief("Stage {number} of {stages}", number=facts.number or 1, stages=facts.of or 1)
    if facts.purpose == LESSON:
        return brief("Lesson {number}", number=facts.number or 1)
    # Translators: a time trial that someone has set.
    return brief("Challenge")


def heading(trial: Trial) -> Text:
    return heading_of(trial.title, trial.course.track.name)


def heading_of(facts: Title, track: str) -> Text:
    return dotted(title(facts), f"**{plain(track)}**")


def symbol_of(medal: Medal | None) -> str:
    return MEDALS[medal] if medal else FLAG


def moves(rounds: int) -> Text:
    return brief("{n} move", "{n} moves", n=rounds)


def moves_against(rounds: int, par: int) -> Text:
    return moves(rounds) + " (" + against_par(rounds, par) + ")"


def par(trial: Trial) -> Text:
    return say("Par {par}", par=trial.course.par)


def closes(time: int) -> Text:
    return say("Closes {when}", when=when(time))


def driver_count(count: int) -> Text:
    return say("{n} driver", "{n} drivers", n=count)


def medal_targets(par: int) -> Text:
    each = (f"{MEDALS[it]}\N{NO-BREAK SPACE}{rounds}" for it, rounds in targets(par).items())
    return "-# " + say("Moves for a medal: {targets}", targets=dotted(*each))


def distance(overshoot: float) -> float:
    """In squares. An overshoot is the square of this, which keeps it exact."""
    return round(math.sqrt(overshoot), 2)


def past_the_line(overshoot: float) -> Text:
    # Translators: the distance in squares by which a car passed the finish.
    return say("{distance} past the line", distance=distance(overshoot))


def streak_line(streak: Streak) -> Text:
    line = say("Daily streak: **{n} day**", "Daily streak: **{n} days**", n=streak.days)
    # Translators: someone's longest streak, in days.
    best = say("Best: {days}", days=streak.best) if streak.best > streak.days else None
    return "🔥 " + dotted(line, best)


def placings(placed: Sequence[Placing], reader: int | None = None) -> list[Text]:
    """A line for each. The name comes last, so one written right to left reorders no figures."""
    rows: list[Text] = []
    for it, driver in zip(placed, drivers([(it.user, it.name) for it in placed]), strict=True):
        pointer = YOU if reader and it.user == reader else None
        result = (f"#{it.place}", "**" + moves(it.rounds) + "**", symbol_of(it.medal))
        past = past_the_line(it.overshoot) if it.by_overshoot else None
        rows.append(dotted(joined(" ", result), past, joined(" ", (driver, pointer))))
    return rows


def keys(placed: Sequence[Placing], par: int) -> list[Text]:
    """What the lines of a table mean."""
    level = ["-# " + LEVEL_KEY] if any(it.by_overshoot for it in placed) else []
    return [*level, medal_targets(par)]
