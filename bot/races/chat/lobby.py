"""The lobby's buttons and menus."""

from collections.abc import Awaitable, Callable
from string import ascii_uppercase

from bot import scenes
from bot.chat.access import has_left
from bot.chat.actions import action
from bot.chat.controls import MAX_OPTIONS, Menu, Option
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.core.refusal import Refusal
from bot.drivers.computer import Level
from bot.game.rules import Preset
from bot.races import store as heats
from bot.races.chat import my_car
from bot.races.chat.board import keeper
from bot.races.chat.permissions import check_permissions
from bot.races.model.heat import Heat, Phase
from bot.races.service import lobby, motions
from tracks.geometry import Point

BY_LOT = "lot"


def start_points(heat: Heat) -> dict[str, Point]:
    """The points that a driver can choose, by the letters that the picture gives them."""
    return dict(zip(ascii_uppercase[: MAX_OPTIONS - 1], heat.track.starts, strict=False))


async def as_host(reply: Reply, heat_id: int, change: Callable[[], Awaitable[None]]) -> None:
    """Do what only the host may. A host who has left the server passes the role on first."""
    try:
        await change()
    except Refusal as refusal:
        host = refusal.facts.get("host")
        if not (host and await has_left(reply.chat, reply.server, host)):
            raise
        await motions.remove_absent(reply.service, heat_id, host)
        await change()


async def _host_press(
    reply: Reply, heat_id: int, change: Callable[..., Awaitable[None]], *values: object
) -> None:
    await as_host(reply, heat_id, lambda: change(reply.service, heat_id, reply.person, *values))
    await keeper.show(reply, heat_id)


@action("join")
async def join(reply: Reply, heat_id: int) -> None:
    await lobby.join(reply.service, heat_id, reply.person)
    await keeper.show(reply, heat_id)


@action("unjoin")
async def leave(reply: Reply, heat_id: int) -> None:
    await motions.leave(reply.service, heat_id, reply.person, Phase.LOBBY)
    await keeper.show(reply, heat_id)


@action("computer")
async def add_computer(reply: Reply, heat_id: int) -> None:
    await _host_press(reply, heat_id, lobby.add_computer)


@action("level")
async def change_computer(reply: Reply, heat_id: int) -> None:
    name, _, level = reply.chosen.partition(" ")
    await _host_press(reply, heat_id, lobby.change_computer, name, Level(level) if level else None)


@action("preset")
async def choose_preset(reply: Reply, heat_id: int) -> None:
    await _host_press(reply, heat_id, lobby.set_preset, Preset(reply.chosen))


@action("starts")
async def show_starts(reply: Reply, heat_id: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    lobby.own_seat(heat, reply.person)
    points, taken = start_points(heat), {seat.start for seat in heat.seats}
    free = {point: letter for letter, point in points.items() if point not in taken}
    options = [Option(label=f"Start at {letter}", value=letter) for letter in free.values()]
    options.insert(0, Option(label="Draw my start by lot", value=BY_LOT))
    picture = reply.service.workers.drawing(scenes.track_scene(heat.track, start_labels=free))
    await reply.say(
        Post(
            "Those who choose no start point are drawn one by lot, in the front row first.",
            Upload("starts.png", picture, "The track, with a letter on each free start point."),
            [[Menu("Choose where to start", choose_start(heat_id), options)]],
        )
    )


@action("grid")
async def choose_start(reply: Reply, heat_id: int) -> None:
    point = start_points(await heats.load(reply.db, heat_id)).get(reply.chosen)
    await lobby.choose_start(reply.service, heat_id, reply.person, point)
    if reply.is_private:
        await reply.update(f"You start at {reply.chosen}." if point else "Your start goes by lot.")
    await keeper.show(reply, heat_id)


@action("start")
async def start(reply: Reply, heat_id: int) -> None:
    await check_permissions(reply)
    await _host_press(reply, heat_id, lobby.start)
    await my_car.offer_planner(reply, await heats.load(reply.db, heat_id))
