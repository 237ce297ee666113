"""The organiser's private panel. Its controls carry the plan, so nothing is stored until Start."""

import random

from bot.chat.actions import action, cancel
from bot.chat.controls import GREEN, Button, Control, Menu, Option
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.text import count
from bot.core.times import DAY, HOUR
from bot.grand_prix.chat import table
from bot.grand_prix.chat.terms import SEASON
from bot.grand_prix.model.scoring import MAX_RACES, MIN_RACES
from bot.grand_prix.model.season import Cadence, Plan, Tracks
from bot.grand_prix.service import organising
from bot.servers.chat.posting import check_can_post

STAGES = 7
_EVERY = {Cadence.DAILY: "a trial a day", Cadence.WEEKLY: "a trial a week"}
_TRACKS = {
    Tracks.FRESH: ("Fresh tracks", "Two minutes each, and nobody can have practised them"),
    Tracks.LIBRARY: ("The library", "Drawn by lot, and known from the start"),
    Tracks.WORLD_TOUR: ("World tour", "Eight famous circuits, which take longer"),
}


async def open_panel(reply: Reply, cadence: Cadence, stages: int | None, note: str) -> None:
    check_can_post(reply.interaction.app_permissions, reply.interaction.channel)
    await organising.check_can_start(reply.db, reply.server, reply.channel, reply.person)
    hour = reply.service.now() % DAY // HOUR
    plan = Plan(cadence, stages or STAGES, hour, Tracks.FRESH, random.getrandbits(32))
    await reply.say(_panel(reply, plan, note))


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
    await reply.update(_panel(reply, plan))


@action("gp-season")
async def start(
    reply: Reply, cadence: Cadence, stages: int, hour: int, tracks: Tracks, seed: int
) -> None:
    check_can_post(reply.interaction.app_permissions, reply.interaction.channel)
    plan = Plan(cadence, stages, hour, tracks, seed)
    await organising.start(reply.service, reply.server, reply.channel, reply.person, plan)
    await reply.update("Your Grand Prix has started, and it runs by itself from here.")


def _panel(reply: Reply, plan: Plan, note: str = "") -> Post:
    now = reply.service.now()
    series = organising.planned(plan, reply.server, reply.channel, now)
    first = series.the_season.first_close
    last = first + (series.races - 1) * plan.cadence.seconds
    lines = [
        f"## 🏆 Grand Prix of {series.races} stages, {_EVERY[plan.cadence]}",
        f"Each stage closes at **<t:{first}:t>** your time, and then the next opens.",
        f"The first opens now and closes <t:{first}:F>. The last closes <t:{last}:F>.",
        f"**Calendar:** {table.calendar(series)}",
        f"{SEASON.scoring(series)}.",
        "-# Anyone enters by driving a stage. You need not, and races can still be held here.",
        note,
    ]
    rows = [[control] for control in _menus(plan, now)]
    rows.append([Button("Start", start(*plan), GREEN), Button("Cancel", cancel())])
    return Post("\n".join(lines), rows=rows)


def _menus(plan: Plan, now: int) -> list[Control]:
    tracks = [
        Option(label=label, description=about, value=key, default=key is plan.tracks)
        for key, (label, about) in _TRACKS.items()
    ]
    stages = [
        Option(label=f"{n} stages", value=str(n), default=n == plan.stages)
        for n in range(MIN_RACES, MAX_RACES + 1)
    ]
    menus: list[Control] = [
        Menu("Closing time", change("hour", *plan), _hours(plan, now)),
        Menu("Calendar", change("tracks", *plan), tracks),
    ]
    if plan.tracks is not Tracks.WORLD_TOUR:
        menus.append(Menu("Stages", change("stages", *plan), stages))
    return menus


def _hours(plan: Plan, now: int) -> list[Option]:
    """A menu cannot show local time, so each hour says how far it is from the reader's clock."""
    options = []
    for ahead in range(24):
        hour = (now // HOUR + ahead) % 24
        label = f"Close {count(ahead, 'hour')} later than now" if ahead else "Close at this hour"
        options.append(
            Option(
                label=label,
                description=f"{hour:02}:00 UTC",
                value=str(hour),
                default=hour == plan.hour,
            )
        )
    return options
