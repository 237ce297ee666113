"""The standings, as a picture and in text."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.chat.pages import Page
from bot.chat.post import Post, Upload
from bot.chat.text import NAME_LENGTH, clip, drivers, fitted, name
from bot.core.database import Sql
from bot.core.people.names import for_pictures
from bot.grand_prix.chat.format import format_of
from bot.grand_prix.model.fixtures import Entrant, Entry, Fixture
from bot.grand_prix.model.scoring import Standing, parted_by_moves, parted_by_wins
from bot.grand_prix.model.series import AnySeries, Status
from renderers.palette import Livery
from renderers.posters.table import Table, draw_table
from words import Brief, Text, brief, caption, dotted, joined, lines, listed, say

TOP = 8  # lines of the standings in a channel's message
TABLE_LENGTH = 1100  # leaves room in one message for the calendar and the key
ABSENT, VOID = "–", "×"
POINTS = say("{n} point", "{n} points")
WINS = say("{n} win", "{n} wins")
TITLE = caption("Grand Prix")

_ENTRIES = {
    Entry.SITTING_OUT: say("sitting out"),
    Entry.WITHDRAWN: say("withdrawn"),
    Entry.DROPPED: say("withdrawn"),
    Entry.REMOVED: say("removed"),
}


def progress(series: AnySeries) -> Brief:
    """How far a series has got. It stands by itself, never inside a sentence."""
    if series.state.in_lobby:
        return brief("In the lobby")
    return format_of(series).PROGRESS.fill(done=series.done, n=series.length)


def heading(series: AnySeries) -> Text:
    if series.done == series.length:
        return say("Final standings")
    return dotted(say("Standings"), progress(series))


def calendar(series: AnySeries) -> Text:
    tracks = [f"`{n}` {name(fixture.track_name)}" for n, fixture in enumerate(series.calendar, 1)]
    is_known = len(tracks) == series.length or not series.live
    return dotted(*tracks, None if is_known else format_of(series).UNKNOWN_TRACKS)


def called(series: AnySeries) -> list[Text]:
    """Each entrant's name, for a message."""
    return drivers([(entrant.user, entrant.name) for entrant in series.entrants])


def names(series: AnySeries, entrants: Sequence[Entrant], most: int = 8) -> Text:
    shown = called(series)
    return listed(("**" + shown[entrant.number] + "**" for entrant in entrants), most=most)


async def drawn_names(sql: Sql, series: AnySeries, rows: Sequence[Standing]) -> list[Text]:
    entrants = (series.entrants[row.driver] for row in rows)
    return await for_pictures(sql, ((e.user, clip(e.name, NAME_LENGTH)) for e in entrants))


def livery(series: AnySeries, row: Standing) -> Livery | None:
    """In heats, several drivers have each number."""
    number = series.state.livery_of(row.driver)
    return Livery.numbered(number) if number and not series.has_heats else None


def top_of(series: AnySeries) -> Text:
    rows = [row for row in series.table if row.place]
    return _in_words(series, rows, range(min(TOP, len(rows)))) if rows else say("No points yet.")


async def standings_post(sql: Sql, series: AnySeries) -> Post:
    """For the channel: the picture has the first page, and the text only the leaders."""
    rows = _rows(series)
    shown = range(min(TOP, len(rows)))
    return await _post(sql, series, rows, None, 0, _in_words(series, rows, shown))


async def page_post(
    sql: Sql, series: AnySeries, reader: int, wanted: int | None
) -> tuple[Post, Page, int | None]:
    """The page `wanted`, or else the reader's own, and which page that is."""
    rows, entrant = _rows(series), series.entrant_of(reader)
    own = next((n for n, row in enumerate(rows) if entrant and row.driver == entrant.number), None)
    size = _table(series, [], []).page_size
    own_page = None if own is None else own // size
    page = Page.of(len(rows), (own_page or 0) if wanted is None else wanted, size)
    shown = range(page.first, min(page.first + size, len(rows)))
    text = _in_words(series, rows, shown) if rows else say("No points yet.")
    if own is not None and own not in shown:
        text = lines(text, *_lines(series, rows, [own]))
    return await _post(sql, series, rows, own, page.number, text), page, own_page


def _rows(series: AnySeries) -> list[Standing]:
    """The table, and after it those who have yet to get a result."""
    rows = series.table
    placed = {row.driver for row in rows}
    waiting = (entrant.number for entrant in series.starters if entrant.number not in placed)
    return rows + [Standing(driver, 0, 0, 0, [None] * series.done) for driver in waiting]


async def _post(
    sql: Sql, series: AnySeries, rows: list[Standing], own: int | None, page: int, text: Text
) -> Post:
    table = _table(series, rows, await drawn_names(sql, series, rows), own)
    shown = table.rows_on(page)
    said = (dotted(_place(rows[n]), table.rows[n][1], POINTS.fill(n=rows[n].points)) for n in shown)
    alt_text = joined("; ", [heading(series), *said])
    upload = Upload("standings.png", partial(asyncio.to_thread, draw_table, table, page), alt_text)
    marks = {_mark(it, rows[n]) for n in shown for it in series.calendar[: series.done]}
    key = [
        ABSENT + " " + say("did not take part") if ABSENT in marks else None,
        VOID + " " + say("no result") if VOID in marks else None,
        "( ) " + say("does not count") if any(rows[n].dropped for n in shown) else None,
    ]
    notes = ["-# " + format_of(series).scoring(), "-# " + dotted(*key) if any(key) else None]
    return Post(lines("## 🏆 " + heading(series), text, *notes), upload)


def _table(
    series: AnySeries, rows: Sequence[Standing], drawn: Sequence[Text], own: int | None = None
) -> Table:
    fixtures = series.calendar[: series.done]
    by_moves = parted_by_moves(rows)
    totals = [caption("Wins"), *([caption("Moves")] if by_moves else []), caption("Points")]

    def cells(row: Standing) -> list[Text]:
        scores = [_mark(it, row) or str(row.scores[n]) for n, it in enumerate(fixtures)]
        scores = [f"({it})" if n in row.dropped else it for n, it in enumerate(scores)]
        moves = [str(row.moves) if row.driver in by_moves else ""] if by_moves else []
        return [*scores, str(row.wins), *moves, str(row.points)]

    return Table(
        TITLE,
        progress(series),
        [*(str(number) for number in range(1, series.done + 1)), *totals],
        [(_place(row), who, cells(row)) for row, who in zip(rows, drawn, strict=True)],
        [livery(series, row) for row in rows],
        own,
        len(totals),
    )


def _mark(fixture: Fixture, row: Standing) -> str | None:
    """What stands for a score that a driver does not have."""
    if heat := fixture.heat_of(row.driver):
        return None if heat.result else VOID
    if row.driver in fixture.places:
        return None
    return ABSENT if fixture.heats or fixture.places else VOID


def _place(row: Standing) -> str:
    return f"#{row.place}" if row.place else ABSENT


def _in_words(series: AnySeries, rows: Sequence[Standing], shown: range) -> Text:
    return fitted(_lines(series, rows, shown), TABLE_LENGTH, left_out=len(rows) - shown.stop)


def _lines(series: AnySeries, rows: Sequence[Standing], shown: Sequence[int]) -> list[Text]:
    """Numbers come first, so that no right-to-left name reorders them."""
    who, by_wins, by_moves = called(series), parted_by_wins(rows), parted_by_moves(rows)
    written: list[Text] = []
    for row in (rows[index] for index in shown):
        entrant = series.entrants[row.driver]
        moot = series.status is Status.FINISHED and entrant.entry is not Entry.REMOVED
        written.append(
            dotted(
                f"`{_place(row)}` **" + POINTS.fill(n=row.points) + "**",
                WINS.fill(n=row.wins) if row.driver in by_wins else None,
                say("{n} move", "{n} moves", n=row.moves or 0) if row.driver in by_moves else None,
                ("🤖 " if entrant.level else "") + who[row.driver],
                None if moot else _ENTRIES.get(entrant.entry),
            )
        )
    return written
