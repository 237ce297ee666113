"""/leaderboard: a server's ratings, a page at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.chat.actions import action
from bot.chat.commands import slash
from bot.chat.controls import Button, Control
from bot.chat.pages import Page
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import drivers
from bot.core.database import Sql
from bot.core.people import names
from bot.core.service import Seam
from bot.records.service.ratings import active_since, anyone_rated, points_of
from bot.records.store import ratings
from bot.records.store.ratings import Ranking
from renderers.posters.table import Table, draw_table
from words import Text, brief, caption, dotted, label, lines, say

RECOUNTING = say("A result was struck out, so I am counting the ratings again. Look in a minute.")
_HOW_TO_BE_RATED = say("To get a rating, race another person: `/race new`.")


class OtherTable(NamedTuple):
    button: Callable[[], Control]  # shown under the ratings
    post: Callable[[Reply], Awaitable[Post | None]]  # shown, if it has one, where nobody is rated


OTHER_TABLES = Seam[OtherTable]()


@slash(None, brief("See the ratings, and this month's dailies"))
async def leaderboard(reply: Reply) -> None:
    if not await anyone_rated(reply.service, reply.server):
        for other in reply.service.plugged(OTHER_TABLES):
            if post := await other.post(reply):
                await reply.say(post)
                return
    await _show(reply, 0)


@action("ranks")
async def turn_to(reply: Reply, page: int, _button: str) -> None:
    """Two buttons may lead to one page, and Discord refuses two with one custom id."""
    await _show(reply, page)


async def unranked(sql: Sql, server: int, user: int) -> Text:
    """Why someone is not on the leaderboard."""
    for points in (await points_of(sql, server, [user])).values():
        return say("Rating **{points}** is resting until the next rated race.", points=points)
    return _HOW_TO_BE_RATED


async def _show(reply: Reply, wanted: int) -> None:
    server, user, since = reply.server, reply.person.id, active_since(reply.service)
    async with reply.db.transaction() as sql:
        if await ratings.recount_at(sql, server) is not None:
            raise Objection(RECOUNTING)
        if not (count := await ratings.count(sql, server, since)):
            nobody = say("Nobody is on the leaderboard.")
            raise Objection(lines(nobody, await unranked(sql, server, user)))
        page = Page.of(count, wanted)
        shown = await ratings.rankings(sql, server, since, page.first, page.size)
        buttons = page.buttons(lambda number: turn_to(number, ""))
        if own := await ratings.ranking_of(sql, server, since, user):
            closing: Text = say("You are **#{rank}** of {count}.", rank=own.rank, count=count)
            if own not in shown:
                own_page = await ratings.listed_before(sql, server, since, own) // page.size
                buttons.append(Button(label("Find me"), turn_to(own_page, "own")))
        else:
            closing = await unranked(sql, server, user)

    people = [(row.user, row.name) for row in shown]
    title = brief("Leaderboard")
    about = dotted(brief("{n} driver", "{n} drivers", n=count), page.title)
    text = lines(
        "## " + title, "-# " + about, *map(partial(_line, own), shown, drivers(people)), closing
    )
    rows = [
        (f"#{row.rank}", name, (str(row.races), str(row.points)))
        for row, name in zip(shown, await names.for_pictures(reply.db, people), strict=True)
    ]
    reader = shown.index(own) if own in shown else None
    table = Table(title, about, (caption("Races"), caption("Rating")), rows, reader=reader)
    upload = Upload("leaderboard.png", partial(asyncio.to_thread, draw_table, table, 0), title)
    others = [other.button() for other in reply.service.plugged(OTHER_TABLES)]
    await reply.panel(Post(text, upload, [buttons, others]))


def _line(own: Ranking | None, row: Ranking, driver: Text) -> Text:
    # The name comes last, so that one written right to left cannot reorder the figures.
    line = dotted(f"#{row.rank} **{row.points}**", driver)
    return line + " 👈" if row == own else line
