"""Telling a moderator beforehand what a decision will do to a title."""

from typing import NamedTuple

from bot.core.database import Sql
from bot.grand_prix import store
from bot.grand_prix.chat.table import names
from bot.grand_prix.model.series import Phase, Series
from bot.grand_prix.service.titles import without_race, without_run
from bot.trials.model.trial import Run


class _Sentences(NamedTuple):
    stays: str
    vacant: str
    passes: str
    shared: str
    lost: str
    gained: str


_TITLE = _Sentences(
    "The title of Grand Prix {series} stays with {was}.",
    "Grand Prix {series} will still have no champion.",
    "⚠️ The title of Grand Prix {series} passes from {was} to {will}.",
    "⚠️ The title of Grand Prix {series} will be shared by {will}.",
    "⚠️ The title of Grand Prix {series} is taken from {was}, and it will have no champion.",
    "⚠️ Grand Prix {series} has no champion, and its title will go to {will}.",
)
_LEAD = _Sentences(
    "The lead of Grand Prix {series} stays with {was}.",
    "Nobody leads Grand Prix {series} yet.",
    "⚠️ The lead of Grand Prix {series} passes from {was} to {will}.",
    "⚠️ The lead of Grand Prix {series} will be shared by {will}.",
    "⚠️ The lead of Grand Prix {series} is taken from {was}, and it will have no leader.",
    "⚠️ The lead of Grand Prix {series} will go to {will}.",
)


def title_change(before: Series, after: Series) -> str:
    was, will = names(before, before.leaders), names(after, after.leaders)
    sentences = _TITLE if before.phase is Phase.FINISHED else _LEAD
    if was == will:
        sentence = sentences.stays if was else sentences.vacant
    elif was and all(leader in after.leaders for leader in before.leaders):
        sentence = sentences.shared
    elif was and will:
        sentence = sentences.passes
    else:
        sentence = sentences.lost if was else sentences.gained
    return sentence.format(series=before.id, was=was, will=will)


def of_ending(series: Series) -> str:
    if series.is_settled and series.leaders:
        return f"The title goes to {names(series, series.leaders)}, on the points so far."
    return "It will have no champion."


async def of_strike(sql: Sql, heat_id: int) -> list[str]:
    series = await store.of_heat(sql, heat_id)
    if series is None or not _has_title(series):
        return []
    return [title_change(series, without_race(series, heat_id))]


async def of_run(sql: Sql, run: Run) -> list[str]:
    series = await store.of_trial(sql, run.trial.id)
    if series is None or not _has_title(series):
        return []
    return [title_change(series, await without_run(sql, series, run))]


async def of_bar(sql: Sql, server: int, user: int) -> list[str]:
    warnings = []
    for series in await store.entered_by(sql, user, server, live=True):
        scorers = (series.entrants[row.driver] for row in series.table if row.place and row.points)
        if any(leader.user == user for leader in series.leaders):
            warnings.append(
                f"⚠️ They lead the Grand Prix in <#{series.channel}>, and their points may still "
                "win its title. `/gp kick` there takes it from them."
            )
        elif any(scorer.user == user for scorer in scorers):
            warnings.append(
                f"They keep their points in the Grand Prix in <#{series.channel}>, but can score "
                "no more towards its title."
            )
    return warnings


def _has_title(series: Series) -> bool:
    return series.live or series.phase is Phase.FINISHED
