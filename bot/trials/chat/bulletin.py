"""The daily post: today's track, and how yesterday went, in words that stay true later."""

from collections.abc import Sequence
from itertools import groupby

from bot.catalogue.chat import picture
from bot.chat import once
from bot.chat.context import Chat
from bot.chat.controls import Control
from bot.chat.errors import DELIVERY_ERRORS, is_final
from bot.chat.post import MAX_CONTENT, Post
from bot.chat.text import NAME_LENGTH, clip, driver, fitted, plain
from bot.core import deadlines
from bot.core.service import Service
from bot.servers import service as settings
from bot.trials.chat import buttons, words
from bot.trials.model.daily import BULLETIN, Bulletin
from bot.trials.model.month import MonthLine
from bot.trials.model.trial import DAILY, Placing, Title, Trial
from bot.trials.service import bulletins
from bot.trials.store import daily, table, trials
from words import (
    Language,
    Later,
    Text,
    dotted,
    joined,
    label,
    lines,
    listed,
    say,
    weekday_of,
    worded,
)

MAX_NAMED = 60
IN_FULL = 5  # places get a line each, and the rest are named by their medal
MOST_CHEERED = 4  # names in one cheer
NAME_LENGTHS = NAME_LENGTH, 16, 12, 8, 5  # the longest at which everyone fits is used


async def post(chat: Chat, bulletin_id: int) -> None:
    bulletin = await daily.bulletin(chat.db, bulletin_id)
    service, server = chat.service, bulletin.server
    chosen = await settings.of_server(chat.db, server)
    if not chosen.daily_channel:
        await deadlines.clear(chat.db, BULLETIN, bulletin_id)
        return
    day = chosen.day_at(service.now())
    if not await bulletins.is_ready(service, bulletin, day):
        return  # and be tried again
    today = await trials.numbered(chat.db, server, DAILY, day.number)
    try:
        last = await _unreported(chat, bulletin, chosen.daily_channel, day.number)
    except DELIVERY_ERRORS as error:
        if not is_final(error):
            return
        last = None  # the channel is gone, which the send will find out too
    if last and not last.final:
        return
    about = [f"**{plain(today.course.track.name)}**", words.par(today)] if today else []
    heading = words.title(Title(DAILY, day.number, None, day.date))
    # Translators: {time} is a date and a time of day.
    until = say("Open until {time}", time=f"<t:{day.ends}:f>")
    text: Text = lines("## 🏁 " + heading, dotted(*about, until))
    drive = buttons.today(f"{bulletin_id}.{day.number}")
    row: list[Control] = [drive]
    if last:
        text = await _with_results(service, text, last, await table.size(chat.db, last.id))
        row.append(buttons.table(last.id, label("Full table")))
    upload = await picture(service, today.course.track, today.course.par) if today else None
    news = Post(text, upload, [row, [buttons.past_days(), buttons.remind()]])
    await once.announce(
        chat, BULLETIN, bulletin_id, server, chosen.daily_channel, news, drive.custom_id
    )


async def _unreported(chat: Chat, bulletin: Bulletin, channel: int, today: int) -> Trial | None:
    """The latest daily whose results no post has given. That is yesterday's, but for an outage."""
    for number in reversed(range(today - bulletins.QUIET_DAYS, today)):
        trial = await trials.numbered(chat.db, bulletin.server, DAILY, number)
        if trial and await table.size(chat.db, trial.id):
            return trial
        if await once.sent(chat, channel, buttons.today(f"{bulletin.id}.{number}").custom_id):
            break
    return None


async def _with_results(service: Service, opening: Text, trial: Trial, field: int) -> Text:
    placed = await table.placings(service.db, trial.id, 0, MAX_NAMED)
    cheers = _cheers(await bulletins.cheers_for(service, trial, placed))
    track = f"**{plain(trial.course.track.name)}**"
    cut = placed[IN_FULL].place if len(placed) > IN_FULL else None
    top = [it for it in placed[:IN_FULL] if it.place != cut]  # those who tie are named alike
    assert trial.date
    head = lines(
        opening,
        "### " + dotted(say("Results"), weekday_of(trial.date)),
        "-# " + dotted(track, words.par(trial), words.driver_count(field)),
        *words.placings(top),
    )
    more = fitted([], 0, left_out=field - len(placed))
    rests = [_by_medal(placed[len(top) :], length) for length in NAME_LENGTHS]
    versions = [lines(head, *rest, more, *cheers) for rest in rests]
    return Later(_first_that_fits, (*versions, lines(head, *rests[-1], more)))


def _by_medal(placed: Sequence[Placing], name_length: int) -> list[Text]:
    return [
        f"{words.symbol_of(medal)} "
        + joined(", ", (driver(clip(it.name, name_length)) for it in winners))
        for medal, winners in groupby(placed, lambda it: it.medal)
    ]


def _cheers(cheers: bulletins.Cheers) -> list[Text]:
    said: list[Text] = []
    if leaders := cheers.new_leaders:
        lead = say(
            "{names} now leads the month!",
            "{names} now lead the month!",
            names=_named(leaders),
            n=len(leaders),
        )
        said.append("👑 " + lead)
    if cheers.first_diamonds:
        said.append(
            "🎉 " + say("A first Diamond for {names}!", names=_named(cheers.first_diamonds))
        )
    for days in sorted(cheers.streaks, reverse=True)[:2]:
        streak = say(
            "A streak of {n} day for {names}!",
            "A streak of {n} days for {names}!",
            names=_named(cheers.streaks[days]),
            n=days,
        )
        said.append("🔥 " + streak)
    return said


def _named(people: Sequence[Placing | MonthLine]) -> Text:
    return listed((driver(it.name) for it in people), most=MOST_CHEERED)


def _first_that_fits(language: Language, *versions: Text) -> str:
    for version in versions:
        if len(text := worded(version, language)) <= MAX_CONTENT:
            break
    return text
