"""The month's table in /leaderboard, and its podium."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial

from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import Button, Control
from bot.chat.pages import Page
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import driver, drivers
from bot.core import deadlines
from bot.core.database import Sql
from bot.core.people import names
from bot.records.chat import leaderboard
from bot.records.service.ratings import anyone_rated
from bot.servers import service as settings
from bot.trials.chat import words
from bot.trials.model.month import (
    PODIUM,
    POINTS,
    POINTS_FOR_FINISHING,
    Month,
    MonthLine,
    champions_of,
)
from bot.trials.service import months
from bot.trials.store import months as stored
from renderers.posters.podium import draw_podium
from words import Text, caption, dotted, joined, label, lines, listed, month_of, say

THIS_MONTH = 0  # for a button that must not go out of date
STEPS = 3
MOST_NAMED = 5

_SCORING = dotted(
    *(f"{words.MEDALS[medal]}\N{NO-BREAK SPACE}{points}" for medal, points in POINTS.items()),
    f"{words.FLAG}\N{NO-BREAK SPACE}{POINTS_FOR_FINISHING}",
)


def month_button() -> Control:
    return Button(label("This month's dailies"), turn_to(THIS_MONTH, 0, "open"), emoji="📅")


async def month_post(reply: Reply) -> Post | None:
    """None in a server where nobody has ever asked for a daily."""
    return (
        await _page(reply, THIS_MONTH, 0)
        if await stored.in_server(reply.db, reply.server)
        else None
    )


@action("month")
async def turn_to(reply: Reply, month: int, page: int, _button: str) -> None:
    """Months are numbered on from year 0. `_button` tells apart two that lead to one page."""
    await reply.panel(await _page(reply, month, page))


async def announce(chat: Chat, month_id: int) -> None:
    month = await stored.load(chat.db, month_id)
    channel = (await settings.of_server(chat.db, month.server)).daily_channel
    if channel and (post := await _podium_post(chat.db, month)):
        name = f"month {month.id}.{month.amendments}"
        await once.announce(chat, PODIUM, month_id, month.server, channel, post, name)
    else:
        await deadlines.clear(chat.db, PODIUM, month_id)


async def show_podium_if_due(reply: Reply) -> bool:
    """Where no channel hears how a month ended, each driver does, once."""
    month = await months.podium_due(reply.service, reply.server, reply.person.id)
    if month is None:
        return False
    if post := await _podium_post(reply.db, month):
        await reply.say(post)
    await stored.note_podium_seen(reply.db, month, reply.person.id)
    return post is not None


async def _podium_post(sql: Sql, month: Month) -> Post | None:
    if not (table := await months.whole_table(sql, month.server, month.first)):
        return None
    amended = say("A run was struck out, so the title has changed.") if month.amendments else None
    text = lines(_heading(month.first), amended, _outcome(table), *_rows(table[:STEPS], table))
    whole = turn_to(_number(month.first), 0, f"podium{month.amendments}")
    button = Button(label("Full table"), whole, emoji="📋")
    return Post(text, await _podium(sql, month.first, table), [[button]])


async def _podium(sql: Sql, month: date, table: Sequence[MonthLine]) -> Upload | None:
    if not champions_of([*table]):
        return None
    top = [line for line in table if line.place <= STEPS]
    drawn = await names.for_pictures(sql, [(line.user, line.name) for line in top])
    steps = [
        (line.place, name, caption("{n} point", "{n} points", n=line.points))
        for line, name in zip(top, drawn, strict=True)
    ]
    title = caption("Dailies, {month}", month=month_of(month))
    drawing = partial(asyncio.to_thread, draw_podium, title, steps, ())
    return Upload("podium.png", drawing, say("The podium, as listed in the message."))


async def _page(reply: Reply, number: int, wanted: int) -> Post:
    server, reader = reply.server, reply.person.id
    current = await months.this_month(reply.service, reply.db, server)
    month = date(number // 12, number % 12 + 1, 1) if number else current
    table, without_today = await months.table_for(reply.service, server, month, reader)
    state = await stored.find(reply.db, server, month)
    is_won = bool(table and state and state.closed)
    page = Page.of(len(table), wanted)
    shown = page.cut(table)
    own = next((line for line in table if line.user == reader and line not in shown), None)
    text = lines(
        _heading(month),
        "-# " + dotted(words.driver_count(len(table)), page.title) if table else None,
        _outcome(table) if is_won else None,
        *_rows(shown, table, reader),
        None if table or without_today else say("No points here yet. `/daily` takes two minutes."),
        own and "\n" + _own_place(own),
        "-# " + say("Points for a day: {points}", points=_SCORING),
        "-# " + say("Today's points show once you have driven `/daily`.")
        if without_today
        else None,
    )
    podium = await _podium(reply.db, month, table) if is_won and not page.number else None
    turns = page.buttons(lambda to: turn_to(_number(month), to, "page"))
    return Post(text, podium, [turns, await _other_tables(reply, month, current)])


async def _other_tables(reply: Reply, month: date, current: date) -> list[Control]:
    known = sorted({*await stored.in_server(reply.db, reply.server), current})
    beside = [it for it in known if it < month][-1:] + [it for it in known if it > month][:1]
    row: list[Control] = [
        Button(month_of(it), turn_to(_number(it), 0, "month"), emoji="📅") for it in beside
    ]
    if await anyone_rated(reply.service, reply.server):
        row.append(Button(label("Ratings"), leaderboard.turn_to(0, "0"), emoji="🏆"))
    return row


def _number(month: date) -> int:
    return month.year * 12 + month.month - 1


def _heading(month: date) -> Text:
    return "## 📅 " + say("Dailies, {month}", month=month_of(month))


def _outcome(table: list[MonthLine]) -> Text:
    if not (champions := champions_of(table)):
        return say("The month is over. A title needs a rival, so bring a friend!")
    named = listed((driver(line.name) for line in champions), most=MOST_NAMED)
    return "🏆 " + say(
        "**{names}** won the month!",
        "**{names}** won the month together!",
        names=named,
        n=len(champions),
    )


def _rows(
    shown: Sequence[MonthLine], table: Sequence[MonthLine], reader: int | None = None
) -> list[Text]:
    """Moves over par show where they decide a place. The name comes last, as in a trial's table."""
    gaps = defaultdict(set)
    for line in table:
        gaps[line.points].add(line.over_par)
    rows: list[Text] = []
    for line, name in zip(shown, drivers([(it.user, it.name) for it in shown]), strict=True):
        pointer = words.YOU if reader and line.user == reader else None
        points = "**" + say("{n} point", "{n} points", n=line.points) + "**"
        days = say("{n} day", "{n} days", n=line.days)
        over = say("{n} move over par", "{n} moves over par", n=line.over_par)
        place = f"#{line.place} " + points
        rows.append(
            dotted(
                place,
                days,
                over if len(gaps[line.points]) > 1 else None,
                joined(" ", (name, pointer)),
            )
        )
    return rows


def _own_place(own: MonthLine) -> Text:
    return say(
        "You are **#{place}**, with {n} point.",
        "You are **#{place}**, with {n} points.",
        place=own.place,
        n=own.points,
    )
