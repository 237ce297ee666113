"""/daily, and the days gone by."""

from bot.chat.actions import action
from bot.chat.commands import slash
from bot.chat.controls import Control, Menu, Option
from bot.chat.pages import Page
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import plain
from bot.servers.service import check_not_barred
from bot.trials.chat import buttons, month, table, words
from bot.trials.chat.run import post_of, school_offer, show
from bot.trials.model.daily import PastDay
from bot.trials.service import daily, runs, school
from bot.trials.store import daily as days
from words import Text, brief, dotted, lines, say, weekday_of


@slash(None, brief("Drive today's track: two minutes, alone, against everyone here"), name="daily")
async def command(reply: Reply) -> None:
    await drive_today.handler(reply, "")


@action(buttons.DAILY)
async def drive_today(reply: Reply, _mark: str) -> None:
    await check_not_barred(reply.db, reply.server, reply.person.id)
    if run := await daily.run_in_grace(reply.service, reply.server, reply.person.id):
        await show(reply, run)
    elif await school.is_offered(reply.db, reply.person.id):
        await reply.panel(school_offer(buttons.SCHOOL, start()))
    else:
        await start.handler(reply)


@action(buttons.TODAYS_TRACK)
async def start(reply: Reply) -> None:
    await check_not_barred(reply.db, reply.server, reply.person.id)
    trial = await daily.todays_trial(reply.service, reply.server)
    run = await runs.enter(reply.service, trial.id, reply.person)
    if await month.show_podium_if_due(reply):
        await reply.say(await post_of(reply.service, run))  # below the podium, which stays
    else:
        await show(reply, run)


@action(buttons.PAST_DAYS)
async def past_days(reply: Reply) -> None:
    await reply.say(await _past_days(reply, 0))


@action("past-page")
async def turn_to(reply: Reply, page: int) -> None:
    await reply.panel(await _past_days(reply, page))


@action("past-day")
async def open_day(reply: Reply) -> None:
    await table.turn_to.handler(reply, int(reply.chosen), 0)


async def _past_days(reply: Reply, wanted: int) -> Post:
    page = Page.of(await days.count_past(reply.db, reply.server), wanted)
    shown = await days.past_days(reply.db, reply.server, reply.person.id, page.first, page.size)
    if not shown:
        return Post(say("There are no past days here yet. Come back tomorrow!"))
    options = [Option(dotted(weekday_of(it.date), it.track), str(it.trial)) for it in shown]
    menu: Control = Menu(brief("Open a day: table, replay and practice"), open_day(), options)
    text = lines("## 📅 " + say("Past days"), page.title and "-# " + page.title, *map(_line, shown))
    return Post(text, rows=[[menu], page.buttons(turn_to), [month.month_button()]])


def _line(day: PastDay) -> Text:
    own = day.rounds and words.moves(day.rounds) + f" {words.symbol_of(day.medal)}"
    return dotted("**" + weekday_of(day.date) + "**", plain(day.track), own or None)
