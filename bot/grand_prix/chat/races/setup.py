"""Opening a series' lobby, and what the series adds to that and to its Rules panel."""

from functools import partial

from discord.ui import Modal, TextInput

from bot.catalogue.service import listings
from bot.chat import forms
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button, Option
from bot.chat.reply import Reply
from bot.core.service import Service
from bot.game.rules import MAX_CARS, Preset
from bot.grand_prix import store
from bot.grand_prix.chat import browsing, table
from bot.grand_prix.chat.races import finding
from bot.grand_prix.chat.races.naming import race_title, spell_points
from bot.grand_prix.model.heats import MAX_FIELD, sizes
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.scoring import CLASSIC, LONG, LONGEST, MAX_RACES, MIN_RACES
from bot.grand_prix.model.series import Series, is_of
from bot.grand_prix.service.calendars import is_world_tour
from bot.grand_prix.service.races import lobby
from bot.grand_prix.service.races.heats import longest_time
from bot.races.chat import opening, threads
from bot.races.chat.rules_panel import TRACK, Setting, show_change
from bot.races.chat.series import SeriesView
from bot.races.model.heat import Heat
from words import Text, brief, dotted, joined, label, say

LENGTH = brief("{n} race", "{n} races")
POINTS_TABLE = say("Points by place: {points}.")
MOVES_BREAK_TIES = say(
    "Wins break a tie, then the fewest moves. "
    "A race counts as twice par if you take longer or do not finish."
)

RACES, POINTS, CALENDAR, FIXTURE = "races", "points", "calendar", "fixture"
OWN_POINTS = "own"
SET, PICKED, TOUR = "0", "1", "tour"
DRIVERS_PICK = brief("The drivers pick in turn")
_CALENDARS = {SET: brief("Set at the start"), PICKED: DRIVERS_PICK, TOUR: brief("World tour")}


async def offer(reply: Reply, track: str | None, preset: str | None, races: int) -> None:
    key, rules = await opening.with_defaults(reply, track, preset)
    await opening.offer(reply, here, in_thread, key, rules, races)


@action("gp-here")
async def here(reply: Reply, key: str, preset: Preset, races: int) -> None:
    most = MAX_CARS if threads.why_not(reply.chat, reply.server, reply.channel) else MAX_FIELD
    await opening.open_here(reply, key, preset, partial(lobby.open_series, races=races, most=most))


@action("gp-thread")
async def in_thread(reply: Reply, key: str, preset: Preset, races: int) -> None:
    opener = partial(lobby.open_series, races=races, most=MAX_CARS)
    await opening.open_in_thread(reply, key, preset, opener, "🏆 " + brief("Grand Prix"))


async def _series_of(service: Service, heat: Heat) -> Series[Races] | None:
    series = await store.load(service.db, heat.series) if heat.series else None
    return series if is_of(series, Races) else None


async def series_view(chat: Chat, heat: Heat) -> SeriesView | None:
    if (series := await _series_of(chat.service, heat)) is None:
        return None
    races, field = series.state, len(heat.seats)
    series.calendar[0].track_name = heat.track.name
    heading: list[Text] = [
        "## 🏆 " + dotted(brief("Grand Prix"), LENGTH.fill(n=series.length)),
    ]
    details: list[Text] = [
        table.calendar(series),
        POINTS_TABLE.fill(points=spell_points(races.points_for(field))),
    ]
    is_small = races.most == MAX_CARS
    why = threads.why_not(chat, heat.server, heat.channel) if is_small else None
    only = say("Only {most} can race, as I cannot open threads.", most=MAX_CARS)
    split = say("More than {most} drivers race in heats, each in a thread.", most=MAX_CARS)
    heading += [only] if why else []
    details.append(why or split)
    if is_split := (heats := len(sizes(field))) > 1:
        heading.append(
            say("You will be split into {n} heat.", "You will be split into {n} heats.", n=heats)
        )
        details.append(MOVES_BREAK_TIES)
    is_one_of_several = heat.ends_at is not None
    return SeriesView(
        heading,
        Button(label("What next?"), finding.what_next(heat.id), BLUE)
        if is_one_of_several
        else Button(browsing.STANDINGS, browsing.standings_of_race(heat.id)),
        series.length,
        details,
        started="🏆 " + say("The Grand Prix has started."),
        replay=not is_one_of_several,
        heat_size=max(sizes(field)) if is_split else None,
        longest=await longest_time(chat.service, series, heat) if is_split and heat.live else None,
        when_full=joined(" ", [only, why]) if why else None,
        grow=partial(lobby.grow, chat.service, heat.id) if is_small and not why else None,
    )


async def panel(service: Service, heat: Heat) -> dict[str, Setting]:
    if (series := await _series_of(service, heat)) is None:
        return {}
    lengths = [Option(LENGTH.fill(n=n), str(n)) for n in range(MIN_RACES, MAX_RACES + 1)]
    calendars = [Option(shown, key) for key, shown in _CALENDARS.items()]
    chosen = TOUR if is_world_tour(series) else PICKED if series.state.drivers_pick else SET
    tables = [Option(spell_points(it), " ".join(map(str, it))) for it in (CLASSIC, LONG, LONGEST)]
    tables.append(Option(brief("My own points…"), OWN_POINTS))
    points = spell_points(series.state.points_for(len(heat.seats)))
    offered = {
        RACES: Setting(brief("Number of races"), LENGTH.fill(n=series.length), lengths, _set_races),
        POINTS: Setting(brief("Points"), points, tables, _set_points),
        CALENDAR: Setting(brief("Calendar"), _CALENDARS[chosen], calendars, _set_calendar),
    }
    for race, fixture in enumerate(series.calendar):
        shown = dotted(brief("Track"), race_title(race, series.length))
        key, track = (
            (f"{FIXTURE}{race + 1}", fixture.track_name) if race else (TRACK, heat.track.name)
        )
        offered[key] = Setting(shown, track, None, partial(_set_track, race))
    return offered


async def _set_races(reply: Reply, heat_id: int, races: str) -> None:
    await lobby.set_races(reply.service, heat_id, reply.person, int(races))


async def _set_calendar(reply: Reply, heat_id: int, key: str) -> None:
    if key == TOUR:
        await lobby.set_world_tour(reply.service, heat_id, reply.person)
    else:
        await lobby.set_drivers_pick(reply.service, heat_id, reply.person, key == PICKED)


async def _set_track(race: int, reply: Reply, heat_id: int, key: str) -> None:
    track = await listings.find(reply.service, reply.server, key, reply.person.id)
    await lobby.set_track(reply.service, heat_id, reply.person, race, track)


async def _set_points(reply: Reply, heat_id: int, points: str) -> None:
    if points != OWN_POINTS:
        await lobby.set_points(reply.service, heat_id, reply.person, points)
        return
    box: TextInput[Modal] = TextInput(custom_id=POINTS, placeholder="10 6 3 1", max_length=40)
    field = forms.Field(label("Points for #1, #2, #3…"), box)
    await forms.open_form(reply, label("Your own points"), own_points(heat_id), field)


@action("gp-points")
async def own_points(reply: Reply, heat_id: int) -> None:
    await lobby.set_points(reply.service, heat_id, reply.person, forms.typed(reply, POINTS))
    await show_change(reply, heat_id, POINTS)
