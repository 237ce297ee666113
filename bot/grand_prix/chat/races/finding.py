"""Telling a driver where their heat is or, if they have none, what happens next."""

from bot.chat.actions import action
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import link
from bot.grand_prix.chat import browsing, entries
from bot.grand_prix.chat.races.naming import heat_title, race_title
from bot.grand_prix.model.fixtures import Entrant, Lineup, Progress
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.series import Series
from bot.grand_prix.service.races.phases import heats_that_are, load_races
from bot.races.service import heats
from words import Phrase, Text, lines, say


@action("gp-next")
async def what_next(reply: Reply, heat_id: int) -> None:
    """On a heat's result, which is where its drivers are when it ends."""
    await my_heat.handler(reply, (await heats.load(reply.db, heat_id)).series or 0)


@action("gp-heat")
async def my_heat(reply: Reply, series_id: int) -> None:
    """Lead a driver to their heat, and anyone else to the best one to watch."""
    series = await load_races(reply.db, series_id)
    if not series.live or series.done == series.length:
        await browsing.show_standings(reply, series)
        return
    entrant, running = series.entrant_of(reply.person.id), heats_that_are(series, Progress.RUNNING)
    own = series.fixture.heat_of(entrant.number) if entrant and series.state.is_racing else None
    watchable = [lineup for lineup in running if not lineup.needs_place]
    if own and own in watchable:
        await reply.say(await _way_to(reply, series, own, say("Your heat is **{heat}**: {link}")))
        return
    has_next = not (series.state.is_racing and series.on_last_fixture)
    can_join = has_next and entrant not in series.starters
    watch = say("You can watch **{heat}**: {link}")
    text = lines(
        _state_of(own) if own else None,
        _next_race(series, entrant) if has_next and (not own or own.is_over) else None,
        await _way_to(reply, series, watchable[0], watch) if watchable else None,
        say("The Grand Prix goes on in {channel}.", channel=f"<#{series.channel}>"),
    )
    controls = [entries.join_button(series)] if can_join else []
    await reply.say(Post(text, rows=[[*controls, browsing.standings_button(series)]]))


def _state_of(own: Lineup) -> Text:
    if own.needs_place:
        return say("Your heat has not started. I will tell you when it does.")
    if own.is_over:
        return say("Your heat is over. The standings come after the last heat.")
    return say("Your heat was ended early. Its drivers vote to run it again or skip it.")


def _next_race(series: Series[Races], entrant: Entrant | None) -> Text:
    if entrant in series.starters:
        return say("You are in the next race. I will tell you when it starts.")
    return say("You are not in the next race.")


async def _way_to(reply: Reply, series: Series[Races], lineup: Lineup, sentence: Phrase) -> Text:
    heat, number = await heats.load(reply.db, lineup.heat or 0), series.fixture.heats.index(lineup)
    title = heat_title(number, series.done, series.length) if series.fixture.is_split else None
    return sentence.fill(
        heat=title or race_title(series.done, series.length),
        link=link(heat.server, heat.channel, heat.board.message),
    )
