"""The /race commands."""

import asyncio
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalogue.chat import track_names
from bot.chat.commands import choices, meant, slash, suggest
from bot.chat.context import chat_of
from bot.chat.post import MAX_CONTENT, Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import link, plain, when, within
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from bot.game.record import write_record
from bot.races import store as heats
from bot.races.chat import motions
from bot.races.chat.billing import driver_labels, name_of
from bot.races.chat.board import keeper
from bot.races.chat.nudges import WITH
from bot.races.chat.opening import new_race
from bot.races.chat.past import finished_race, past_races
from bot.races.chat.results import replay_post
from bot.races.model.heat import Heat, Motion
from bot.races.service import outages, players
from bot.races.service.editing import heat_in
from bot.races.service.motions import MAX_PAUSE_DAYS, driver_key
from bot.races.service.players import MAX_AWAY_DAYS
from bot.servers.chat.rule_words import PRESET_LABELS
from bot.servers.chat.telling import remember_language
from bot.servers.model import Notify
from bot.servers.service import change_player

# More lines for one person's `/race mine`.
OTHER_DRIVES = Seam[Callable[[Service, int], Awaitable[list[str]]]]()

group = app_commands.Group(name="race", description="Race on squared paper")


@slash(
    group,
    "Open a lobby for a race in this channel",
    track="Where to race",
    preset="Which rules; Casual suits a first race, and Live people who are all here",
    guests="Whom to invite: type @ and pick them",
)
@app_commands.rename(guests=WITH)
@app_commands.autocomplete(track=track_names)
@app_commands.choices(preset=choices(PRESET_LABELS))
async def new(
    reply: Reply, track: str | None = None, preset: str | None = None, guests: str | None = None
) -> None:
    await new_race(reply, track, preset)  # which reads the guests from `reply`, as a button must


@slash(group, "Bring this channel's board to the bottom")
async def board(reply: Reply) -> None:
    heat = await heat_in(reply.db, reply.channel)
    await outages.ask_for_board(reply.service, heat.id, reply.person)
    await keeper.show(reply, heat.id)


@slash(group, "Leave the lobby, or retire your car")
async def leave(reply: Reply) -> None:
    await motions.ask_to_leave(reply)


async def _drivers(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    try:
        heat = await heat_in(chat_of(interaction).db, interaction.channel_id or 0)
    except Refusal:
        return []
    return await suggest(
        interaction,
        typed,
        zip(driver_labels(heat), (str(driver_key(s)) for s in heat.seats), strict=True),
    )


@slash(
    group,
    "Remove a driver who is holding the race up: takes a majority, or a moderator",
    driver="Whom to remove",
)
@app_commands.autocomplete(driver=_drivers)
async def kick(reply: Reply, driver: str) -> None:
    heat = await heat_in(reply.db, reply.channel)
    known = [driver_key(seat) for seat in heat.seats]
    keys = [key for key in known if str(key) == driver.strip("<@!> ")]
    keys = keys or meant(
        reply.language,
        driver.strip().removeprefix("@"),
        zip(driver_labels(heat), known, strict=True),
    )
    if len(keys) != 1:
        raise Objection("I cannot tell which driver you mean. Pick one from the list.")
    await motions.propose(reply, Motion.KICK, keys[0])


@slash(group, "End the race early: takes everyone still driving, or a moderator")
async def end(reply: Reply) -> None:
    await motions.propose(reply, Motion.END)


@slash(
    group,
    "Stop the clocks for a while: takes a majority, or a moderator",
    days="When it resumes by itself; 3 unless you say",
)
async def pause(reply: Reply, days: Range[int, 1, MAX_PAUSE_DAYS] = 3) -> None:
    await motions.propose(reply, Motion.PAUSE, days)


@slash(group, "Carry on with a paused race")
async def resume(reply: Reply) -> None:
    await motions.propose(reply, Motion.RESUME)


@slash(
    group,
    "Going away? The autopilot drives your cars, and they are not retired",
    days="For how many days; 0 when you are back",
)
async def away(reply: Reply, days: Range[int, 0, MAX_AWAY_DAYS]) -> None:
    until = await players.set_away(reply.service, reply.person.id, days)
    await reply.say(
        f"The autopilot drives your cars until <t:{until}:f>, slowly and carefully. "
        "`/race away days:0` takes them back sooner."
        if until
        else "Welcome back. You drive your own cars again: `/race mine` lists them."
    )


_NOTIFY = {
    Notify.MENTION: ("Mention me", "I will mention you when it is your move."),
    Notify.DM: (
        "Direct message",
        "I will send you a direct message when it is your move, or mention you if I cannot.",
    ),
    Notify.SILENCE: (
        "Do not tell me",
        "I will not tell you when it is your move. Clocks still run: check `/race mine`.",
    ),
}


@slash(group, "Choose how you hear that it is your move", by="How to tell you")
@app_commands.choices(by=choices({key: label for key, (label, _) in _NOTIFY.items()}))
async def notify(reply: Reply, by: str) -> None:
    await change_player(reply.service, reply.person.id, notify=Notify(by))
    if by == Notify.DM:
        await remember_language(reply)
    await reply.say(_NOTIFY[Notify(by)][1])


@slash(group, "List your races, those waiting on you first")
async def mine(reply: Reply) -> None:
    found = await players.races_of(reply.service, reply.person.id)
    lines = [_listing(heat, reply.person.id) for heat in found]
    for more in reply.service.plugged(OTHER_DRIVES):
        lines += await more(reply.service, reply.person.id)
    text = within(lines, MAX_CONTENT - 40)
    await reply.say(text or "You are in no race. Start one with `/race new`.")


def _listing(heat: Heat, user: int) -> str:
    turn = next((seat.turn for seat in heat.seats if seat.user == user), None)
    if turn:
        state = "🟢 **Your move**" + (
            f", time runs out {when(turn.deadline)}" if turn.deadline else ""
        )
    elif heat.race:
        state = "⏸️ Paused" if heat.paused_until else f"⏳ Round {heat.race.round}"
    else:
        state = "🚦 In the lobby"
    where = link(heat.server, heat.channel, heat.board.message)
    return f"{state} · {plain(heat.track.name)} · {where}"


@slash(
    group, "Watch a finished race again", race="Which race; this channel's latest unless you say"
)
@app_commands.autocomplete(race=past_races)
async def replay(reply: Reply, race: str | None = None) -> None:
    heat = await finished_race(reply, race)
    reply.service.workers.slow.admit()
    await reply.say(await replay_post(reply.service, heat))


@slash(
    group,
    "Download a finished race as a record file",
    race="Which race; this channel's latest unless you say",
)
@app_commands.autocomplete(race=past_races)
async def export(reply: Reply, race: str | None = None) -> None:
    heat = await finished_race(reply, race)
    events = await heats.events(reply.db, heat)
    record = await asyncio.to_thread(write_record, heat.the_race, heat.names, events)
    text = (
        f"The record of {(await name_of(reply.service, heat)).full}. `racetrack replay` reads it."
    )
    await reply.say(Post(text, Upload(f"race-{heat.id}.json", record.encode())))
