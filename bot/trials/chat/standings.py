"""Trials in /leaderboard and /profile: the month's table, streaks and medals."""

from bot.chat.actions import action
from bot.chat.controls import Button, Control
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import count, dotted, link, when
from bot.core.service import Service
from bot.records.chat import leaderboard
from bot.records.service import ratings
from bot.trials.chat import words
from bot.trials.chat.daily import streak_line
from bot.trials.chat.table import PAGE
from bot.trials.model.daily import POINTS, POINTS_FOR_FINISHING, MonthLine
from bot.trials.service import daily
from bot.trials.store import daily as dailies
from bot.trials.store import runs, trials

THIS_MONTH = 0  # for a button that must not go out of date

_SCORING = dotted(
    *(f"{words.MEDALS[medal]} {points}" for medal, points in POINTS.items()),
    f"{words.FLAG} {POINTS_FOR_FINISHING}",
)


def month_button() -> Control:
    return Button("This month's dailies", turn_to(THIS_MONTH, 0, "open"), emoji="📅")


async def month_post(reply: Reply) -> Post | None:
    """None in a server where nobody has ever asked for a daily."""
    if await dailies.first_close(reply.db, reply.server) is None:
        return None
    return await _page(reply, THIS_MONTH, 0)


@action("month")
async def turn_to(reply: Reply, month: int, page: int, _button: str) -> None:
    """Two buttons may lead to one page, and Discord refuses two with one custom id."""
    await reply.panel(await _page(reply, month, page))


async def profile_lines(service: Service, server: int, user: int, reader: int) -> list[str]:
    medals = await runs.medals_of(service.db, server, user, reader)
    streak = await daily.streak_of(service, server, user)
    if not medals and not streak.best:
        return []
    won = (f"{emoji} {medals[medal]}" for medal, emoji in words.MEDALS.items() if medals[medal])
    lines = [dotted(count(medals.total(), "trial"), *won)] if medals else []
    return ["### Time trials", *lines, *([streak_line(streak)] if streak.best else [])]


async def _page(reply: Reply, month: int, page: int) -> Post:
    reader, current = reply.person.id, await daily.this_month(reply.service, reply.server)
    month = month or current
    table, without_today = await daily.month_table(reply.service, reply.server, month, reader)
    last = max(len(table) - 1, 0) // PAGE
    page = max(0, min(page, last))
    shown = table[page * PAGE : (page + 1) * PAGE]
    about = dotted(count(len(table), "driver"), f"page {page + 1} of {last + 1}" if last else None)
    lines = [f"## 📅 Dailies in {daily.first_of(month):%B %Y}", f"-# {about}"]
    for line, driver in zip(shown, words.drivers(shown), strict=True):
        pointer = "👉 " if line.user == reader else ""
        lines.append(f"{pointer}`#{line.place}` {_figures(line)} · {driver}")
    if not table:
        lines.append("No points here yet. `/daily` takes two minutes.")
    for own in (line for line in table if line.user == reader and line not in shown):
        lines.append(f"\nYou are **#{own.place}**, with {count(own.points, 'point')}.")
    lines.append(f"-# Points a day: {_SCORING}")
    if without_today:
        lines.append("-# Today's points show once you have driven `/daily`.")

    turns = [
        Button("Back", turn_to(month, page - 1, "back"), disabled=page == 0),
        Button("Next", turn_to(month, page + 1, "next"), disabled=page == last),
    ]
    other = current - 1 if month == current else current
    tables = []
    if other == current or await daily.began_before(reply.service, reply.server, current):
        label = f"{daily.first_of(other):%B}"
        tables.append(Button(label, turn_to(other, 0, "month"), emoji="📅"))
    if await ratings.anyone_rated(reply.service, reply.server):
        tables.append(Button("Ratings", leaderboard.turn_to(0, "0"), emoji="🏆"))
    return Post("\n".join(lines), rows=[turns if last else [], tables])


def _figures(line: MonthLine) -> str:
    return f"**{count(line.points, 'pt')}** · {count(line.days, 'day')}"


async def unfinished_lines(service: Service, user: int) -> list[str]:
    """The way back to each run that someone has left half driven."""
    lines = []
    for trial_id in await runs.unfinished(service.db, user, service.now()):
        trial = await trials.load(service.db, trial_id)
        where = link(trial.server, trial.channel, trial.message) if trial.channel else "`/daily`"
        state = f"⏱️ **Your run**, closes {when(trial.closes)}"
        lines.append(dotted(state, str(words.heading(trial)), where))
    return lines
