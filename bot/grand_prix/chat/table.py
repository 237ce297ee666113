"""The standings and the podium, as pictures and in text."""

import asyncio
from collections.abc import Iterable, Sequence

from bot.chat.post import Post, Upload
from bot.chat.text import NAME_LENGTH, clip, count, listed, name, plain, told_apart, within
from bot.grand_prix.model.scoring import Places, Points, Standing, score
from bot.grand_prix.model.series import Entrant, Entry, Series, Stage
from renderers.palette import Livery
from renderers.posters.podium import draw_podium
from renderers.posters.table import Table, draw_table

TABLE_LENGTH = 1100  # leaves room in one message for the calendar, or for what comes next
_ENTRIES = {
    Entry.SITTING_OUT: "sitting out",
    Entry.WITHDRAWN: "withdrawn",
    Entry.DROPPED: "removed for absence",
    Entry.REMOVED: "removed",
}
_NO_CHAMPION = (  # by how many drivers are in the table: none, one or more
    "No race counted, so it has no champion.",
    "A title takes a rival, so it has no champion.",
    "Nobody who is left in it scored, so it has no champion.",
)
ABSENT, VOID = "–", "×"


def spell_points(points: Points) -> str:
    return "-".join(map(str, (*points, 0)))


def progress(series: Series) -> str:
    if series.in_lobby:
        return f"in the lobby, {series.races} races"
    if series.run == series.races:
        return f"final, after {series.races} races"
    state = "" if series.live else "stopped "
    return f"{state}after {series.run} of {series.races} races"


def calendar(series: Series) -> str:
    tracks = [f"`{n}` {name(fixture.track_name)}" for n, fixture in enumerate(series.calendar, 1)]
    if len(tracks) < series.races:
        tracks.append("then the drivers pick in turn")
    return " · ".join(tracks)


def names(entrants: Sequence[Entrant]) -> str:
    shown = [f"**{name(entrant.name)}**" for entrant in entrants[:8]]
    return listed([*shown, f"{len(entrants) - 8} more"] if len(entrants) > 8 else shown)


def labels(series: Series) -> list[str]:
    """Each entrant's name, with their car's number if another has the same name."""
    numbers = (series.livery_of(entrant.number) for entrant in series.entrants)
    tags = [f"(car {number})" if number else "(new)" for number in numbers]
    return told_apart([clip(entrant.name, NAME_LENGTH) for entrant in series.entrants], tags)


async def standings_post(series: Series, reader: int | None = None) -> Post:
    """The table. A reader who is too far down to be in it is told their own line."""
    results, ranked = series.results, series.table
    placed = {row.driver for row in ranked}
    unplaced = (Standing(e.number, 0, 0, 0) for e in series.starters if e.number not in placed)
    rows = [(row, series.entrants[row.driver], _cells(series, row)) for row in (*ranked, *unplaced)]
    key = _key(series.points, results, (cell for _, _, cells in rows for cell in cells))
    called = labels(series)
    lines = [_line(series, row, e, cells, called[e.number]) for row, e, cells in rows]
    text = within(lines, TABLE_LENGTH)
    for line, (_, entrant, _) in zip(lines, rows, strict=True):
        if reader and entrant.user == reader and line not in text:
            text += f"\n{line}"
    table = Table(
        "Grand Prix",
        progress(series).capitalize(),
        [*(str(number) for number in range(1, len(results) + 1)), "Wins", "Pts"],
        [
            (
                str(row.place or ABSENT),
                called[entrant.number],
                [*cells, str(row.wins), str(row.points)],
            )
            for row, entrant, cells in rows
        ],
        [_livery(series, entrant.number) for _, entrant, _ in rows],
    )
    alt_text = "The standings. " + "; ".join(
        f"{row.place or 'unplaced'}: {entrant.name}, {count(row.points, 'point')}"
        for row, entrant, _ in rows
    )
    upload = Upload("standings.png", await asyncio.to_thread(draw_table, table), alt_text)
    return Post(f"## 🏆 Grand Prix: {progress(series)}\n{text}\n-# {key}", upload)


async def podium_post(series: Series) -> Post:
    won = series.champions
    if not won:
        why = _NO_CHAMPION[min(len(series.table), 2)]
        return Post(f"## 🏆 The Grand Prix is over\n{why}")
    ranked = [row for row in series.table if row.place]
    steps = [
        (row.place, labels(series)[row.driver], count(row.points, "point"))
        for row in ranked
        if row.place <= 3
    ]
    verdict = "wins the Grand Prix" if len(won) == 1 else "share the title"
    on_wins = any(row.points == ranked[0].points for row in ranked[len(won) :])
    detail = f"{count(ranked[0].points, 'point')} and {count(ranked[0].wins, 'win')}"
    text = f"## 🏆 {names(won)} {verdict}!\n{detail}"
    text += ": level on points, ahead on wins." if on_wins else "."
    alt_text = "The podium. " + "; ".join(f"{place}: {who}, {pts}" for place, who, pts in steps)
    picture = await asyncio.to_thread(
        draw_podium,
        "Grand Prix",
        steps,
        [_livery(series, row.driver) for row in ranked[: len(steps)]],
    )
    return Post(text, Upload("podium.png", picture, alt_text))


def _livery(series: Series, entrant: int) -> Livery | None:
    number = series.livery_of(entrant)
    return Livery.numbered(number) if number else None


def _cells(series: Series, row: Standing) -> list[str]:
    return [
        str(score(result[row.driver], series.points))
        if row.driver in result
        else (ABSENT if result else VOID)
        for result in series.results
    ]


def _line(series: Series, row: Standing, entrant: Entrant, cells: list[str], label: str) -> str:
    # Numbers come first, so that they line up and no right-to-left name reorders them.
    width = len(str(series.points[0]))
    races = f" `{' '.join(cell.rjust(width) for cell in cells)}`" if cells else ""
    moot = series.stage is Stage.FINISHED and entrant.entry is not Entry.REMOVED
    note = "" if moot or entrant.entry is Entry.RACING else f" *({_ENTRIES[entrant.entry]})*"
    place = f"{row.place}." if row.place else ABSENT
    who = f"🤖 {plain(label)}" if entrant.level else plain(label)
    return f"`{place}` **{row.points} pts**{races} {who}{note}"


def _key(points: Points, results: Sequence[Places], cells: Iterable[str]) -> str:
    notes = [f"Total, then race by race. Points go {spell_points(points)}, and wins break a tie"]
    if ABSENT in cells:
        notes.append(f"{ABSENT} did not start")
    if not all(results):
        notes.append(f"{VOID} void race")
    return " · ".join(notes)
