"""The organiser's private panel. Its controls carry the plan, so nothing is stored until Start."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.chat.actions import action, cancel
from bot.chat.controls import GREEN, Button, Control, Menu, Option
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.grand_prix.chat import table
from bot.grand_prix.chat.format import format_of
from bot.grand_prix.model.scoring import MAX_RACES, MIN_RACES
from bot.grand_prix.model.season import Cadence, Plan, Tracks
from bot.grand_prix.service.season import organising
from bot.servers.chat.posting import check_can_post
from bot.servers.service import of_server
from words import Text, brief, clock_time, dotted, label, lines, say

STAGES = 7
LENGTH = brief("{n} stage", "{n} stages")
_EVERY = {Cadence.DAILY: say("one a day"), Cadence.WEEKLY: say("one a week")}
_TRACKS = {
    Tracks.FRESH: (brief("Fresh tracks"), brief("Two minutes each, and new to everyone")),
    Tracks.LIBRARY: (brief("The library"), brief("Drawn by lot, and known from the start")),
    Tracks.WORLD_TOUR: (brief("World tour"), brief("Eight famous circuits, which take longer")),
}


async def open_panel(reply: Reply, cadence: Cadence, stages: int | None, note: Text | None) -> None:
    check_can_post(reply.interaction.app_permissions, reply.interaction.channel)
    await organising.check_can_start(reply.db, reply.server, reply.channel, reply.person)
    zone = ZoneInfo((await of_server(reply.db, reply.server)).zone)
    hour = datetime.fromtimestamp(reply.service.now(), zone).hour
    plan = Plan(cadence, stages or STAGES, hour, Tracks.FRESH, random.getrandbits(32))
    await reply.say(await _panel(reply, plan, note))


@action("gp-plan")
async def change(
    reply: Reply, part: str, cadence: Cadence, stages: int, hour: int, tracks: Tracks, seed: int
) -> None:
    plan = Plan(cadence, stages, hour, tracks, seed)
    if part == "stages":
        plan = plan._replace(stages=int(reply.chosen))
    elif part == "hour":
        plan = plan._replace(hour=int(reply.chosen))
    else:
        plan = plan._replace(tracks=Tracks(reply.chosen))
    await reply.update(await _panel(reply, plan))


@action("gp-season")
async def start(
    reply: Reply, cadence: Cadence, stages: int, hour: int, tracks: Tracks, seed: int
) -> None:
    check_can_post(reply.interaction.app_permissions, reply.interaction.channel)
    plan = Plan(cadence, stages, hour, tracks, seed)
    await organising.start(reply.service, reply.server, reply.channel, reply.person, plan)
    await reply.update(say("The Grand Prix has started."))


async def _panel(reply: Reply, plan: Plan, note: Text | None = None) -> Post:
    series = await organising.planned(reply.service, plan, reply.server, reply.channel)
    season = series.state
    text = lines(
        "## 🏆 " + dotted(brief("Grand Prix"), LENGTH.fill(n=series.length), _EVERY[plan.cadence]),
        say(
            "The first stage opens now and closes {first}. The last closes {last}.",
            first=f"<t:{season.first_close}:f>",
            last=f"<t:{season.close_number(series.length - 1)}:f>",
        ),
        say("Anyone enters by driving a stage."),
        "-# " + table.calendar(series),
        "-# " + format_of(series).scoring(),
        note,
    )
    rows = [[control] for control in _menus(plan, season.zone)]
    rows.append([Button(label("Start"), start(*plan), GREEN), Button(label("Cancel"), cancel())])
    return Post(text, rows=rows)


def _menus(plan: Plan, zone: str) -> list[Control]:
    hours = [
        Option(brief("Close at {time}", time=clock_time(hour)), str(hour), zone, hour == plan.hour)
        for hour in range(24)
    ]
    tracks = [Option(it, key, about, key is plan.tracks) for key, (it, about) in _TRACKS.items()]
    stages = [
        Option(LENGTH.fill(n=n), str(n), default=n == plan.stages)
        for n in range(MIN_RACES, MAX_RACES + 1)
    ]
    menus: list[Control] = [
        Menu(brief("Closing time"), change("hour", *plan), hours),
        Menu(brief("Calendar"), change("tracks", *plan), tracks),
    ]
    if plan.tracks is not Tracks.WORLD_TOUR:
        menus.append(Menu(brief("Stages"), change("stages", *plan), stages))
    return menus
