"""Telling a moderator beforehand what a decision will do to a title."""

from bot.core.database import Sql
from bot.grand_prix import store
from bot.grand_prix.chat.table import names
from bot.grand_prix.model.series import Series, Stage
from bot.grand_prix.service.titles import without_race


def title_change(before: Series, after: Series) -> str:
    was, will = names(before.leaders) or "nobody", names(after.leaders) or "nobody"
    same = [it.number for it in before.leaders] == [it.number for it in after.leaders]
    if before.stage is Stage.FINISHED:
        if same:
            return f"The title of Grand Prix {before.id} stays with {was}."
        return f"⚠️ The title of Grand Prix {before.id} passes from {was} to {will}."
    if same:
        return f"The lead of Grand Prix {before.id} stays with {was}."
    return f"⚠️ The lead of Grand Prix {before.id} passes from {was} to {will}."


async def of_strike(sql: Sql, heat_id: int) -> list[str]:
    series = await store.of_heat(sql, heat_id)
    if series is None or not (series.live or series.stage is Stage.FINISHED):
        return []
    return [title_change(series, without_race(series, heat_id))]


async def of_bar(sql: Sql, server: int, user: int) -> list[str]:
    return [
        f"⚠️ They lead the Grand Prix in <#{series.channel}>, and their points may still win its "
        "title. `/gp kick` there takes it from them."
        for series in await store.entered_by(sql, user, server, live=True)
        if any(leader.user == user for leader in series.leaders)
    ]
