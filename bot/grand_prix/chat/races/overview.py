"""The channel's one message about a race that is split into heats."""

from bot.chat import once
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button, Control
from bot.chat.post import MAX_CONTENT, Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import NAME_LENGTH, clip, link, name, plain, when
from bot.core.people.names import FORMER_DRIVER
from bot.grand_prix.chat import sending
from bot.grand_prix.chat.browsing import standings_button
from bot.grand_prix.chat.races.naming import heat_title, race_title
from bot.grand_prix.model.fixtures import Lineup, Progress
from bot.grand_prix.model.races import Overview, Races
from bot.grand_prix.model.series import Series
from bot.grand_prix.service.races.phases import edit_races, heats_that_are, load_races
from bot.races.service import heats
from words import Language, Later, Text, brief, dotted, joined, label, lines, say, worded

_STATES = {
    Progress.WAITING: brief("Waiting"),
    Progress.RUNNING: brief("Racing"),
    Progress.UNDECIDED: brief("Ended early"),
    Progress.SCORED: brief("Finished"),
    Progress.VOID: brief("Skipped"),
}
_NAME_LENGTHS = NAME_LENGTH, 16, 12, 9, 6, 3  # tried in turn, until the message fits


async def bring_up_to_date(chat: Chat, series: Series[Races]) -> bool:
    """True if it was behind. Changes that come together make one edit."""
    race = max((n for n, fixture in enumerate(series.calendar) if fixture.heats), default=0)
    if not series.calendar[race].is_split:
        return False
    running = heats_that_are(series, Progress.RUNNING)
    times = [(await heats.load(chat.db, lineup.heat or 0)).ends_at for lineup in running]
    ends, old = max(filter(None, times), default=None), series.state.overview
    facts = [
        (it.progress, it.needs_place, it.thread, it.seats) for it in series.calendar[race].heats
    ]
    erased = sum(not entrant.name for entrant in series.entrants)
    if (shown := once.digest_of(repr((facts, ends, erased, series.live)))) == old.shown:
        return False
    post, message = overview_post(series, race, ends), old.message
    if not (message and await chat.edit(series.server, series.channel, message, post)):
        name = f"overview {race} after {old.message}"
        # One from an earlier try may say something older, so it is edited the next time round.
        is_fresh = await sending.sent(chat, series, name) is None
        message = await sending.send(chat, series, post, name)
        shown = shown if is_fresh else ""
        if old.message:
            await chat.delete(series.channel, old.message)
    async with edit_races(chat.service, series.id, wake=False) as stored:
        stored.state.overview = Overview(message or old.message, shown, ends)
    return True


def overview_post(series: Series[Races], race: int, ends: int | None) -> Post:
    rows: list[Control] = [standings_button(series)]
    if series.live and race == series.done:
        rows.insert(0, Button(label("My heat"), my_heat(series.id), BLUE, emoji="🏎️"))
    return Post(Later(_fitting, (series, race, ends)), rows=[rows])


def _fitting(language: Language, series: Series[Races], race: int, ends: int | None) -> str:
    texts = (worded(_text(series, race, ends, length), language) for length in _NAME_LENGTHS)
    return next((text for text in texts if len(text) <= MAX_CONTENT), None) or worded(
        _text(series, race, ends, 0), language
    )


def _text(series: Series[Races], race: int, ends: int | None, name_length: int) -> Text:
    fixture = series.calendar[race]
    parts: list[Text] = [
        "## 🏁 " + dotted(race_title(race, series.length), name(fixture.track_name))
    ]
    for number, lineup in enumerate(fixture.heats):
        is_here = lineup.progress is Progress.RUNNING and not lineup.needs_place
        place = f"<#{lineup.thread or series.channel}>" if lineup.thread or is_here else None
        is_cut_short = not series.live and not lineup.is_over
        progress = Progress.WAITING if lineup.needs_place else lineup.progress
        state = _STATES[Progress.UNDECIDED if is_cut_short else progress]
        parts.append(dotted("**" + heat_title(number, race, series.length) + "**", state, place))
        if name_length:
            parts.append("-# " + _drivers(series, lineup, name_length))
    if ends:
        parts.append(
            say("Cars still racing {time} are placed by the last full round.", time=when(ends))
        )
    return lines(*parts)


def _drivers(series: Series[Races], lineup: Lineup, length: int) -> Text:
    """Once there is a result, in its order."""
    places = dict(zip(lineup.seats, lineup.places, strict=False))
    order = sorted(lineup.seats, key=lambda driver: places.get(driver) or len(lineup.seats) + 1)
    return joined(
        ", ",
        (
            ("🥇 " if places.get(driver) == 1 else "")
            + (plain(clip(series.entrants[driver].name, length)) or FORMER_DRIVER)
            for driver in order
        ),
    )


@action("gp-heat")
async def my_heat(reply: Reply, series_id: int) -> None:
    """Lead a driver to their heat, and anyone else to the best one to watch."""
    series = await load_races(reply.db, series_id)
    entrant, running = series.entrant_of(reply.person.id), heats_that_are(series, Progress.RUNNING)
    own = series.fixture.heat_of(entrant.number) if entrant and series.state.is_racing else None
    if own and own.needs_place and series.live:
        raise Objection(say("Your heat has not started. I will tell you when it does."))
    if not running:
        raise Objection(say("No heat is racing now."))
    lineup = own if own and own in running else running[0]
    heat = await heats.load(reply.db, lineup.heat or 0)
    title = heat_title(series.fixture.heats.index(lineup), series.done, series.length)
    where = link(heat.server, heat.channel, heat.board.message)
    if lineup is own:
        await reply.say(say("Your heat is **{heat}**: {link}", heat=title, link=where))
    else:
        await reply.say(say("You can watch **{heat}**: {link}", heat=title, link=where))
