"""The channel's one message about a race that is split into heats."""

from bot.chat import once
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button, Control
from bot.chat.post import MAX_CONTENT, Post
from bot.chat.text import NAME_LENGTH, clip, name, plain, when
from bot.core.people.names import FORMER_DRIVER
from bot.grand_prix.chat import sending
from bot.grand_prix.chat.browsing import standings_button
from bot.grand_prix.chat.races.finding import my_heat
from bot.grand_prix.chat.races.naming import heat_title, race_title
from bot.grand_prix.model.fixtures import Lineup, Progress
from bot.grand_prix.model.races import Overview, Races
from bot.grand_prix.model.series import Series
from bot.grand_prix.service.races.phases import edit_races, heats_that_are
from bot.races.chat.board.result import MEDALS
from bot.races.service import heats
from bot.records.chat.results import STRUCK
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
    if not (fixture := series.calendar[race]).is_split:
        return False
    running = heats_that_are(series, Progress.RUNNING)
    times = [(await heats.load(chat.db, lineup.heat or 0)).ends_at for lineup in running]
    ends, old = max(filter(None, times), default=None), series.state.overview
    facts = [(it.progress, it.needs_place, it.thread, it.struck) for it in fixture.heats]
    drivers = [(it.name, it.gone) for it in series.entrants if fixture.heat_of(it.number)]
    language = await chat.language_in(series.server)
    if (shown := once.digest_of(repr((facts, drivers, ends, series.live, language)))) == old.shown:
        return False
    message = await _put_up(chat, series, race, overview_post(series, race, ends))
    async with edit_races(chat.service, series.id, wake=False) as stored:
        stored.state.overview = Overview(message, shown, ends)
    return True


async def _put_up(chat: Chat, series: Series[Races], race: int, post: Post) -> int | None:
    """Edit the message or, where Discord will not let that be, replace it."""

    def name_after(message: int | None) -> str:
        return sending.full_name(series, f"overview {race} after {message}")

    on_record = series.state.overview.message
    message = await once.finish_replacing(chat, series.channel, on_record, name_after)
    if message and await chat.edit(series.server, series.channel, message, post):
        return message
    newer = await once.send(chat, series.server, series.channel, post, name_after(message))
    if message:
        await chat.delete(series.channel, message)
    return newer or message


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
        state = (
            STRUCK if lineup.struck else _STATES[Progress.UNDECIDED if is_cut_short else progress]
        )
        parts.append(dotted("**" + heat_title(number, race, series.length) + "**", state, place))
        if name_length:
            parts.append("-# " + _drivers(series, lineup, name_length))
    if ends:
        parts.append(say("The race ends {time} at the latest.", time=when(ends)))
    return lines(*parts)


def _drivers(series: Series[Races], lineup: Lineup, length: int) -> Text:
    """Once there is a result, in its order. Those who cannot score are crossed out."""
    places = lineup.result

    def shown(driver: int) -> Text:
        entrant = series.entrants[driver]
        who = plain(clip(entrant.name, length)) or FORMER_DRIVER
        if place := places.get(driver):
            return f"{MEDALS[place]} " + who if place in MEDALS else who
        has_left = entrant.gone and not entrant.level  # a computer that made room races on
        return "~~" + who + "~~" if places or has_left else who

    order = sorted(lineup.seats, key=lambda driver: places.get(driver) or len(lineup.seats) + 1)
    return joined(", ", map(shown, order))
