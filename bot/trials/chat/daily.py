"""/daily, and the daily post."""

from bot.chat import once
from bot.chat.actions import action
from bot.chat.commands import slash
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button, Control
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import count, plain, when
from bot.core import deadlines
from bot.core.service import Service
from bot.servers import service as settings
from bot.servers.service import check_not_barred
from bot.trials.chat.run import TODAYS_TRACK, Extra, show, todays_track_button
from bot.trials.chat.school import school_button
from bot.trials.chat.table import replay_if_free, table_button, top_lines
from bot.trials.model import lessons
from bot.trials.model.daily import BULLETIN, Streak
from bot.trials.model.trial import DAILY, LESSON, Run
from bot.trials.service import daily, people, runs
from bot.trials.store import daily as bulletins
from bot.trials.store import table, trials

TOP = 5
WELCOME = (
    "## 👋 First time at the wheel?\n"
    "You get one run that counts on today's track. Three tiny lessons, under two minutes in all, "
    "will show you how the car handles."
)


def today_button(mark: str) -> Control:
    """For a public post. However old that is, it leads to today's track."""
    return Button("Drive", drive_today(mark), BLUE, emoji="🏎️")


@slash(None, "Drive today's track: two minutes, alone, against everyone here", name="daily")
async def command(reply: Reply) -> None:
    await drive_today.handler(reply, "")


@action("daily")
async def drive_today(reply: Reply, _mark: str) -> None:
    await check_not_barred(reply.db, reply.server, reply.person.id)
    if await people.has_driven(reply.service, reply.person.id):
        await start.handler(reply)
    else:
        await reply.panel(Post(WELCOME, rows=[[school_button(BLUE), Button("Skip", start())]]))


@action(TODAYS_TRACK)
async def start(reply: Reply) -> None:
    await check_not_barred(reply.db, reply.server, reply.person.id)
    trial = await daily.todays_trial(reply.service, reply.server)
    await show(reply, await runs.enter(reply.service, trial.id, reply.person))


def streak_line(streak: Streak) -> str:
    best = f" (best {streak.best})" if streak.best > streak.days else ""
    return f"🔥 Daily streak: **{count(streak.days, 'day')}**{best}"


async def after_run(service: Service, run: Run) -> Extra:
    """The streak after a daily, and the way to today's track after an old one or the school."""
    trial, onward = run.trial, [todays_track_button()]
    if trial.purpose == LESSON and trial.number == len(lessons.LESSONS) and run.finished:
        return Extra(buttons=onward)
    if trial.purpose != DAILY or run.is_practice:
        return Extra()
    streak = await daily.streak_of(service, trial.server, run.user or 0)
    lines = [streak_line(streak)] if streak.days else []
    if trial.is_open(service.now()):
        return Extra([*lines, f"-# The next track comes {when(trial.closes)}."])
    return Extra(lines, onward)


async def post_bulletin(chat: Chat, bulletin_id: int) -> None:
    service, server = chat.service, (await bulletins.bulletin(chat.db, bulletin_id)).server
    chosen = await settings.of_server(chat.db, server)
    today = chosen.day_at(service.now())
    if not chosen.daily_channel:
        await deadlines.clear(chat.db, BULLETIN, bulletin_id)
        return
    mark = f"{bulletin_id}.{today.number}"
    lines = ["## 🏁 Today's track is open", f"One run each. It closes {when(today.ends)}."]
    buttons, upload = [today_button(mark)], None
    yesterday = await trials.numbered(chat.db, server, DAILY, today.number - 1)
    if yesterday and await table.size(chat.db, yesterday.id):
        track, par, *_ = yesterday.course
        lines.append(f"### Yesterday on {plain(track.name)}, par {par}")
        lines += await top_lines(chat.db, yesterday, TOP)
        buttons.append(table_button(yesterday.id, "Yesterday"))
        upload = await replay_if_free(service, yesterday)
    post = Post("\n".join(lines), upload, [buttons])
    await once.announce(
        chat, BULLETIN, bulletin_id, server, chosen.daily_channel, post, drive_today(mark)
    )
