"""The lobby's buttons and menus."""

from collections.abc import Awaitable, Callable
from itertools import count

from bot import scenes
from bot.chat.access import has_left
from bot.chat.actions import action
from bot.chat.controls import BLUE, Button, Menu, Option
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.core.refusal import Refusal
from bot.drivers.computer import Level
from bot.game.rules import Preset
from bot.races import store as heats
from bot.races.chat import my_car, threads
from bot.races.chat.board import keeper
from bot.races.chat.board.lobby import start_points
from bot.races.chat.keys import Key
from bot.races.chat.permissions import check_permissions
from bot.races.chat.series import view_of
from bot.races.model.heat import Phase
from bot.races.model.reasons import No
from bot.races.service import lobby, motions
from words import brief, joined, say

BY_LOT = "lot"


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


@action(Key.JOIN)
async def join(reply: Reply, heat_id: int) -> None:
    await try_to_join(reply, heat_id)


async def try_to_join(reply: Reply, heat_id: int) -> bool:
    """Someone who finds a single race full is offered the same race in a thread."""
    try:
        await lobby.join(reply.service, heat_id, reply.person)
    except Refusal as refusal:
        if refusal.reason is not No.LOBBY_FULL:
            raise
        series = await view_of(reply.chat, await heats.load(reply.db, heat_id))
        if series and series.grow:
            await series.grow()
            return await try_to_join(reply, heat_id)
        if series:
            await reply.say(joined(" ", [reply.explain(refusal), series.when_full]))
        elif threads.why_not(reply.chat, reply.server, reply.channel) or not threads.may_open(
            reply
        ):
            advice = say("Start another race in another channel with `/race new`.")
            await reply.say(reply.explain(refusal) + " " + advice)
        else:
            button = Button(threads.RACE_IN_A_THREAD, overflow(heat_id), BLUE, emoji="🧵")
            advice = say("You can have the same race in a thread.")
            await reply.say(Post(reply.explain(refusal) + " " + advice, rows=[[button]]))
        return False
    await keeper.show(reply, heat_id)
    return True


@action("overflow")
async def overflow(reply: Reply, heat_id: int) -> None:
    """Join the first of a full lobby's threads that has a seat, opening one if none has."""
    service, person, full = reply.service, reply.person, await heats.load(reply.db, heat_id)
    await lobby.new_seat(service, full.server, person)  # any refusal comes before a thread does
    async with service.locks["overflow", heat_id]:
        for number in count():
            name = f"overflow {heat_id} {number}"
            thread = await threads.for_race(reply, name, f"🏁 {full.track.name}")
            if (other := await heats.live_in(reply.db, thread)) is None:
                setup = full.track, full.rules, full.turn_clock
                heat = await lobby.open_lobby(service, full.server, thread, person, *setup)
                break
            heat = await heats.load(reply.db, other)
            if heat.seat_of(person.id) is not None:
                break
            if heat.phase is Phase.LOBBY and len(heat.humans) < heat.room:
                await lobby.join(service, heat.id, person)
                break
    await reply.panel(say("Your race is in {thread}.", thread=f"<#{thread}>"))
    await keeper.show(reply, heat.id)


@action(Key.LEAVE)
async def leave(reply: Reply, heat_id: int) -> None:
    await motions.leave(reply.service, heat_id, reply.person, Phase.LOBBY)
    await keeper.show(reply, heat_id)


@action(Key.ADD_COMPUTER)
async def add_computer(reply: Reply, heat_id: int) -> None:
    await _host_press(reply, heat_id, lobby.add_computer)


@action(Key.CHANGE_COMPUTER)
async def change_computer(reply: Reply, heat_id: int) -> None:
    name, _, level = reply.chosen.partition(" ")
    await _host_press(reply, heat_id, lobby.change_computer, name, Level(level) if level else None)


@action(Key.PRESET)
async def choose_preset(reply: Reply, heat_id: int) -> None:
    await _host_press(reply, heat_id, lobby.set_preset, Preset(reply.chosen))


@action(Key.START_POINTS)
async def show_starts(reply: Reply, heat_id: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    lobby.own_seat(heat, reply.person)
    points, taken = start_points(heat), {seat.start for seat in heat.seats}
    free = {point: letter for letter, point in points.items() if point not in taken}
    options = [Option(brief("Start at {letter}", letter=it), it) for it in free.values()]
    options.insert(0, Option(brief("Anywhere"), BY_LOT))
    picture = reply.service.workers.drawing(scenes.track_scene(heat.track, start_labels=free))
    await reply.say(
        Post(
            say("Choose a start point, or I pick one for you."),
            Upload(
                "starts.png", picture, say("The track, with a letter on each free start point.")
            ),
            [[Menu(brief("Choose where to start"), choose_start(heat_id), options)]],
        )
    )


@action("grid")
async def choose_start(reply: Reply, heat_id: int) -> None:
    point = start_points(await heats.load(reply.db, heat_id)).get(reply.chosen)
    await lobby.choose_start(reply.service, heat_id, reply.person, point)
    if reply.is_private:
        chosen = say("You start at {letter}.", letter=reply.chosen)
        await reply.update(chosen if point else say("I will pick your start point."))
    await keeper.show(reply, heat_id)


@action(Key.START)
async def start(reply: Reply, heat_id: int) -> None:
    await check_permissions(reply)
    await _host_press(reply, heat_id, lobby.start)
    await my_car.offer_planner(reply, await heats.load(reply.db, heat_id))
