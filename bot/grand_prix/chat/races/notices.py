"""What a series of races tells its channel from one race to the next."""

from contextlib import suppress
from dataclasses import replace

from bot.catalogue.chat import track_options
from bot.chat.context import Chat
from bot.chat.controls import Button, Control, Menu
from bot.chat.post import Post
from bot.chat.text import driver, link, mentions, name, when
from bot.core.refusal import Refusal
from bot.driving.service import may_see_lines
from bot.grand_prix.chat import browsing, ending, entries, sending, table
from bot.grand_prix.chat.races import picking, threads, votes
from bot.grand_prix.chat.races.naming import race_title, title_of
from bot.grand_prix.model.fixtures import Entry
from bot.grand_prix.model.races import Phase, Races
from bot.grand_prix.model.series import Series
from bot.grand_prix.service.races.phases import edit_races, in_question, wait_of
from bot.races.chat.results import replay_post
from bot.races.service import heats
from bot.servers.chat.telling import tell
from words import Text, brief, dotted, joined, lines, say


async def post_notice(chat: Chat, series: Series[Races]) -> None:
    """The standings if they are owed, and then what happens next."""
    if series.state.standings_after < series.done:
        await _post_final_replay(chat, series)
        await _post_standings(chat, series)
    if not series.live:
        for fixture in [] if series.retitled else series.latest_fixtures:
            await threads.archive(chat, fixture)
        post = await ending.last_post(chat.db, series)
        await sending.send(chat, series, post, f"last {series.notice}")
    elif (wait := wait_of(series.state)) is not None:
        await _post_wait(chat, series, wait)
    elif series.done:  # their drivers have had the interval to look at their results
        await threads.archive(chat, series.calendar[series.done - 1])


async def _post_final_replay(chat: Chat, series: Series[Races]) -> None:
    """A race of one heat posts its own."""
    last = series.calendar[series.done - 1]
    if series.done < series.length or not last.is_split or not last.heats[0].result:
        return
    final = await heats.load(chat.db, last.heats[0].heat or 0)
    is_secret = not await may_see_lines(chat.service, series.server, None, final.track)
    if not is_secret and not await sending.sent(chat, series, "final"):
        with suppress(Refusal):  # the worker is busy, and the podium matters more
            await sending.send(chat, series, await replay_post(chat.service, final), "final")


async def _post_standings(chat: Chat, series: Series[Races]) -> None:
    post = await table.standings_post(chat.db, series)
    controls = [*_join_button(series), browsing.standings_button(series)]
    await sending.send(chat, series, replace(post, rows=[controls]), f"standings {series.done}")
    if series.live:
        await _tell_sitting_out(chat, series)
    async with edit_races(chat.service, series.id, wake=False) as stored:
        stored.state.standings_after = series.done


async def _tell_sitting_out(chat: Chat, series: Series[Races]) -> None:
    """Fetch those whom the clock took out of the last race, who may not be watching."""
    last, name = series.calendar[series.done - 1], f"sitting out {series.done}"
    out = (e for e in series.entrants if e.entry is Entry.SITTING_OUT and last.heat_of(e.number))
    text = say("You ran out of time, so you sit out until you press **Join the Grand Prix**.")
    direct = joined(" ", [text, link(series.server, series.channel)])
    if pings := await tell(chat, [e.user for e in out if e.user], direct, f"{series.id} {name}"):
        who = " ".join(f"<@{user}>" for user in pings)
        post = Post(lines(who, text), rows=[_join_button(series)], pings=pings)
        await sending.send(chat, series, post, name)


async def _post_wait(chat: Chat, series: Series[Races], wait: int) -> None:
    """The wait runs from when the channel hears of it."""
    races, notice = series.state, sending.passing(series.notice)
    if await sending.sent(chat, series, notice):
        return
    if races.phase is Phase.INTERVAL and (why := _why_drawn(series)):
        await sending.send(chat, series, Post(why), f"unfit {series.done} {series.fixture.layout}")
    due = chat.service.now() + wait
    async with edit_races(chat.service, series.id, wake=False) as stored:
        if stored.notice != series.notice:
            return
        stored.state.due = due
    await sending.send(chat, series, await _wait_post(chat, series, when(due)), notice)


async def _wait_post(chat: Chat, series: Series[Races], time: str) -> Post:
    controls = [browsing.standings_button(series)]
    match series.state.phase:
        case Phase.UNDECIDED:
            return await _question(chat, series, time)
        case Phase.PICKING:
            return await _request_to_pick(chat, series, time)
        case Phase.INTERVAL:
            text = lines("🚦 " + _next_race(series), say("It starts {time}.", time=time))
            return Post(text, rows=[controls])
    waiting = say("The Grand Prix needs a driver. If nobody joins, it closes {time}.", time=time)
    return Post("💤 " + waiting, rows=[[*_join_button(series), *controls]])


async def _question(chat: Chat, series: Series[Races], time: str) -> Post:
    lineup = in_question(series)
    assert lineup
    drivers = [series.entrants[number] for number in lineup.seats]
    users = [entrant.user for entrant in drivers if entrant.user and not entrant.gone]
    wanted = say("Your vote is wanted: {link}", link=link(series.server, series.channel))
    pings = await tell(chat, users, wanted, f"question {series.id}.{series.notice}")
    text = lines(
        "🚩 **" + title_of(series, series.fixture.heats.index(lineup)) + "**",
        say("It ended with no result. Run it again, or skip it and score no points?"),
        say("The vote closes {time}.", time=time),
        mentions(pings) if pings else None,
    )
    answers = [
        Button(shown, votes.back(series.id, answer, series.state.asking))
        for answer, shown in votes.ANSWERS.items()
    ]
    return Post(text, rows=[[*answers, browsing.standings_button(series)]], pings=pings)


async def _request_to_pick(chat: Chat, series: Series[Races], time: str) -> Post:
    picker, channel = series.entrants[series.state.picker].user or 0, series.channel
    direct = say("Pick the Grand Prix's next track: {link}", link=link(series.server, channel))
    pings = await tell(chat, [picker], direct, f"pick {series.id}.{series.notice}")
    text = lines(
        "🗺️ **" + race_title(series.done, series.length) + "**",
        say("{who}, pick the track, or I will draw one {time}.", who=f"<@{picker}>", time=time),
        "-# " + say("`/gp pick` takes any track, even one that you make with `/track add`."),
    )
    tracks = await track_options(chat.service, series.server)
    menu = Menu(brief("Pick the next track"), picking.choose_track(series.id), tracks)
    return Post(text, rows=[[menu], [browsing.standings_button(series)]], pings=pings)


def _next_race(series: Series[Races]) -> Text:
    races, how = series.state, None
    if races.drawn == series.done:
        how = say("drawn by lot")
    elif races.drivers_pick and series.done:
        how = say("picked by {name}", name=driver(series.entrants[races.picker].name))
    track = f"**{name(series.fixture.track_name)}**"
    return dotted(race_title(series.done, series.length), track, how)


def _why_drawn(series: Series[Races]) -> Text | None:
    if series.state.drawn != series.done or (unfit := series.state.unfit) is None:
        return None
    why = (
        say("**{track}** is too small for this many cars.")
        if unfit.room
        else say("**{track}** cannot be raced under these rules.")
    )
    return joined(" ", [why.fill(track=name(unfit.track_name)), say("I have drawn another track.")])


def _join_button(series: Series[Races]) -> list[Control]:
    return [entries.join_button(series)] if series.live else []
