"""The standings and the podium, as pictures and in text."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.chat.post import Post, Upload
from bot.chat.text import NAME_LENGTH, clip, count, dotted, listed, name, plain, told_apart, within
from bot.grand_prix.chat.terms import terms_of
from bot.grand_prix.model.scoring import Places, Standing
from bot.grand_prix.model.series import Entrant, Entry, Phase, Series
from renderers.palette import Livery
from renderers.posters.podium import draw_podium
from renderers.posters.table import Table, draw_table

TABLE_LENGTH = 1000  # leaves room in one message for the calendar, or for what comes next
SCORES_LENGTH = 16  # any more would wrap on a phone, so they are left to the picture
_ENTRIES = {
    Entry.SITTING_OUT: "sitting out",
    Entry.WITHDRAWN: "withdrawn",
    Entry.DROPPED: "removed for absence",
    Entry.REMOVED: "removed",
}
_NO_CHAMPION = (  # by how many drivers are in the table: none, one or more
    "No result counted, so it has no champion.",
    "A title takes a rival, so it has no champion.",
    "Nobody who is left in it scored, so it has no champion.",
)
ABSENT, VOID = "–", "×"


def caption(series: Series) -> str:
    """How far a series has got. It stands by itself, never inside a sentence."""
    fixtures = count(series.races, terms_of(series).fixture)
    if series.in_lobby:
        return f"In the lobby, {fixtures}"
    if series.run == series.races:
        return f"Final, after {fixtures}"
    if series.live:
        return f"After {series.run} of {fixtures}"
    return f"Stopped after {series.run} of {fixtures}"


def calendar(series: Series) -> str:
    tracks = [f"`{n}` {name(fixture.track_name)}" for n, fixture in enumerate(series.calendar, 1)]
    if len(tracks) < series.races and series.live:
        tracks.append(terms_of(series).unknown_tracks)
    return " · ".join(tracks)


def names(series: Series, entrants: Sequence[Entrant]) -> str:
    called = labels(series)
    shown = [f"**{plain(called[entrant.number])}**" for entrant in entrants[:8]]
    return listed([*shown, f"{len(entrants) - 8} more"] if len(entrants) > 8 else shown)


def labels(series: Series) -> list[str]:
    """Each entrant's name, with a number if another has the same name."""
    tags = [_tag(series, entrant.number) for entrant in series.entrants]
    return told_apart([clip(entrant.name, NAME_LENGTH) for entrant in series.entrants], tags)


class Sheet(NamedTuple):
    """The standings, ready to be shown a page at a time."""

    series: Series
    rows: list[Standing]
    table: Table

    @property
    def own_page(self) -> int | None:
        return None if self.table.reader is None else self.table.reader // self.table.page_size


def sheet_of(series: Series, reader: int | None = None) -> Sheet:
    rows, called, results = series.table, labels(series), series.results
    placed = {row.driver for row in rows}
    rows += [
        Standing(entrant.number, 0, 0, 0, [None] * len(results))
        for entrant in series.starters
        if entrant.number not in placed
    ]
    own = series.entrant_of(reader) if reader else None
    table = Table(
        "Grand Prix",
        caption(series),
        [*(str(number) for number in range(1, len(results) + 1)), "Wins", "Pts"],
        [
            (
                str(row.place or ABSENT),
                called[row.driver],
                [*_cells(row, results), str(row.wins), str(row.points)],
            )
            for row in rows
        ],
        [_livery(series, row.driver) for row in rows],
        next((n for n, row in enumerate(rows) if own and row.driver == own.number), None),
    )
    return Sheet(series, rows, table)


async def page_post(sheet: Sheet, page: int = 0) -> Post:
    """One page of the table. A reader who is not on it is told their own line."""
    series, rows, table = sheet
    shown = table.rows_on(page)
    lines = [_line(sheet, index) for index in shown]
    text = within(lines, TABLE_LENGTH) or "Nobody has driven yet."
    if shown.stop < len(rows) and text.endswith(lines[-1]):
        text += f"\n…and {len(rows) - shown.stop} more."
    if table.reader is not None and (own := _line(sheet, table.reader)) not in text:
        text += f"\n{own}"
    alt_text = "The standings. " + "; ".join(
        f"{rows[n].place or 'unplaced'}: {table.rows[n][1]}, {count(rows[n].points, 'point')}"
        for n in shown
    )
    upload = Upload("standings.png", await asyncio.to_thread(draw_table, table, page), alt_text)
    key = _key(series, {str(cell) for index in shown for cell in table.rows[index][2]})
    return Post(f"## 🏆 Grand Prix: {caption(series)}\n{text}\n-# {key}", upload)


async def standings_post(series: Series, reader: int | None = None) -> Post:
    return await page_post(sheet_of(series, reader))


def top_of(series: Series, limit: int) -> str:
    """The head of the table, with totals alone."""
    rows, called = [row for row in series.table if row.place], labels(series)
    lines = [
        f"`{row.place}.` **{count(row.points, 'pt')}** {plain(called[row.driver])}"
        for row in rows[:limit]
    ]
    if len(rows) > limit:
        lines.append(f"…and {len(rows) - limit} more.")
    return "\n".join(lines)


async def last_post(series: Series) -> Post:
    """For a series that is over."""
    if series.phase is Phase.ENDED:
        return Post("The Grand Prix was ended, with no champion. `/gp new` opens another.")
    if series.phase is Phase.FORGOTTEN:
        return Post(
            "The Grand Prix has closed, as nobody is racing in it. `/gp new` opens another."
        )
    podium = await podium_post(series)
    lines = [str(podium.text), "-# `/gp history` lists the champions, and `/gp new` opens another."]
    if series.run < series.races:
        lines.insert(
            1, f"It stopped after {series.run} of {series.races} {terms_of(series).fixture}s."
        )
    if series.retitled:
        lines.insert(0, "⚖️ A moderator has struck out a result, and that changes the title.")
    return replace(podium, text="\n".join(lines))


async def podium_post(series: Series) -> Post:
    won = series.champions
    if not won:
        why = _NO_CHAMPION[min(len(series.table), 2)]
        return Post(f"## 🏆 The Grand Prix is over\n{why}")
    ranked, called = [row for row in series.table if row.place], labels(series)
    steps = [
        (row.place, called[row.driver], count(row.points, "point"))
        for row in ranked
        if row.place <= 3
    ]
    headline = f"{names(series, won)} share the title!"
    if len(won) == 1:
        headline = f"{names(series, won)} wins the Grand Prix!"
    points, wins = count(ranked[0].points, "point"), count(ranked[0].wins, "win")
    detail = f"{points} and {wins}."
    if any(row.points == ranked[0].points for row in ranked[len(won) :]):
        detail = f"{points} and {wins}: level on points, ahead on wins."
    text = f"## 🏆 {headline}\n{detail}"
    alt_text = "The podium. " + "; ".join(f"{place}: {who}, {pts}" for place, who, pts in steps)
    picture = await asyncio.to_thread(
        draw_podium,
        "Grand Prix",
        steps,
        [_livery(series, row.driver) for row in ranked[: len(steps)]],
    )
    return Post(text, Upload("podium.png", picture, alt_text))


def _livery(series: Series, entrant: int) -> Livery | None:
    number = series.livery_of(entrant) if terms_of(series).has_cars else None
    return Livery.numbered(number) if number else None


def _tag(series: Series, entrant: int) -> str:
    if not terms_of(series).has_cars:
        return f"(no. {entrant + 1})"
    number = series.livery_of(entrant)
    return f"(car {number})" if number else "(new)"


def _cells(row: Standing, results: Sequence[Places]) -> list[str]:
    cells = []
    for fixture, points in enumerate(row.scores):
        cell = str(points) if points is not None else ABSENT if results[fixture] else VOID
        cells.append(f"({cell})" if fixture in row.dropped else cell)
    return cells


def _line(sheet: Sheet, index: int) -> str:
    # Numbers come first, so that they line up and no right-to-left name reorders them.
    series, row = sheet.series, sheet.rows[index]
    entrant, (_, label, cells) = series.entrants[row.driver], sheet.table.rows[index]
    width = len(str(series.scoring.table_for({})[0]))
    scores = " ".join(str(cell).rjust(width) for cell in cells[: series.run])
    fits = scores and series.run * (width + 1) <= SCORES_LENGTH
    moot = series.phase is Phase.FINISHED and entrant.entry is not Entry.REMOVED
    note = "" if moot or entrant.entry is Entry.RACING else f" *({_ENTRIES[entrant.entry]})*"
    place = f"{row.place}." if row.place else ABSENT
    who = f"🤖 {plain(str(label))}" if entrant.level else plain(str(label))
    total = f"`{place}` **{count(row.points, 'pt')}**"
    return f"{total} `{scores}` {who}{note}" if fits else f"{total} {who}{note}"


def _key(series: Series, cells: Collection[str]) -> str:
    terms, bare = terms_of(series), {cell.strip("()") for cell in cells}
    return dotted(
        terms.scoring(series),
        "brackets mark a dropped score" if any(cell.startswith("(") for cell in cells) else None,
        f"{ABSENT} {terms.missed}" if ABSENT in bare else None,
        f"{VOID} {terms.void}" if VOID in bare else None,
    )
