"""The private panel in which the host changes any option."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

import discord

from bot.catalogue.chat import track_options
from bot.catalogue.service import listings
from bot.chat.actions import action
from bot.chat.context import Chat
from bot.chat.controls import Menu, Option, Short
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import plain
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from bot.game.rules import CHOICES, spell
from bot.races import store as heats
from bot.races.chat.board import keeper
from bot.races.chat.keys import Key
from bot.races.chat.lobby import as_host
from bot.races.chat.series import time_in_all, view_of
from bot.races.model.heat import Heat
from bot.races.model.reasons import No
from bot.races.service import lobby
from bot.races.service.turns import TURN_CLOCKS
from bot.servers.chat.rule_words import RULE_NAMES, rule, rules_in_words, turn_clock
from words import Text, brief, lines, say

TRACK, CLOCK = "track", "clock"


class Setting(NamedTuple):
    label: Short
    now: Short
    values: Sequence[Option] | None  # None for the server's tracks
    change: Callable[[Reply, int, str], Awaitable[None]]  # of the lobby with this id, to a value


# Settings by key, which go ahead of a race's own and replace any with the same key.
SETTINGS = Seam[Callable[[Service, Heat], Awaitable[dict[str, Setting]]]]()


@action(Key.RULES)
async def open_rules(reply: Reply, heat_id: int) -> None:
    async def open_panel() -> None:
        heat = await heats.load(reply.db, heat_id)
        lobby.check_is_host(heat, reply.person)
        await reply.say(await _panel(reply, heat, ""))

    try:
        await as_host(reply, heat_id, open_panel)
    except Refusal as refusal:
        if refusal.reason is not No.NOT_HOST:
            raise
        told = await summary(reply.chat, await heats.load(reply.db, heat_id))
        await reply.say(lines(told, "-# " + say("Only the host can change these.")))


@action("option")
async def choose_option(reply: Reply, heat_id: int) -> None:
    await reply.update(await _panel(reply, await heats.load(reply.db, heat_id), reply.chosen))


@action("value")
async def choose_value(reply: Reply, heat_id: int, option: str) -> None:
    offered = await _settings(reply.service, await heats.load(reply.db, heat_id))
    if option not in offered:
        raise Objection(say("That can no longer be changed. Press **Rules** again."))
    await offered[option].change(reply, heat_id, reply.chosen)
    if reply.interaction.response.type is not discord.InteractionResponseType.modal:
        await show_change(reply, heat_id, option)


async def show_change(reply: Reply, heat_id: int, option: str) -> None:
    await reply.update(await _panel(reply, await heats.load(reply.db, heat_id), option))
    await keeper.show(reply, heat_id)


async def change_track(reply: Reply, heat: Heat, key: str) -> None:
    await (await _settings(reply.service, heat))[TRACK].change(reply, heat.id, key)


async def _set_track(reply: Reply, heat_id: int, key: str) -> None:
    track = await listings.find(reply.service, reply.server, key, reply.person.id)
    await lobby.set_track(reply.service, heat_id, reply.person, track)


async def _set_clock(reply: Reply, heat_id: int, seconds: str) -> None:
    await lobby.set_clock(reply.service, heat_id, reply.person, int(seconds) or None)


async def _set_rule(option: str, reply: Reply, heat_id: int, value: str) -> None:
    await lobby.set_rule(reply.service, heat_id, reply.person, option, value)


async def _settings(service: Service, heat: Heat) -> dict[str, Setting]:
    own = {TRACK: Setting(brief("Track"), heat.track.name, None, _set_track)}
    for option, title in RULE_NAMES.items():
        values = [Option(label=rule(option, v), value=spell(v)) for v in CHOICES[option]]
        own[option] = Setting(
            title, rule(option, getattr(heat.rules, option)), values, partial(_set_rule, option)
        )
    clocks = [Option(label=turn_clock(s), value=str(s or 0)) for s in TURN_CLOCKS]
    own[CLOCK] = Setting(brief("Time for a move"), turn_clock(heat.turn_clock), clocks, _set_clock)
    for more in service.plugged(SETTINGS):
        added = await more(service, heat)
        own = added | own | added
    return own


async def summary(chat: Chat, heat: Heat) -> Text:
    """All that the lobby leaves out."""
    series = await view_of(chat, heat)
    planned = time_in_all(heat, series, queueing=True)
    facts = [
        *(series.details if series else ()),
        say("The fewest moves possible (par): {par}", par=heat.par),
        *rules_in_words(heat.rules),
        turn_clock(heat.turn_clock),
    ]
    if heat.turn_clock:
        facts.append(say("The autopilot makes a move that you miss. Three in a row put you out"))
    if not heat.is_brisk:
        facts.append(
            say("If you all plan ahead in **My car**, it takes about {time}", time=planned)
        )
    return lines(f"**{plain(heat.track.name)}**", *("- " + fact for fact in facts))


async def _panel(reply: Reply, heat: Heat, option: str) -> Post:
    offered = await _settings(reply.service, heat)
    idle = {"penalty": heat.rules.crash == "eliminate", "laps": heat.track.line is None}
    option = option if option in offered else next(iter(offered))
    options = [
        Option(label=setting.label, value=key, description=setting.now, default=key == option)
        for key, setting in offered.items()
        if not idle.get(key)
    ]
    values = offered[option].values or await track_options(reply.service, reply.server)
    rows = [
        [Menu(brief("What to change"), choose_option(heat.id), options)],
        [
            Menu(
                brief("Now: {value}", value=offered[option].now),
                choose_value(heat.id, option),
                values,
            )
        ],
    ]
    return Post(await summary(reply.chat, heat), rows=rows)
