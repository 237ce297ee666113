"""Looking at a server's series: one table, those running, and past champions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.access import visible
from bot.chat.actions import action
from bot.chat.controls import MAX_OPTIONS, Button, Control, Menu, Option
from bot.chat.pages import Page
from bot.chat.post import MAX_CONTENT, Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import clip, drivers, fitted
from bot.grand_prix import store
from bot.grand_prix.chat import table
from bot.grand_prix.chat.format import format_of
from bot.grand_prix.model.series import AnySeries
from bot.grand_prix.service.editing import load
from bot.races.service import heats
from bot.trials.service.months import champions_in
from words import Text, brief, dotted, joined, label, lines, listed, month_of, say, then

TITLES_TO_A_PAGE = 5  # of series, and as many of months
MOST_CHAMPIONS = 3
CALENDAR_LENGTH = 350  # what the longest standings leave of a message
STANDINGS = label("Standings")
NAME = brief("Grand Prix {number}")


def standings_button(series: AnySeries) -> Control:
    return Button(STANDINGS, standings(series.id, series.notice))


async def show_standings(reply: Reply, series: AnySeries) -> None:
    await reply.say(await _page(reply, series, 0))


async def _page(reply: Reply, series: AnySeries, wanted: int | None) -> Post:
    if not await _open_to(reply, [series]):
        raise Objection(say("That Grand Prix is in a channel that you cannot see."))
    if series.state.in_lobby:
        raise Objection(say("That Grand Prix has not started. `/race board` shows its lobby."))
    post, page, own = await table.page_post(reply.db, series, reply.person.id, wanted)
    if turns := page.buttons(partial(turn_to, series.id)):
        turns.append(
            Button(label("My line"), own_line(series.id), disabled=own in (None, page.number))
        )
    calendar = then(table.calendar(series), lambda text: clip(text, CALENDAR_LENGTH))
    text = lines(post.text, format_of(series).footnote(), "-# " + calendar)
    return replace(post, text=text, rows=[turns])


@action("gp-page")
async def turn_to(reply: Reply, series_id: int, page: int) -> None:
    await reply.panel(await _page(reply, await load(reply.db, series_id), page))


@action("gp-mine")
async def own_line(reply: Reply, series_id: int) -> None:
    await reply.panel(await _page(reply, await load(reply.db, series_id), None))


@action("gp-table")
async def standings(reply: Reply, series_id: int, _notice: int) -> None:
    """The notice's number tells one message from another, should a send go unconfirmed."""
    await show_standings(reply, await load(reply.db, series_id))


@action("gp-race")
async def standings_of_race(reply: Reply, heat_id: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    await show_standings(reply, await load(reply.db, heat.series or 0))


@action("gp-show")
async def choose_series(reply: Reply) -> None:
    await show_standings(reply, await load(reply.db, int(reply.chosen)))


async def list_running(reply: Reply) -> None:
    running = await _open_to(reply, await store.running(reply.db, reply.server))
    if not running:
        raise Objection(say("No Grand Prix is running. Start one with `/gp new`."))
    rows = [dotted(f"`{it.id}` <#{it.channel}>", table.progress(it)) for it in running]
    text = lines("## 🏆 " + say("Running now"), fitted(rows, MAX_CONTENT - 200))
    await reply.say(Post(text, rows=[_menu([it for it in running if not it.state.in_lobby])]))


@action("gp-history")
async def history(reply: Reply, first: int) -> None:
    """From row `first` of each list: the series, and the months of the daily."""
    months = await champions_in(reply.db, reply.server)
    if not (most := max(len(months), await store.count_finished(reply.db, reply.server))):
        raise Objection(say("Nobody has won a title here yet. Start a Grand Prix with `/gp new`."))
    page = Page.of(most, first // TITLES_TO_A_PAGE, TITLES_TO_A_PAGE)
    found = await store.finished(reply.db, reply.server, page.first, page.size)
    won = [dotted(month_of(it.month), _bold(drivers(it.champions))) for it in page.cut(months)]
    text = lines(
        "## 🏆 " + dotted(say("Champions"), page.title),
        *map(_history_line, found),
        joined("\n", ["### " + say("Months of the daily"), *won]) if won else None,
    )
    turns = page.buttons(lambda number: history(number * page.size))
    await reply.panel(Post(text, rows=[_menu(await _open_to(reply, found)), turns]))


def _history_line(series: AnySeries) -> Text:
    won = series.champions
    return dotted(
        f"`{series.id}` <t:{series.since}:d>",
        format_of(series).LENGTH.fill(n=series.done),
        table.names(series, won, MOST_CHAMPIONS) if won else say("no champion"),
    )


def _bold(names: Sequence[Text]) -> Text:
    return listed(("**" + name + "**" for name in names), most=MOST_CHAMPIONS)


async def _open_to(reply: Reply, found: Sequence[AnySeries]) -> list[AnySeries]:
    seen = await visible(reply.interaction, (series.channel for series in found))
    return [it for it in found if it.entrant_of(reply.person.id) or it.channel in seen]


def _menu(found: Sequence[AnySeries]) -> list[Control]:
    options = [
        Option(NAME.fill(number=it.id), str(it.id), table.progress(it))
        for it in found[:MAX_OPTIONS]
    ]
    return [Menu(brief("See the standings"), choose_series(), options)] if options else []
