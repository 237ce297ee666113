"""A series' last message: its podium, or why it has none."""

import asyncio
from functools import partial

from bot.chat.post import Post, Upload
from bot.core.database import Sql
from bot.grand_prix.chat import table
from bot.grand_prix.chat.browsing import standings_button
from bot.grand_prix.model.scoring import Standing
from bot.grand_prix.model.series import AnySeries, Status
from renderers.posters.podium import draw_podium
from words import Text, caption, dotted, joined, lines, say

_ANOTHER = "-# " + say("`/gp new` opens another.")
_STOPPED = {
    Status.ENDED: say("The Grand Prix was ended, with no champion."),
    Status.FORGOTTEN: say("The Grand Prix has closed, as nobody is racing in it."),
}


async def last_post(sql: Sql, series: AnySeries) -> Post:
    rows = [[standings_button(series)]]
    if series.status in _STOPPED:
        return Post(lines(_STOPPED[series.status], _ANOTHER), rows=rows)
    text = lines(
        "⚖️ " + say("A moderator struck out a result, which changes the title.")
        if series.retitled
        else None,
        "## 🏆 " + _headline(series),
        _detail(series),
        dotted(say("Stopped early"), table.progress(series))
        if series.done < series.length
        else None,
        _ANOTHER,
    )
    return Post(text, await _podium(sql, series) if series.champions else None, rows)


def _headline(series: AnySeries) -> Text:
    if not (won := series.champions):
        return say("The Grand Prix is over")
    if len(won) == 1:
        return say("{name} wins the Grand Prix!", name=table.names(series, won))
    return say("{names} share the title!", names=table.names(series, won))


def _detail(series: AnySeries) -> Text:
    rows = series.table
    if len(rows) == 1:
        return say("A title takes a rival, so it has no champion.")
    if not series.champions:
        return say("Nobody who is still in it scored, so it has no champion.")
    behind = next((row for row in rows if row.place > 1), None)
    wins = table.WINS.fill(n=rows[0].wins)
    return lines(dotted(table.POINTS.fill(n=rows[0].points), wins), _tie_break(rows[0], behind))


def _tie_break(first: Standing, second: Standing | None) -> Text | None:
    if second is None or second.points != first.points:
        return None
    if second.wins != first.wins:
        return say("Level on points, but ahead on wins.")
    return say("Level on points and wins, but with fewer moves in all.")


async def _podium(sql: Sql, series: AnySeries) -> Upload:
    rows = [row for row in series.table if 1 <= row.place <= 3]
    steps = [
        (row.place, who, caption("{n} point", "{n} points", n=row.points))
        for row, who in zip(rows, await table.drawn_names(sql, series, rows), strict=True)
    ]
    liveries = [table.livery(series, row) for row in rows]
    said = (dotted(f"#{place}", who, points) for place, who, points in steps)
    drawing = partial(asyncio.to_thread, draw_podium, table.TITLE, steps, liveries)
    return Upload("podium.png", drawing, joined("; ", [say("The podium"), *said]))
