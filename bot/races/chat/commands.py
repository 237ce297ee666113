"""The /race commands."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalogue.chat import track_names
from bot.chat.commands import choices, described, meant, slash, suggest
from bot.chat.context import chat_of
from bot.chat.post import MAX_CONTENT, Post, Upload
from bot.chat.reply import Objection, Reply
from bot.chat.text import fitted, link, plain
from bot.core.people.names import FORMER_DRIVER
from bot.core.refusal import Refusal
from bot.core.service import Seam, Service
from bot.driving.service import check_may_see_lines
from bot.game.record import write_record
from bot.races import store as heats
from bot.races.chat import motions
from bot.races.chat.board import keeper
from bot.races.chat.board.drivers import in_menus
from bot.races.chat.board.running import time_left
from bot.races.chat.opening import WITH, new_race
from bot.races.chat.past import finished_race, past_races
from bot.races.chat.results import replay_post
from bot.races.chat.series import name_of
from bot.races.model.heat import Heat, Motion
from bot.races.service import outages, players
from bot.races.service.editing import heat_in
from bot.races.service.motions import MAX_PAUSE_DAYS, driver_key
from bot.races.service.players import MAX_AWAY_DAYS
from bot.servers.chat.rule_words import PRESET_LABELS
from bot.servers.chat.telling import remember_language
from bot.servers.model import Notify
from bot.servers.service import change_player
from words import Text, brief, dotted, say, worded

# More lines for one person's `/race mine`.
OTHER_DRIVES = Seam[Callable[[Service, int], Awaitable[Sequence[Text]]]]()

_WHICH_RACE = brief("Which race: this channel's latest unless you say")

group = app_commands.Group(name="race", description=described(brief("Race on squared paper")))


@slash(
    group,
    brief("Start a race in this channel"),
    track=brief("Where to race"),
    preset=brief("Which rules. Pick Live if you are all here now"),
    guests=brief("Whom to invite: type @ and pick them"),
)
@app_commands.rename(guests=WITH)
@app_commands.autocomplete(track=track_names)
@app_commands.choices(preset=choices(PRESET_LABELS))
async def new(
    reply: Reply, track: str | None = None, preset: str | None = None, guests: str | None = None
) -> None:
    await new_race(reply, track, preset)  # which reads the guests from `reply`, as a button must


@slash(group, brief("Show this channel's race again"))
async def board(reply: Reply) -> None:
    heat = await heat_in(reply.db, reply.channel)
    await outages.ask_for_board(reply.service, heat.id, reply.person)
    await keeper.show(reply, heat.id)


@slash(group, brief("Leave the lobby or the race"))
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
        zip(in_menus(heat), (str(driver_key(s)) for s in heat.seats), strict=True),
    )


@slash(
    group,
    brief("Vote to remove a driver who is not moving"),
    driver=brief("Whom to remove"),
)
@app_commands.autocomplete(driver=_drivers)
async def kick(reply: Reply, driver: str) -> None:
    heat = await heat_in(reply.db, reply.channel)
    known = [driver_key(seat) for seat in heat.seats]
    keys = [key for key in known if str(key) == driver.strip("<@!> ")]
    keys = keys or meant(
        reply.language,
        driver.strip().removeprefix("@"),
        zip(in_menus(heat), known, strict=True),
    )
    if len(keys) != 1:
        raise Objection(say("I cannot tell which driver you mean. Pick one from the list."))
    await motions.propose(reply, Motion.KICK, keys[0])


@slash(group, brief("Vote to end the race early"))
async def end(reply: Reply) -> None:
    await motions.propose(reply, Motion.END)


@slash(
    group,
    brief("Vote to pause the race"),
    days=brief("For how many days: 3 unless you say"),
)
async def pause(reply: Reply, days: Range[int, 1, MAX_PAUSE_DAYS] = 3) -> None:
    await motions.propose(reply, Motion.PAUSE, days)


@slash(group, brief("Vote to carry on with a paused race"))
async def resume(reply: Reply) -> None:
    await motions.propose(reply, Motion.RESUME)


@slash(
    group,
    brief("Let the autopilot drive your cars while you are away"),
    days=brief("For how many days, or 0 when you are back"),
)
async def away(reply: Reply, days: Range[int, 0, MAX_AWAY_DAYS]) -> None:
    until = await players.set_away(reply.service, reply.person.id, days)
    if until:
        # Translators: {time} is a date and a time of day.
        text = say("The autopilot drives your cars until {time}. `/race away days:0` ends that.")
        await reply.say(text.fill(time=f"<t:{until}:f>"))
    else:
        await reply.say(say("Welcome back! `/race mine` lists your races."))


_NOTIFY = {
    Notify.MENTION: (brief("Mention me"), say("I will mention you when it is your move.")),
    Notify.DM: (
        brief("Direct message"),
        say("I will send you a direct message when it is your move, or mention you if I cannot."),
    ),
    Notify.SILENCE: (
        brief("Do not tell me"),
        say(
            "I will not tell you when it is your move. Time still runs out, so check `/race mine`."
        ),
    ),
}


@slash(group, brief("Choose how you hear of your moves and results"), by=brief("How to tell you"))
@app_commands.choices(by=choices({key: choice for key, (choice, _) in _NOTIFY.items()}))
async def notify(reply: Reply, by: str) -> None:
    await change_player(reply.service, reply.person.id, notify=Notify(by))
    if by == Notify.DM:
        await remember_language(reply)
    await reply.say(_NOTIFY[Notify(by)][1])


@slash(group, brief("List your races"))
async def mine(reply: Reply) -> None:
    found = await players.races_of(reply.service, reply.person.id)
    rows = [_listing(heat, reply.person.id) for heat in found]
    for more in reply.service.plugged(OTHER_DRIVES):
        rows += await more(reply.service, reply.person.id)
    none = say("You are in no race. Start one with `/race new`.")
    await reply.say(fitted(rows, MAX_CONTENT - 60) if rows else none)


def _listing(heat: Heat, user: int) -> Text:
    number = heat.seat_of(user)
    if number in heat.awaited:
        state = dotted("🟢 " + say("**Your move**"), time_left(heat, [number]))
    elif heat.paused_until:
        state = "⏸️ " + say("Paused")
    elif heat.race:
        state = "⏳ " + say("Round {round}", round=heat.race.round)
    else:
        state = "🚦 " + say("In the lobby")
    return dotted(
        state, plain(heat.track.name), link(heat.server, heat.channel, heat.board.message)
    )


@slash(group, brief("Watch a finished race again"), race=_WHICH_RACE)
@app_commands.autocomplete(race=past_races)
async def replay(reply: Reply, race: str | None = None) -> None:
    heat = await finished_race(reply, race)
    await check_may_see_lines(reply.service, reply.server, reply.person.id, heat.track)
    reply.service.workers.slow.admit()
    await reply.say(await replay_post(reply.service, heat))


@slash(
    group,
    brief("Download a finished race as a file"),
    race=_WHICH_RACE,
)
@app_commands.autocomplete(race=past_races)
async def export(reply: Reply, race: str | None = None) -> None:
    heat = await finished_race(reply, race)
    await check_may_see_lines(reply.service, reply.server, reply.person.id, heat.track)
    events = await heats.events(reply.db, heat)
    names = [worded(name or FORMER_DRIVER, reply.language) for name in heat.names]
    record = await asyncio.to_thread(write_record, heat.the_race, names, events)
    text = dotted(
        (await name_of(reply.service, heat)).full, say("`racetrack replay` reads this file.")
    )
    await reply.say(Post(text, Upload(f"race-{heat.id}.json", record.encode())))
