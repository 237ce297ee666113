"""The private panel in which the host changes any option."""

from discord import SelectOption

from bot.catalogue.service import listings as catalogue
from bot.chat import forms
from bot.chat.actions import action, menu
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.driving.chat import words as wording
from bot.game.rules import CHOICES, spell
from bot.grand_prix.chat import setup
from bot.grand_prix.chat.picking import track_options
from bot.grand_prix.service import lobby as series_lobby
from bot.grand_prix.service.entries import load
from bot.races.chat.lobby import as_host
from bot.races.model import Heat
from bot.races.service import lobby
from bot.races.service.lobby import NotHost
from bot.races.service.turns import TURN_CLOCKS

TRACK, CLOCK = setup.TRACK, "clock"
_LABELS = {TRACK: "Track", **wording.RULE_NAMES, CLOCK: "Turn clock"}


@action("rules")
async def open_rules(reply: Reply, heat_id: int) -> None:
    async def open_panel() -> None:
        heat = await reply.service.heat(heat_id)
        lobby.check_is_host(heat, reply.person)
        await reply.say(await _panel(reply, heat, setup.RACES if heat.series else TRACK))

    try:
        await as_host(reply, heat_id, open_panel)
    except NotHost:
        summary = _summary(await reply.service.heat(heat_id))
        await reply.say(f"{summary}\nOnly the host can change these. `/help` teaches the game.")


@action("option")
async def choose_option(reply: Reply, heat_id: int) -> None:
    await reply.update(await _panel(reply, await reply.service.heat(heat_id), reply.chosen))


@action("value")
async def choose_value(reply: Reply, heat_id: int, option: str) -> None:
    if (option, reply.chosen) == (setup.POINTS, setup.OWN_POINTS):
        await setup.ask_for_points(reply, own_points(heat_id))
    else:
        await _change(reply, heat_id, option, reply.chosen)


@action("gp-points")
async def own_points(reply: Reply, heat_id: int) -> None:
    await _change(reply, heat_id, setup.POINTS, forms.typed(reply, setup.POINTS))


async def _change(reply: Reply, heat_id: int, option: str, value: str) -> None:
    service = reply.service
    if setup.is_option(option):
        await setup.change(reply, heat_id, option, value)
    elif option == TRACK:
        track = await catalogue.find(service, reply.server, value, reply.person.id)
        in_series = (await service.heat(heat_id)).series
        set_track = series_lobby.set_first_track if in_series else lobby.set_track
        await set_track(service, heat_id, reply.person, track)
    elif option == CLOCK:
        await lobby.set_clock(service, heat_id, reply.person, int(value) or None)
    else:
        await lobby.set_rule(service, heat_id, reply.person, option, value)
    await reply.update(await _panel(reply, await service.heat(heat_id), option))
    await reply.show(heat_id)


def _summary(heat: Heat) -> str:
    return f"{wording.rules_in_words(heat.rules)} {wording.turn_clock(heat.turn_clock)}."


def _setting(heat: Heat, option: str) -> str:
    if option == TRACK:
        return heat.track.name
    if option == CLOCK:
        return wording.turn_clock(heat.turn_clock)
    return wording.rule(option, getattr(heat.rules, option))


async def _panel(reply: Reply, heat: Heat, option: str) -> Post:
    idle = {"penalty": heat.rules.crash == "eliminate", "laps": heat.track.line is None}
    settings = setup.options(await load(reply.service.db, heat.series), heat) if heat.series else {}
    for key, label in _LABELS.items():
        settings.setdefault(key, (label, _setting(heat, key)))
    option = option if option in settings else TRACK  # a race may have left the calendar
    options = [
        SelectOption(label=label, value=key, description=setting, default=key == option)
        for key, (label, setting) in settings.items()
        if not idle.get(key)
    ]
    if option == TRACK or option.startswith(setup.FIXTURE):
        values = await track_options(reply.service, reply.server)
    elif setup.is_option(option):
        values = setup.values(heat, option)
    elif option == CLOCK:
        values = [SelectOption(label=wording.turn_clock(s), value=str(s or 0)) for s in TURN_CLOCKS]
    else:
        values = [
            SelectOption(label=wording.rule(option, value), value=spell(value))
            for value in CHOICES[option]
        ]
    rows = [
        [menu("What to change", choose_option(heat.id), options)],
        [menu(f"Now: {settings[option][1]}", choose_value(heat.id, option), values)],
    ]
    return Post(f"{_summary(heat)}\n-# Pick what to change, then its new value.", rows=rows)
