"""/leaderboard: a server's ratings, a page at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.chat.actions import action
from bot.chat.commands import slash
from bot.chat.controls import Button, Control
from bot.chat.post import Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import count, dotted, names_of
from bot.core.service import Seam
from bot.records.store import ratings
from bot.records.store.ratings import Ranking
from renderers.posters.table import Table, draw_table

PAGE = 10
HOW_TO_BE_RATED = "Finish a race against another person: `/race new`."
RECOUNTING = "A result was struck out, so ratings are being worked out again. Look in a minute."


class OtherTable(NamedTuple):
    button: Callable[[], Control]  # shown under the ratings
    post: Callable[[Reply], Awaitable[Post | None]]  # shown, if it has one, where nobody is rated


OTHER_TABLES = Seam[OtherTable]()


@slash(None, "See this server's drivers by rating, and the month's dailies")
async def leaderboard(reply: Reply) -> None:
    if not await ratings.count(reply.db, reply.server):
        for other in reply.service.plugged(OTHER_TABLES):
            if post := await other.post(reply):
                await reply.say(post)
                return
    await _show(reply, 0)


@action("ranks")
async def turn_to(reply: Reply, page: int, _button: str) -> None:
    """Two buttons may lead to one page, and Discord refuses two with one custom id."""
    await _show(reply, page)


async def _show(reply: Reply, page: int) -> None:
    server = reply.server
    async with reply.db.transaction() as transaction:
        if await ratings.recount_at(transaction, server) is not None:
            raise Objection(RECOUNTING)
        if not (drivers := await ratings.count(transaction, server)):
            raise Objection(f"Nobody here has a rating yet. {HOW_TO_BE_RATED}")
        last = (drivers - 1) // PAGE
        page = max(0, min(page, last))
        shown = await ratings.rankings(transaction, server, page * PAGE, PAGE)
        own = await ratings.ranking_of(transaction, server, reply.person.id)
        own_page = await ratings.listed_before(transaction, server, own) // PAGE if own else page

    about = dotted(count(drivers, "driver"), f"page {page + 1} of {last + 1}" if last else None)
    names = names_of([(row.user, row.name) for row in shown])
    lines = [f"## 🏆 Leaderboard\n-# {about}", *map(partial(_line, own), shown, names), ""]
    lines.append(
        f"You are **#{own.rank}** of {drivers}, rated **{own.points}**."
        if own
        else f"You have no rating yet. {HOW_TO_BE_RATED}"
    )
    rows = [(str(row.rank), row.name, (str(row.races), str(row.points))) for row in shown]
    table = Table("Leaderboard", about, ("Races", "Rating"), rows)
    picture = await asyncio.to_thread(draw_table, table)
    turns = {"Top": 0, "Back": page - 1, "Next": page + 1, "Me": own_page}
    buttons = [
        Button(label, turn_to(to, str(number)), disabled=to == page or not 0 <= to <= last)
        for number, (label, to) in enumerate(turns.items())
    ]
    upload = Upload("leaderboard.png", picture, "The leaderboard, as listed in the message.")
    others = [other.button() for other in reply.service.plugged(OTHER_TABLES)]
    await reply.panel(Post("\n".join(lines), upload, [buttons if last else [], others]))


def _line(own: Ranking | None, row: Ranking, driver: str) -> str:
    # The name comes last, so that one written right to left cannot reorder the figures.
    figures = f"`#{row.rank}` **{row.points}** · {count(row.races, 'rated race')}"
    return f"{'👉 ' if row == own else ''}{figures} · {driver}"
