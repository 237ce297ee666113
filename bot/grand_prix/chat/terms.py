"""How each format is spoken of, in the tables and messages that both share."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.text import count
from bot.grand_prix.model.scoring import TOP_TEN, Points
from bot.grand_prix.model.series import Series


class Terms(NamedTuple):
    fixture: str
    unknown_tracks: str  # for the part of the calendar that is not known yet
    missed: str
    void: str
    withdrawing: str
    scoring: Callable[[Series], str]
    has_cars: bool  # whether each driver keeps a colour and number


def spell_points(points: Points) -> str:
    return "-".join(map(str, (*points, 0)))


def _race_scoring(series: Series) -> str:
    return f"Points go {spell_points(series.points)}, and wins break a tie"


def _stage_scoring(series: Series) -> str:
    counted = series.scoring.counted
    return (
        f"Points go {'-'.join(map(str, TOP_TEN[:5]))} and on down, so every finisher scores. "
        f"Your best {counted} of the {count(series.races, 'stage')} count, with "
        f"{series.races - counted} dropped, and wins break a tie"
    )


RACES = Terms(
    fixture="race",
    unknown_tracks="then the drivers pick in turn",
    missed="did not start",
    void="void race",
    withdrawing=(
        "Withdraw from this Grand Prix? A car that you are racing is retired. "
        "You keep your points, and `/gp join` brings you back for a later race."
    ),
    scoring=_race_scoring,
    has_cars=True,
)
SEASON = Terms(
    fixture="stage",
    unknown_tracks="each new stage has a fresh track, secret until it opens",
    missed="no result",
    void="nobody finished",
    withdrawing=(
        "Withdraw from this Grand Prix? You get no more reminders. "
        "You keep your points, and driving another stage brings you back."
    ),
    scoring=_stage_scoring,
    has_cars=False,
)


def terms_of(series: Series) -> Terms:
    return SEASON if series.season else RACES
