"""The /gp commands."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalogue.service import listings as catalogue
from bot.chat.actions import action
from bot.chat.options import PRESET_CHOICES, service_of, suggest, track_names
from bot.chat.reply import Reply
from bot.core.refusal import Refusal
from bot.grand_prix import store
from bot.grand_prix.chat import browsing, entries, picking, votes
from bot.grand_prix.model.scoring import MAX_RACES, MIN_RACES
from bot.grand_prix.model.series import Entry
from bot.grand_prix.service.entries import awaiting_pick, check_under_way, series_in
from bot.grand_prix.service.lobby import open_series
from bot.grand_prix.service.motions import Motion
from bot.races.chat import lobby, motions
from bot.races.chat import opening as new_race
from bot.races.service.motions import Motion as RaceMotion
from bot.servers import store as settings
from tracks import library

gp = app_commands.Group(name="gp", description="A Grand Prix: a series of races for points")


@gp.command(description="Open a lobby for a Grand Prix in this channel")
@app_commands.describe(
    races=f"How many races; {MIN_RACES} unless you say",
    track="Where the first race is held",
    preset="Which rules; Casual suits a first race",
)
@app_commands.autocomplete(track=track_names)
@app_commands.choices(preset=PRESET_CHOICES)
async def new(
    interaction: discord.Interaction,
    races: Range[int, MIN_RACES, MAX_RACES] = MIN_RACES,
    track: str | None = None,
    preset: str | None = None,
) -> None:
    async with Reply(interaction) as reply:
        preset = preset or (await settings.of_server(reply.service.db, reply.server)).preset
        key = await catalogue.key_of(reply.service, reply.server, track or library.FIRST)
        await new_race.offer(reply, here, in_thread, key, preset, races)


@action("gp-here")
async def here(reply: Reply, key: str, preset: str, races: int) -> None:
    await new_race.open_here(reply, key, preset, partial(open_series, races=races))


@action("gp-thread")
async def in_thread(reply: Reply, key: str, preset: str, races: int) -> None:
    opener = partial(open_series, races=races)
    await new_race.open_in_thread(reply, key, preset, opener, "🏆 Grand Prix")


@gp.command(description="Show the table of this channel's Grand Prix")
async def standings(interaction: discord.Interaction) -> None:
    async with Reply(interaction) as reply:
        series = await store.latest_in(reply.service.db, reply.server, reply.channel)
        await (browsing.show_standings(reply, series) if series else browsing.list_running(reply))


@gp.command(name="list", description="List the series running in this server")
async def list_series(interaction: discord.Interaction) -> None:
    async with Reply(interaction) as reply:
        await browsing.list_running(reply)


@gp.command(description="List this server's past champions")
async def history(interaction: discord.Interaction) -> None:
    async with Reply(interaction) as reply:
        await browsing.history.handler(reply, 0)


@gp.command(description="Join this channel's Grand Prix, or come back to it")
async def join(interaction: discord.Interaction) -> None:
    async with Reply(interaction) as reply:
        series = await series_in(reply.service, reply.channel)
        if series.in_lobby:
            await lobby.join.handler(reply, series.heat)
        else:
            await entries.join.handler(reply, series.id)


@gp.command(description="Withdraw from this channel's Grand Prix")
async def leave(interaction: discord.Interaction) -> None:
    async with Reply(interaction) as reply:
        series = await series_in(reply.service, reply.channel)
        if series.in_lobby:
            await motions.ask_to_leave(reply)
        else:
            await entries.ask_to_withdraw(reply, series)


@gp.command(description="Pick the next track, when it is your turn to")
@app_commands.describe(track="Where to race next")
@app_commands.autocomplete(track=track_names)
async def pick(interaction: discord.Interaction, track: str) -> None:
    async with Reply(interaction) as reply:
        waiting = await awaiting_pick(reply.service, reply.server, reply.channel, reply.person.id)
        series_id = waiting or (await series_in(reply.service, reply.channel)).id  # to say why not
        await picking.pick_track.handler(reply, series_id, track)


async def _entrants(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    series = await store.live_in(service_of(interaction).db, interaction.channel_id or 0)
    entrants = sorted(series.entrants, key=lambda entrant: entrant.gone) if series else []
    return suggest(typed, ((e.name, f"#{e.number}") for e in entrants if e.entry != Entry.REMOVED))


@gp.command(description="Remove a driver for good: takes a majority, or a moderator")
@app_commands.describe(driver="Whom to remove")
@app_commands.autocomplete(driver=_entrants)
async def kick(interaction: discord.Interaction, driver: str) -> None:
    async with Reply(interaction) as reply:
        series = await series_in(reply.service, reply.channel)
        check_under_way(series)
        typed = driver.strip().casefold()
        meant = [e for e in series.entrants if typed in (f"#{e.number}", f"<@{e.user}>")]
        meant = meant or [e for e in series.entrants if typed == e.name.casefold()]
        if len(meant) != 1:
            raise Refusal("I cannot tell which driver you mean. Pick one from the list.")
        await votes.propose(reply, series, Motion.REMOVE, meant[0].number)


@gp.command(description="End the Grand Prix with no champion: takes a majority, or a moderator")
async def end(interaction: discord.Interaction) -> None:
    async with Reply(interaction) as reply:
        series = await series_in(reply.service, reply.channel)
        if series.in_lobby:
            await motions.propose(reply, RaceMotion.END)
        else:
            await votes.propose(reply, series, Motion.END)
