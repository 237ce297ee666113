"""What a series adds to its first race's lobby and Rules panel."""

from collections.abc import Sequence
from functools import partial

from discord.ui import Modal, TextInput

from bot.catalogue.service import listings
from bot.chat import forms
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import Button, Option
from bot.chat.reply import Reply
from bot.core.database import Sql
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.chat import browsing
from bot.grand_prix.chat.table import calendar
from bot.grand_prix.chat.terms import spell_points
from bot.grand_prix.model.scoring import (
    CLASSIC,
    LONG,
    LONGEST,
    MAX_RACES,
    MIN_RACES,
    suggested_points,
)
from bot.grand_prix.service import lobby as series_lobby
from bot.grand_prix.service.calendars import is_world_tour
from bot.races.chat.rules_panel import TRACK, Setting, show_change
from bot.races.chat.series import RaceName, SeriesView
from bot.races.model.heat import Heat

RACES, POINTS, CALENDAR, FIXTURE = "races", "points", "calendar", "fixture"
OWN_POINTS = "own"
SET, PICKED, TOUR = "0", "1", "tour"
_CALENDARS = {SET: "Set at the start", PICKED: "The drivers pick in turn", TOUR: "World tour"}


async def billing(chat: Chat, heat: Heat) -> SeriesView | None:
    if (series := await store.load(chat.db, heat.series) if heat.series else None) is None:
        return None
    series.calendar[0].track_name = heat.track.name
    lines = [
        f"## 🏆 Grand Prix of {series.races} races",
        calendar(series),
        f"Points go {spell_points(series.points)}. Each race follows the last by itself.",
    ]
    longer = suggested_points(len(heat.seats))
    if series.points == CLASSIC and longer != CLASSIC:
        lines.append(
            f"💡 With {len(heat.seats)} cars, {spell_points(longer)} gives more of them something "
            "to race for: the host can pick it under **Rules**."
        )
    return SeriesView(lines, Button("Standings", browsing.standings_of_race(heat.id)), series.races)


async def race_names(sql: Sql, heat_ids: Sequence[int]) -> dict[int, RaceName]:
    return {
        heat: RaceName(f"Grand Prix {series}, race {race} of {races}", f"Race {race} of {races}")
        for heat, series, race, races in await store.places_on_calendar(sql, heat_ids)
    }


async def panel(service: Service, heat: Heat) -> dict[str, Setting]:
    if (series := await store.load(service.db, heat.series) if heat.series else None) is None:
        return {}
    counts = [Option(label=f"{n} races", value=str(n)) for n in range(MIN_RACES, MAX_RACES + 1)]
    calendars = [Option(label=label, value=key) for key, label in _CALENDARS.items()]
    chosen = TOUR if is_world_tour(series) else PICKED if series.drivers_pick else SET
    best = suggested_points(len(heat.seats))
    tables = [
        Option(
            label=spell_points(points),
            value=" ".join(map(str, points)),
            description="Suits this field" if points == best else None,
        )
        for points in (CLASSIC, LONG, LONGEST)
    ] + [Option(label="My own table…", value=OWN_POINTS)]
    offered = {
        RACES: Setting("Number of races", f"{series.races} races", counts, _set_races),
        POINTS: Setting("Points", spell_points(series.points), tables, _set_points),
        CALENDAR: Setting("Calendar", _CALENDARS[chosen], calendars, _set_calendar),
        TRACK: Setting("Track for race 1", heat.track.name, None, partial(_set_track, 0)),
    }
    for race, fixture in enumerate(series.calendar[1:], 1):
        label, change = f"Track for race {race + 1}", partial(_set_track, race)
        offered[f"{FIXTURE}{race + 1}"] = Setting(label, fixture.track_name, None, change)
    return offered


async def _set_races(reply: Reply, heat_id: int, races: str) -> None:
    await series_lobby.set_races(reply.service, heat_id, reply.person, int(races))


async def _set_calendar(reply: Reply, heat_id: int, key: str) -> None:
    if key == TOUR:
        await series_lobby.set_world_tour(reply.service, heat_id, reply.person)
    else:
        await series_lobby.set_drivers_pick(reply.service, heat_id, reply.person, key == PICKED)


async def _set_track(race: int, reply: Reply, heat_id: int, key: str) -> None:
    track = await listings.find(reply.service, reply.server, key, reply.person.id)
    if race:
        await series_lobby.set_fixture(reply.service, heat_id, reply.person, race, track)
    else:
        await series_lobby.set_first_track(reply.service, heat_id, reply.person, track)


async def _set_points(reply: Reply, heat_id: int, points: str) -> None:
    if points != OWN_POINTS:
        await series_lobby.set_points(reply.service, heat_id, reply.person, points)
        return
    box: TextInput[Modal] = TextInput(custom_id=POINTS, placeholder="10 6 3 1", max_length=40)
    field = forms.Field("Points for first, second and so on", box)
    await forms.open_form(reply, "Your own points table", own_points(heat_id), field)


@action("gp-points")
async def own_points(reply: Reply, heat_id: int) -> None:
    await series_lobby.set_points(reply.service, heat_id, reply.person, forms.typed(reply, POINTS))
    await show_change(reply, heat_id, POINTS)
