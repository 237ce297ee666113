"""What a series adds to its first race's lobby and Rules panel."""

import discord
from discord import SelectOption

from bot.catalogue.service import listings as catalogue
from bot.chat import forms
from bot.chat.reply import Reply
from bot.grand_prix.chat.table import calendar, spell_points
from bot.grand_prix.model.scoring import (
    CLASSIC,
    LONG,
    LONGEST,
    MAX_RACES,
    MIN_RACES,
    suggested_points,
)
from bot.grand_prix.model.series import Series
from bot.grand_prix.service import lobby as series_lobby
from bot.races.model import Heat

RACES, POINTS, CALENDAR, FIXTURE = "races", "points", "calendar", "fixture"
TRACK = "track"  # the first race's, which is an option of its heat
OWN_POINTS = "own"
_CALENDARS = {False: "Set at the start", True: "The drivers pick in turn"}


def lobby_lines(series: Series, heat: Heat) -> list[str]:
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
    return lines


def options(series: Series, heat: Heat) -> dict[str, tuple[str, str]]:
    """Each option's label and present setting."""
    return {
        RACES: ("Number of races", f"{series.races} races"),
        POINTS: ("Points", spell_points(series.points)),
        CALENDAR: ("Calendar", _CALENDARS[series.drivers_pick]),
        TRACK: ("Track for race 1", heat.track.name),
    } | {
        f"{FIXTURE}{number}": (f"Track for race {number}", fixture.track_name)
        for number, fixture in enumerate(series.calendar[1:], 2)
    }


def values(heat: Heat, option: str) -> list[SelectOption]:
    if option == RACES:
        counts = range(MIN_RACES, MAX_RACES + 1)
        return [SelectOption(label=f"{races} races", value=str(races)) for races in counts]
    if option == CALENDAR:
        return [SelectOption(label=label, value=str(int(on))) for on, label in _CALENDARS.items()]
    best = suggested_points(len(heat.seats))
    return [
        SelectOption(
            label=spell_points(points),
            value=" ".join(map(str, points)),
            description="Suits this field" if points == best else None,
        )
        for points in (CLASSIC, LONG, LONGEST)
    ] + [SelectOption(label="My own table…", value=OWN_POINTS)]


def is_option(option: str) -> bool:
    return option in (RACES, POINTS, CALENDAR) or option.startswith(FIXTURE)


async def change(reply: Reply, heat_id: int, option: str, value: str) -> None:
    service, by = reply.service, reply.person
    if option == RACES:
        await series_lobby.set_races(service, heat_id, by, int(value))
    elif option == POINTS:
        await series_lobby.set_points(service, heat_id, by, value)
    elif option == CALENDAR:
        await series_lobby.set_drivers_pick(service, heat_id, by, value == "1")
    else:
        track = await catalogue.find(service, reply.server, value, by.id)
        race = int(option.removeprefix(FIXTURE)) - 1
        await series_lobby.set_fixture(service, heat_id, by, race, track)


async def ask_for_points(reply: Reply, custom_id: str) -> None:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=POINTS, placeholder="10 6 3 1", max_length=40
    )
    field = discord.ui.Label[discord.ui.Modal](
        text="Points for first, second and so on", component=box
    )
    await forms.open_form(reply, "Your own points table", custom_id, field)
