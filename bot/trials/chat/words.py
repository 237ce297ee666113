"""Trials and runs in plain words."""

from collections.abc import Sequence

from bot.chat.text import count, dotted, name, names_of, plain, when
from bot.driving.chat.words import against_par, crash_line
from bot.game.checkpoints import missed_checkpoint
from bot.game.medals import Medal, targets
from bot.game.race import Hand
from bot.game.rules import LAST_ROUND
from bot.trials.model.daily import MonthLine
from bot.trials.model.trial import LESSON, STAGE, Placing, Run, Title, Trial, Worth
from bot.trials.service.moves import last_pick
from words import Text, brief, weekday_of

MEDALS = {Medal.DIAMOND: "💎", Medal.GOLD: "🥇", Medal.SILVER: "🥈", Medal.BRONZE: "🥉"}
FLAG = "🏁"
ROUNDS_OF_WARNING = 50
CLOSING_SOON = 15 * 60

_LATE = "The trial closed before you finished, so this run does not count."
_CAVEATS = {
    Worth.STRUCK: "A moderator struck this run out.",
}


def title(facts: Title) -> Text:
    """With no markup, so that it suits a message, a menu or a picture."""
    if facts.date:
        return brief("Daily, {date}", date=weekday_of(facts.date))
    if facts.purpose == STAGE:
        return brief("Stage {number} of {stages}", number=facts.number or 1, stages=facts.of or 1)
    if facts.purpose == LESSON:
        return brief("Lesson {number}", number=facts.number or 1)
    # Translators: a time trial that someone has set.
    return brief("Challenge")


def heading(trial: Trial) -> Text:
    return title(trial.title) + f" · **{plain(trial.course.track.name)}**"


def emoji_of(medal: Medal | None) -> str:
    return MEDALS[medal] if medal else FLAG


def moves(rounds: int, par: int) -> str:
    return f"{count(rounds, 'move')} ({against_par(rounds, par)!s})"


def medal_targets(par: int) -> str:
    return dotted(
        *(f"{MEDALS[medal]}\N{NO-BREAK SPACE}{rounds}" for medal, rounds in targets(par).items())
    )


def drivers(lines: Sequence[Placing | MonthLine]) -> list[str]:
    return names_of([(line.user, line.name) for line in lines])


def placings(lines: Sequence[Placing], reader: int | None = None) -> list[str]:
    written = []
    for line, driver in zip(lines, drivers(lines), strict=True):
        pointer = "👉 " if reader and line.user == reader else ""
        # The name comes last, so that one written right to left cannot reorder the figures.
        result = f"{emoji_of(line.medal)} **{count(line.rounds, 'move')}**"
        written.append(f"{pointer}`#{line.place}` {result} · {driver}")
    return written


def news(run: Run) -> list[str]:
    """What has happened since the driver's last pick, besides the move itself."""
    if (number := last_pick(run)) is None:
        return []
    latest, race, lines = run.events[number:], run.race, []
    if slid := sum(event.hand is Hand.FORCED for event in latest):
        lines.append(f"🛢️ You cannot steer on oil, so your car slid on for {count(slid, 'move')}.")
    for event in latest:
        if event.crash:
            lost = count(race.rules.penalty + 1, "move")
            lines.append(f"💥 {crash_line(race, event)!s} That cost {lost} and your speed.")
            if event.after.position != event.before.position:
                lines.append("There was no way on from there, so it was towed back.")
        elif missed := missed_checkpoint(race.track, event.before, event.after):
            lines.append(f"⚠️ You missed **checkpoint {missed}**. Go back for it.")
    return lines


def caveats(run: Run, now: int) -> list[str]:
    """Why a run is, or may soon be, worth less than its driver would think."""
    trial, lines = run.trial, []
    if not run.race.over and run.race.round > LAST_ROUND - ROUNDS_OF_WARNING:
        lines.append(f"⚠️ A run ends at move {LAST_ROUND}, finished or not.")
    if run.is_practice:
        return lines
    if not run.in_time and trial.final:
        return [*lines, f"⌛ {_LATE}"]
    if not run.race.over and trial.closes - now < CLOSING_SOON:
        lines.append(f"⌛ This trial closes {when(trial.closes)}.")
    if run.worth in _CAVEATS:
        lines.append(f"⚠️ {_CAVEATS[run.worth]}")
    return lines


def verdict(run: Run) -> str:
    """The headline of a run that is over."""
    if not run.finished:
        return f"## {FLAG} Out of moves\nA run ends at move {LAST_ROUND}."
    result = moves(run.car.round, run.trial.course.par)
    if run.medal:
        return f"## {MEDALS[run.medal]} {run.medal.title()}! {result}"
    return f"## {FLAG} {'Practice:' if run.is_practice else 'Finished!'} {result}"


def against_ghost(run: Run, ghost: Run) -> str:
    """How a finished practice run did against one that it chased."""
    rival = "your first run" if ghost.user == run.user else f"the ghost of {name(ghost.name)}"
    lead = ghost.car.round - run.car.round
    if lead > 0:
        return f"👻 You beat {rival} by {count(lead, 'move')}!"
    if lead < 0:
        return f"👻 You were {count(-lead, 'move')} behind {rival}."
    return f"👻 You took as many moves as {rival}."
