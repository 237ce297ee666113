"""Looking at a server's series: one table, those running, and past champions."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.access import visible
from bot.chat.actions import action
from bot.chat.controls import MAX_OPTIONS, Button, Control, Menu, Option
from bot.chat.post import MAX_CONTENT, Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import count, when, within
from bot.grand_prix import store
from bot.grand_prix.chat import table
from bot.grand_prix.chat.terms import terms_of
from bot.grand_prix.model.series import Phase, Series
from bot.grand_prix.service.entries import load
from bot.races.service import heats

PAGE = 10


async def show_standings(reply: Reply, series: Series) -> None:
    await reply.say(await _page(reply, series, 0))


def notice_button(series: Series) -> Control:
    return Button("Standings", standings(series.id, series.notice))


async def _page(reply: Reply, series: Series, page: int | None) -> Post:
    """With no `page`, the reader's own."""
    if not await _open_to(reply, [series]):
        raise Objection(
            "That Grand Prix is in a channel that you cannot see. `/gp list` has yours."
        )
    if series.in_lobby:
        raise Objection("That Grand Prix has not started. `/race board` there shows its lobby.")
    sheet = table.sheet_of(series, reply.person.id)
    last = sheet.table.pages - 1
    page = max(0, min((sheet.own_page or 0) if page is None else page, last))
    post = await table.page_post(sheet, page)
    turns = [
        Button("Back", turn_to(series.id, page - 1), disabled=page == 0),
        Button("Next", turn_to(series.id, page + 1), disabled=page == last),
        Button("My line", own_line(series.id), disabled=sheet.own_page in (None, page)),
    ]
    lines = [str(post.text), f"-# {table.calendar(series)}"]
    if series.phase is Phase.OPEN:
        closes = when(series.the_season.closes)
        lines.insert(1, f"Points for stage {series.run + 1} come when it closes, {closes}.")
    text = "\n".join(lines)
    return replace(post, text=text, rows=[turns] if last else [])


@action("gp-page")
async def turn_to(reply: Reply, series_id: int, page: int) -> None:
    await reply.panel(await _page(reply, await load(reply.db, series_id), page))


@action("gp-mine")
async def own_line(reply: Reply, series_id: int) -> None:
    await reply.panel(await _page(reply, await load(reply.db, series_id), None))


@action("gp-table")
async def standings(reply: Reply, series_id: int, _notice: int) -> None:
    """Every notice has this button, with its own number, by which it can be found again."""
    await show_standings(reply, await load(reply.db, series_id))


@action("gp-race")
async def standings_of_race(reply: Reply, heat_id: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    await show_standings(reply, await load(reply.db, heat.series or 0))


@action("gp-show")
async def choose_series(reply: Reply) -> None:
    await show_standings(reply, await load(reply.db, int(reply.chosen)))


async def list_running(reply: Reply) -> None:
    running = await store.running(reply.db, reply.server)
    running = await _open_to(reply, running)
    if not running:
        raise Objection(
            "No Grand Prix is running in a channel that you can see. Start one with `/gp new`."
        )
    lines = [f"`{series.id}` <#{series.channel}> · {table.caption(series)}" for series in running]
    text = f"## 🏆 Running now\n{within(lines, MAX_CONTENT - 100)}"
    await reply.say(Post(text, rows=[_menu([s for s in running if not s.in_lobby])]))


@action("gp-history")
async def history(reply: Reply, skip: int) -> None:
    found = await store.finished(reply.db, reply.server, PAGE + 1, skip)
    if not found:
        raise Objection("No Grand Prix has finished in this server yet. Start one with `/gp new`.")
    text, shown = "## 🏆 Champions", 0
    for series in found[:PAGE]:
        won = table.names(series, series.champions) or "no champion"
        length = count(series.run, terms_of(series).fixture)
        line = f"\n`{series.id}` <t:{series.since}:d> · {length} · {won}"
        if len(text + line) > MAX_CONTENT:
            break
        text, shown = text + line, shown + 1
    older = [Button("Older", history(skip + shown))] if shown < len(found) else []
    tables = await _open_to(reply, found[:shown])
    await reply.say(Post(text, rows=[_menu(tables), older]))


async def _open_to(reply: Reply, listed: Sequence[Series]) -> list[Series]:
    seen = await visible(reply.interaction, (series.channel for series in listed))
    return [s for s in listed if s.entrant_of(reply.person.id) or s.channel in seen]


def _menu(listed: Sequence[Series]) -> list[Control]:
    options = [
        Option(label=f"Grand Prix {s.id}", value=str(s.id), description=table.caption(s))
        for s in listed[:MAX_OPTIONS]
    ]
    return [Menu("See the standings", choose_series(), options)] if options else []
