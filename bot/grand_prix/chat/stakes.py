"""Telling a moderator beforehand what a decision will do to a title."""

from bot.core.database import Sql
from bot.grand_prix import store
from bot.grand_prix.chat.table import names
from bot.grand_prix.model.series import Phase, Series
from bot.grand_prix.service.titles import without_race, without_run
from bot.trials.model.trial import Run


def title_change(before: Series, after: Series) -> str:
    was, will = names(before.leaders) or "nobody", names(after.leaders) or "nobody"
    same = [it.number for it in before.leaders] == [it.number for it in after.leaders]
    if before.phase is Phase.FINISHED:
        if same:
            return f"The title of Grand Prix {before.id} stays with {was}."
        return f"⚠️ The title of Grand Prix {before.id} passes from {was} to {will}."
    if same:
        return f"The lead of Grand Prix {before.id} stays with {was}."
    return f"⚠️ The lead of Grand Prix {before.id} passes from {was} to {will}."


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
    return [
        f"⚠️ They lead the Grand Prix in <#{series.channel}>, and their points may still win its "
        "title. `/gp kick` there takes it from them."
        for series in await store.entered_by(sql, user, server, live=True)
        if any(leader.user == user for leader in series.leaders)
    ]


def _has_title(series: Series) -> bool:
    return series.live or series.phase is Phase.FINISHED
