"""What a series tells its channel at each stage."""

from dataclasses import replace

from bot.catalogue.chat import track_options
from bot.chat.actions import button, menu
from bot.chat.post import Control, Post
from bot.chat.text import count, name, when
from bot.core.service import Service
from bot.grand_prix.chat import browsing, entries, picking, table, votes
from bot.grand_prix.model.series import Entry, Series, Stage


async def notice_post(service: Service, series: Series) -> Post:
    """The standings if they are owed, and then what happens next."""
    if series.stage is Stage.FINISHED:
        post = await table.podium_post(series)
    elif series.table_notice > series.posted and series.run:
        post = await table.standings_post(series)
    else:
        post = Post("")
    news = (
        "⚖️ A moderator has struck out a race, and that changes the title."
        if series.retitled
        else ""
    )
    text = "\n".join(filter(None, (news, post.text, _next(series), _sitting_out(series))))
    return replace(post, text=text, rows=await _controls(service, series))


def _next(series: Series) -> str:
    race, due = f"race {series.run + 1} of {series.races}", when(series.due or 0)
    match series.stage:
        case Stage.UNDECIDED:
            return (
                f"🚩 The Grand Prix's {race} was ended early. Run it again, or void it and move "
                f"on? A majority of the drivers or a moderator decides. Otherwise it is void "
                f"{due}, unless more of you have asked to run it again."
            )
        case Stage.PICKING:
            return (
                f"🗺️ <@{series.entrants[series.picker].user}>, pick the track for {race}, below or "
                "with `/gp pick`. You can design your own first, with `/track add` or "
                f"`/track generate`. Otherwise one is drawn by lot {due}."
            )
        case Stage.INTERVAL:
            track = f"**{name(series.calendar[series.run].track_name)}**{_source(series)}"
            return f"🚦 Next is {race}: {track}. It starts by itself {due}."
        case Stage.STALLED:
            return (
                f"💤 The Grand Prix is waiting for a driver. If nobody joins, it closes {due}. "
                "`/gp end` closes it now."
            )
        case Stage.ENDED:
            return "The Grand Prix was ended, with no champion. `/gp new` opens another."
        case Stage.FORGOTTEN:
            return "The Grand Prix has closed, as nobody is racing in it. `/gp new` opens another."
        case Stage.FINISHED:
            return "-# `/gp history` lists the champions, and `/gp new` opens another."
    return ""


def _source(series: Series) -> str:
    if series.drawn == series.run:
        if (unfit := series.unfit) is None:
            return ", drawn by lot"
        track = f"**{name(unfit.track_name)}**"
        if unfit.room:
            return f", drawn by lot as {track} only has room for {count(unfit.room, 'car')}"
        return f", drawn by lot as {track} cannot be raced under these rules"
    if series.drivers_pick and series.run:
        return f", picked by {name(series.entrants[series.picker].name)}"
    return ""


def _sitting_out(series: Series) -> str:
    out = [entrant for entrant in series.entrants if entrant.entry is Entry.SITTING_OUT]
    if not out or not _has_races_left(series):
        return ""
    return f"-# Sitting out after running out of time: {table.names(out)}. `/gp join` to rejoin."


def _has_races_left(series: Series) -> bool:
    return series.live and series.run < series.races


async def _controls(service: Service, series: Series) -> list[list[Control]]:
    ask: list[Control] = []
    if series.stage is Stage.PICKING:
        tracks = await track_options(service, series.server)
        ask = [menu("Pick the next track", picking.choose_track(series.id), tracks)]
    elif series.stage is Stage.UNDECIDED:
        ask = [
            button(label, votes.back(series.id, answer, series.heat))
            for answer, label in votes.ANSWERS.items()
        ]
    join = [button("Join the series", entries.join(series.id))] if _has_races_left(series) else []
    return [ask, [*join, button("Standings", browsing.standings(series.id, series.notice))]]
