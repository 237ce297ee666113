"""The /gp commands."""

from collections import Counter

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalogue.chat import track_names
from bot.chat.commands import choices, described, meant, slash, suggest
from bot.chat.context import chat_of
from bot.chat.controls import Short
from bot.chat.reply import Objection, Reply
from bot.core.people.names import FORMER_DRIVER
from bot.grand_prix import store
from bot.grand_prix.chat import browsing, entries
from bot.grand_prix.chat.format import format_of
from bot.grand_prix.chat.races import picking
from bot.grand_prix.chat.races import setup as races_setup
from bot.grand_prix.chat.season import setup as season_setup
from bot.grand_prix.model.fixtures import Entrant, Entry
from bot.grand_prix.model.heats import MAX_FIELD
from bot.grand_prix.model.scoring import MAX_RACES, MIN_RACES
from bot.grand_prix.model.season import Cadence
from bot.grand_prix.model.series import AnySeries, SeriesMotion
from bot.grand_prix.service.editing import check_under_way, series_in
from bot.grand_prix.service.races.tracks import awaiting_pick
from bot.races.chat import motions
from bot.races.model.heat import Motion
from bot.servers.chat.rule_words import PRESET_LABELS
from words import brief, joined, say

group = app_commands.Group(
    name="gp", description=described(brief("A Grand Prix: races or trials for points"))
)

RACES = "races"
_FORMATS = {
    RACES: brief("Races, for up to {most} drivers", most=MAX_FIELD),
    Cadence.DAILY: brief("A trial a day, for any number"),
    Cadence.WEEKLY: brief("A trial a week, for any number"),
}


@slash(
    group,
    brief("Set up a Grand Prix in this channel"),
    format=brief("Races, or trials that everyone drives alone"),
    races=brief("How many races or stages"),
    track=brief("Where the first race is held"),
    preset=brief("Which rules the races have"),
)
@app_commands.autocomplete(track=track_names)
@app_commands.choices(format=choices(_FORMATS), preset=choices(PRESET_LABELS))
async def new(
    reply: Reply,
    format: str = RACES,
    races: Range[int, MIN_RACES, MAX_RACES] | None = None,
    track: str | None = None,
    preset: str | None = None,
) -> None:
    if format == RACES:
        await races_setup.offer(reply, track, preset, races or MIN_RACES)
    else:
        note = "-# " + say("`track` and `preset` are for races only.") if track or preset else None
        await season_setup.open_panel(reply, Cadence(format), races, note)


@slash(group, brief("Show the standings of this channel's Grand Prix"))
async def standings(reply: Reply) -> None:
    series = await store.latest_in(reply.db, reply.server, reply.channel)
    await (browsing.show_standings(reply, series) if series else browsing.list_running(reply))


@slash(group, brief("List every Grand Prix that is running in this server"), name="list")
async def list_series(reply: Reply) -> None:
    await browsing.list_running(reply)


@slash(group, brief("List this server's past champions"))
async def history(reply: Reply) -> None:
    await browsing.history.handler(reply, 0)


@slash(group, brief("Join this channel's Grand Prix, or come back to it"))
async def join(reply: Reply) -> None:
    await format_of(await series_in(reply.db, reply.channel)).join(reply)


@slash(group, brief("Withdraw from this channel's Grand Prix"))
async def leave(reply: Reply) -> None:
    series = await series_in(reply.db, reply.channel)
    if series.state.in_lobby:
        await motions.ask_to_leave(reply)
    else:
        await entries.ask_to_withdraw(reply, series)


@slash(
    group, brief("Pick the next track, when it is your turn to"), track=brief("Where to race next")
)
@app_commands.autocomplete(track=track_names)
async def pick(reply: Reply, track: str) -> None:
    waiting = await awaiting_pick(reply.service, reply.server, reply.channel, reply.person.id)
    series_id = waiting or (await series_in(reply.db, reply.channel)).id  # to say why not
    await picking.pick_track.handler(reply, series_id, track)


def _labelled(series: AnySeries) -> list[tuple[Short, Entrant]]:
    """Those who are still in come first. Namesakes are numbered."""
    alike = Counter(entrant.name.casefold() for entrant in series.entrants)

    def shown(entrant: Entrant) -> Short:
        number = f"({entrant.number + 1})" if alike[entrant.name.casefold()] > 1 else None
        return joined(" ", [entrant.name or FORMER_DRIVER, number])

    return [(shown(e), e) for e in sorted(series.entrants, key=lambda entrant: entrant.gone)]


async def _entrants(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    series = await store.live_in(chat_of(interaction).db, interaction.channel_id or 0)
    found = _labelled(series) if series else []
    options = ((shown, f"#{e.number}") for shown, e in found if e.entry is not Entry.REMOVED)
    return await suggest(interaction, typed, options)


@slash(
    group,
    brief("Remove a driver who is holding things up, by a vote"),
    driver=brief("Whom to remove"),
)
@app_commands.autocomplete(driver=_entrants)
async def kick(reply: Reply, driver: str) -> None:
    series = await series_in(reply.db, reply.channel)
    check_under_way(series)
    named = [e for e in series.entrants if driver.strip() in (f"#{e.number}", f"<@{e.user}>")]
    named = named or meant(reply.language, driver, _labelled(series))
    if len(named) != 1:
        raise Objection(say("I cannot tell which driver you mean. Pick one from the list."))
    await format_of(series).propose(reply, SeriesMotion.REMOVE, named[0].number)


@slash(group, brief("End the Grand Prix early, if everyone agrees"))
async def end(reply: Reply) -> None:
    series = await series_in(reply.db, reply.channel)
    if series.state.in_lobby:
        await motions.propose(reply, Motion.END)
    else:
        await format_of(series).propose(reply, SeriesMotion.END, 0)
