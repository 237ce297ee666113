"""Driving by button: the pad, the question before a crash, plans, and the drive home."""

from collections.abc import Awaitable
from contextlib import suppress

from bot.chat.actions import action, cancel
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.reply import Objection, Reply
from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.driving.chat.view import crash_question
from bot.driving.service import WouldCrash
from bot.races import store as heats
from bot.races.chat.board import keeper
from bot.races.chat.board.car import car_post
from bot.races.chat.board.drivers import car_of
from bot.races.chat.board.views import Views
from bot.races.chat.keys import Key
from bot.races.model.heat import Heat
from bot.races.model.reasons import No
from bot.races.service import moves, way_home
from bot.races.service.moves import Sight
from words import Text, say


@action(Key.MOVE)
async def press(reply: Reply, heat_id: int, round: int, played: int, pick: int) -> None:
    await _move(reply, heat_id, Sight(round, played), pick, sure=False)


@action("crash")
async def crash(reply: Reply, heat_id: int, round: int, played: int, pick: int, user: int) -> None:
    if user != reply.person.id:
        raise Objection(say("That question is for another driver."))
    await _move(reply, heat_id, Sight(round, played), pick, sure=True)


async def _move(reply: Reply, heat_id: int, sight: Sight, pick: int, *, sure: bool) -> None:
    try:
        heat = await moves.move(reply.service, heat_id, reply.person, sight, pick, sure=sure)
    except WouldCrash as warning:
        await moves.pressed(reply.service, heat_id, reply.person)
        back = open_view(heat_id) if reply.is_private else cancel()
        confirm = crash(heat_id, sight.round, sight.played, pick, reply.person.id)
        if reply.is_private:  # the question takes the view's place, and must stay there
            reply.chat.part(Views).close(heat_id, reply.person.id)
        await reply.panel(crash_question(reply.explain(warning), confirm, back))
    except Refusal as refusal:
        heat = await moves.pressed(reply.service, heat_id, reply.person)
        if reply.is_private or refusal.reason is No.VERDICT_CHANGED:
            await _open(reply, heat, "⚠️ " + reply.explain(refusal))
            return
        if not heat.is_behind:
            raise
        # A press can edit a board that nothing else may, but must never seem to have counted.
        await reply.acknowledge()
        await reply.say(reply.explain(refusal))
        await keeper.show(reply, heat_id)
    else:
        if reply.is_private:
            await _after_change(reply, heat)
            return
        if sure:  # the question was public, since a reaction raised it
            who = car_of(heat, heat.seat_of(reply.person.id) or 0)
            with suppress(*DELIVERY_ERRORS):
                await reply.update("💥 " + say("{who} crashed.", "{who} crashed.", who=who, n=1))
        await keeper.show(reply, heat_id)
        if not sure:
            await offer_planner(reply, heat)


async def offer_planner(reply: Reply, heat: Heat) -> None:
    if not reply.chat.part(Views).is_open(heat.id, reply.person.id):
        with suppress(StorageError, *DELIVERY_ERRORS):  # the press counts, whatever fails now
            if await moves.offer_planner(reply.service, heat, reply.person):
                await _open(reply, heat)


@action(Key.MY_CAR)
async def open_view(reply: Reply, heat_id: int) -> None:
    heat = await moves.pressed(reply.service, heat_id, reply.person)
    if heat.race is None or heat.seat_of(reply.person.id) is None:
        moves.running_seat(heat, reply.person)  # which says why there is no car to show
    await _open(reply, heat)
    if heat.is_behind:
        await keeper.show(reply, heat_id)


@action(Key.DRIVE)
async def drive(reply: Reply, heat_id: int, _pinged: int, _seat: int) -> None:
    """A ping's button. Its last arguments only tell one ping from another."""
    await open_view.handler(reply, heat_id)


@action(Key.PLAN)
async def plan(reply: Reply, heat_id: int, mark: str, pick: int) -> None:
    change = moves.extend_plan(reply.service, heat_id, reply.person, mark, pick)
    await _replan(reply, heat_id, change)


@action(Key.UNPLAN)
async def unplan(reply: Reply, heat_id: int, mark: str, steps: int) -> None:
    change = moves.shorten_plan(reply.service, heat_id, reply.person, mark, steps)
    await _replan(reply, heat_id, change)


@action(Key.DRIVE_HOME)
async def drive_home(reply: Reply, heat_id: int) -> None:
    heat = await heats.load(reply.db, heat_id)
    way_home.own_seat(heat, reply.person)
    await _open(reply, heat)


@action(Key.MOVE_HOME)
async def move_home(reply: Reply, heat_id: int, made: int, pick: int) -> None:
    await _open(reply, await way_home.move(reply.service, heat_id, reply.person, made, pick))


async def _replan(reply: Reply, heat_id: int, change: Awaitable[Heat]) -> None:
    try:
        heat = await change
    except Refusal as refusal:
        heat = await moves.pressed(reply.service, heat_id, reply.person)
        await _open(reply, heat, "⚠️ " + reply.explain(refusal))
    else:
        await _after_change(reply, heat)


async def _after_change(reply: Reply, heat: Heat) -> None:
    # The change is stored, so nothing that fails now may report it as not made.
    with suppress(StorageError, *DELIVERY_ERRORS):
        await _open(reply, heat)
    await keeper.show(reply, heat.id)


async def _open(reply: Reply, heat: Heat, note: Text | None = None) -> None:
    await reply.panel(await car_post(reply.service, heat, reply.person.id, note))
    reply.chat.part(Views).opened(reply, heat)
