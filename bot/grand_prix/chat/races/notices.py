"""What a series of races tells its channel at each phase."""

from dataclasses import replace

from bot.catalogue.chat import track_options
from bot.chat.controls import Button, Control, Menu
from bot.chat.post import Post
from bot.chat.text import count, name, when
from bot.core.service import Service
from bot.grand_prix.chat import browsing, entries, table
from bot.grand_prix.chat.races import picking, votes
from bot.grand_prix.model.series import Entry, Phase, Series


async def notice_post(service: Service, series: Series) -> Post:
    """The standings if they are owed, and then what happens next."""
    post = Post(_next(series)) if series.live else await table.last_post(series)
    if series.table_notice > series.posted and series.run and series.phase is not Phase.FINISHED:
        standings = await table.standings_post(series)
        post = replace(standings, text=f"{standings.text}\n{post.text}")
    text = f"{post.text}\n{_sitting_out(series)}".strip()
    return replace(post, text=text, rows=await _controls(service, series))


def _next(series: Series) -> str:
    race, due = f"race {series.run + 1} of {series.races}", when(series.due or 0)
    match series.phase:
        case Phase.UNDECIDED:
            return (
                f"🚩 The Grand Prix's {race} was ended early. Run it again, or void it and move "
                f"on? A majority of the drivers or a moderator decides. Otherwise it is void "
                f"{due}, unless more of you have asked to run it again."
            )
        case Phase.PICKING:
            return (
                f"🗺️ <@{series.entrants[series.picker].user}>, pick the track for {race}, below or "
                "with `/gp pick`. You can design your own first, with `/track add` or "
                f"`/track generate`. Otherwise one is drawn by lot {due}."
            )
        case Phase.INTERVAL:
            return f"🚦 {_next_track(series)} It starts by itself {due}."
        case Phase.STALLED:
            return (
                f"💤 The Grand Prix is waiting for a driver. If nobody joins, it closes {due}. "
                "`/gp end` closes it now."
            )
    return ""


def _next_track(series: Series) -> str:
    race = f"race {series.run + 1} of {series.races}"
    track, unfit = name(series.calendar[series.run].track_name), series.unfit
    if series.drawn != series.run:
        if series.drivers_pick and series.run:
            picker = name(series.entrants[series.picker].name)
            return f"Next is {race}: **{track}**, picked by {picker}."
        return f"Next is {race}: **{track}**."
    if unfit is None:
        return f"Next is {race}: **{track}**, drawn by lot."
    if unfit.room:
        return (
            f"Next is {race}: **{track}**, drawn by lot as **{name(unfit.track_name)}** "
            f"only has room for {count(unfit.room, 'car')}."
        )
    return (
        f"Next is {race}: **{track}**, drawn by lot as **{name(unfit.track_name)}** "
        "cannot be raced under these rules."
    )


def _sitting_out(series: Series) -> str:
    out = [entrant for entrant in series.entrants if entrant.entry is Entry.SITTING_OUT]
    if not out or not _has_races_left(series):
        return ""
    who = table.names(series, out)
    return f"-# Sitting out after running out of time: {who}. `/gp join` to rejoin."


def _has_races_left(series: Series) -> bool:
    return series.live and series.run < series.races


async def _controls(service: Service, series: Series) -> list[list[Control]]:
    ask: list[Control] = []
    if series.phase is Phase.PICKING:
        tracks = await track_options(service, series.server)
        ask = [Menu("Pick the next track", picking.choose_track(series.id), tracks)]
    elif series.phase is Phase.UNDECIDED:
        ask = [
            Button(label, votes.back(series.id, answer, series.heat))
            for answer, label in votes.ANSWERS.items()
        ]
    join = [Button("Join the series", entries.join(series.id))] if _has_races_left(series) else []
    return [ask, [*join, browsing.notice_button(series)]]
