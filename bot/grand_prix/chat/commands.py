"""The /gp commands."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalogue.chat import track_names
from bot.chat.actions import action
from bot.chat.commands import choices, meant, slash, suggest
from bot.chat.context import chat_of
from bot.chat.reply import Objection, Reply
from bot.game.rules import Preset
from bot.grand_prix import store
from bot.grand_prix.chat import browsing, entries
from bot.grand_prix.chat.formats import format_of
from bot.grand_prix.chat.races import picking
from bot.grand_prix.chat.season import setup as season
from bot.grand_prix.chat.table import labels
from bot.grand_prix.model.scoring import MAX_RACES, MIN_RACES
from bot.grand_prix.model.season import Cadence
from bot.grand_prix.model.series import Entry, SeriesMotion
from bot.grand_prix.service.entries import awaiting_pick, check_under_way, series_in
from bot.grand_prix.service.lobby import open_series
from bot.races.chat import motions, opening
from bot.races.model.heat import Motion
from bot.servers.chat.rule_words import PRESET_LABELS

group = app_commands.Group(name="gp", description="A Grand Prix: races or trials for points")

RACES = "races"
_FORMATS = {
    RACES: "Races, for up to 8 drivers",
    Cadence.DAILY: "A trial a day, for any number",
    Cadence.WEEKLY: "A trial a week, for any number",
}


@slash(
    group,
    "Set up a Grand Prix in this channel",
    format="Races, or trials that everyone drives alone; races unless you say",
    races="How many races or stages",
    track="Where the first race is held",
    preset="Which rules the races have; Casual suits a first race",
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
    if format != RACES:
        note = "-# `track` and `preset` are for races only." if track or preset else ""
        await season.open_panel(reply, Cadence(format), races, note)
        return
    key, rules = await opening.with_defaults(reply, track, preset)
    await opening.offer(reply, here, in_thread, key, rules, races or MIN_RACES)


@action("gp-here")
async def here(reply: Reply, key: str, preset: Preset, races: int) -> None:
    await opening.open_here(reply, key, preset, partial(open_series, races=races))


@action("gp-thread")
async def in_thread(reply: Reply, key: str, preset: Preset, races: int) -> None:
    opener = partial(open_series, races=races)
    await opening.open_in_thread(reply, key, preset, opener, "🏆 Grand Prix")


@slash(group, "Show the table of this channel's Grand Prix")
async def standings(reply: Reply) -> None:
    series = await store.latest_in(reply.db, reply.server, reply.channel)
    await (browsing.show_standings(reply, series) if series else browsing.list_running(reply))


@slash(group, "List the series running in this server", name="list")
async def list_series(reply: Reply) -> None:
    await browsing.list_running(reply)


@slash(group, "List this server's past champions")
async def history(reply: Reply) -> None:
    await browsing.history.handler(reply, 0)


@slash(group, "Join this channel's Grand Prix, or come back to it")
async def join(reply: Reply) -> None:
    series = await series_in(reply.service, reply.channel)
    await format_of(series).join(reply, series)


@slash(group, "Withdraw from this channel's Grand Prix")
async def leave(reply: Reply) -> None:
    series = await series_in(reply.service, reply.channel)
    if series.in_lobby:
        await motions.ask_to_leave(reply)
    else:
        await entries.ask_to_withdraw(reply, series)


@slash(group, "Pick the next track, when it is your turn to", track="Where to race next")
@app_commands.autocomplete(track=track_names)
async def pick(reply: Reply, track: str) -> None:
    waiting = await awaiting_pick(reply.service, reply.server, reply.channel, reply.person.id)
    series_id = waiting or (await series_in(reply.service, reply.channel)).id  # to say why not
    await picking.pick_track.handler(reply, series_id, track)


async def _entrants(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    series = await store.live_in(chat_of(interaction).db, interaction.channel_id or 0)
    if series is None:
        return []
    entrants, called = sorted(series.entrants, key=lambda entrant: entrant.gone), labels(series)
    return await suggest(
        interaction,
        typed,
        ((called[e.number], f"#{e.number}") for e in entrants if e.entry != Entry.REMOVED),
    )


@slash(
    group,
    "Remove a driver who is holding things up: takes a majority, or a moderator",
    driver="Whom to remove",
)
@app_commands.autocomplete(driver=_entrants)
async def kick(reply: Reply, driver: str) -> None:
    series = await series_in(reply.service, reply.channel)
    check_under_way(series)
    typed = driver.strip().casefold()
    named = [e for e in series.entrants if typed in (f"#{e.number}", f"<@{e.user}>")]
    named = named or meant(reply.language, typed, zip(labels(series), series.entrants, strict=True))
    if len(named) != 1:
        raise Objection("I cannot tell which driver you mean. Pick one from the list.")
    await format_of(series).propose(reply, series, SeriesMotion.REMOVE, named[0].number)


@slash(group, "End the Grand Prix early, which usually takes all its drivers or a moderator")
async def end(reply: Reply) -> None:
    series = await series_in(reply.service, reply.channel)
    if series.in_lobby:
        await motions.propose(reply, Motion.END)
    else:
        await format_of(series).propose(reply, series, SeriesMotion.END, 0)
