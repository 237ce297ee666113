"""Driving by button: the pad, the question before a crash, and the private view with plans."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from bot import scenes
from bot.chat.actions import action, cancel
from bot.chat.controls import Button, Control
from bot.chat.errors import DELIVERY_ERRORS
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import count, dotted, link, plain, when
from bot.core.database import StorageError
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.driving.chat import words
from bot.driving.chat.pad import emoji_of, judged_pad
from bot.driving.chat.view import advice, crash_question, view_post
from bot.driving.service import WouldCrash
from bot.game.referee import Reason, is_doomed, rulings
from bot.game.result import places
from bot.races import store as heats
from bot.races.chat.board import calls, commentary, keeper
from bot.races.chat.board.views import Views
from bot.races.model.heat import Heat, Phase
from bot.races.model.reasons import No
from bot.races.service import moves
from bot.races.service.automatic import OFF_COURSE
from bot.races.service.editing import recent_events
from bot.races.service.moves import MAX_PLAN, Sight
from bot.races.service.turns import MAX_TIMEOUTS

_DROPPED = {
    OFF_COURSE: "your car was not where it expected",
    Reason.BLOCKED: "another car took its point",
}


@action("move")
async def press(reply: Reply, heat_id: int, round: int, played: int, pick: int) -> None:
    await _move(reply, heat_id, Sight(round, played), pick, sure=False)


@action("crash")
async def crash(reply: Reply, heat_id: int, round: int, played: int, pick: int, user: int) -> None:
    if user != reply.person.id:
        raise Objection("That question is for another driver. Use the board for your own move.")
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
            await _open(reply, heat, f"⚠️ {reply.explain(refusal)!s}")
            return
        if not heat.is_behind:
            raise
        # A press can edit a board that nothing else may, but must never seem to have counted.
        await reply.acknowledge()
        await reply.say(reply.explain(refusal))
        await keeper.show(reply, heat_id)
    else:
        if sure:
            await _acknowledge_crash(reply, heat)
        elif reply.is_private:
            await _after_change(reply, heat)
        else:
            await keeper.show(reply, heat_id)
            await offer_planner(reply, heat)


async def offer_planner(reply: Reply, heat: Heat) -> None:
    if not reply.chat.part(Views).is_open(heat.id, reply.person.id):
        with suppress(StorageError, *DELIVERY_ERRORS):  # the press counts, whatever fails now
            if await moves.offer_planner(reply.service, heat, reply.person):
                await _open(reply, heat, "While you wait: queue a few moves, and save days.")


async def _acknowledge_crash(reply: Reply, heat: Heat) -> None:
    """The answer takes the place of the question, which is public if a reaction raised it."""
    with suppress(StorageError, *DELIVERY_ERRORS):
        seat, events = heat.seat_of(reply.person.id), await recent_events(reply.db, heat)
        own = next(event for event in reversed(events) if event.seat == seat and event.pick)
        news = commentary.happened(heat, own)
        await (_open(reply, heat, news) if reply.is_private else reply.update(news))
    await keeper.show(reply, heat.id)


@action("car")
async def open_view(reply: Reply, heat_id: int) -> None:
    heat = await moves.pressed(reply.service, heat_id, reply.person)
    moves.running_seat(heat, reply.person)
    await _open(reply, heat)
    if heat.is_behind:
        await keeper.show(reply, heat_id)


@action(calls.DRIVE)
async def drive(reply: Reply, heat_id: int, _called: int, _seat: int) -> None:
    """A ping's button. Its last arguments only tell one ping from another."""
    await open_view.handler(reply, heat_id)


@action("plan")
async def plan(reply: Reply, heat_id: int, mark: str, pick: int) -> None:
    await _replan(
        reply, heat_id, moves.extend_plan(reply.service, heat_id, reply.person, mark, pick)
    )


@action("unplan")
async def unplan(reply: Reply, heat_id: int, mark: str, steps: int) -> None:
    change = moves.shorten_plan(reply.service, heat_id, reply.person, mark, steps)
    await _replan(reply, heat_id, change)


async def _replan(reply: Reply, heat_id: int, change: Awaitable[Heat]) -> None:
    try:
        heat = await change
    except Refusal as refusal:
        heat = await moves.pressed(reply.service, heat_id, reply.person)
        await _open(reply, heat, f"⚠️ {reply.explain(refusal)!s}")
    else:
        await _after_change(reply, heat)


async def _after_change(reply: Reply, heat: Heat) -> None:
    # The change is stored, so nothing that fails now may report it as not made.
    with suppress(StorageError, *DELIVERY_ERRORS):
        await _open(reply, heat)
    await keeper.show(reply, heat.id)


async def _open(reply: Reply, heat: Heat, note: str = "") -> None:
    views, view = reply.chat.part(Views), await _view(reply.service, heat, reply.person.id, note)
    await reply.panel(view)
    if view.rows:
        views.opened(reply, heat, _view)
    else:
        views.close(heat.id, reply.person.id)


async def _view(service: Service, heat: Heat, user: int, note: str = "") -> Post:
    number = heat.seat_of(user)
    if heat.phase is not Phase.RUNNING or number is None or not heat.the_race.cars[number].running:
        return Post(note or _farewell(heat, number))
    race, seat = heat.the_race, heat.seats[number]
    tip, mark = moves.plan_tip(heat, number), moves.plan_mark(heat, number)
    events, lines = await recent_events(service.db, heat), [note] if note else []
    if seat.plan_dropped:
        why = _DROPPED.get(seat.plan_dropped, "its next move was no longer safe")
        lines.append(f"⚠️ Your plan was dropped: {why}.")
    lines += commentary.checkpoint_warning(heat, number, events)
    if number in commentary.autopiloted(events):
        lines.append("The autopilot made your last move.")
    if seat.turn and seat.timeouts == MAX_TIMEOUTS - 1:
        lines.append("⚠️ **Miss this move and you are retired.**")

    pad: list[list[Control]] = []
    alt_text = f"Your car and its plan in round {race.round}."
    if seat.turn:
        again = commentary.two_moves(heat, number, events)
        due = f"time runs out {when(seat.turn.deadline)}" if seat.turn.deadline else None
        prompt = dotted(f"**Your move**, {words.speed(tip.velocity)}", again, due)
        lines.append(f"{prompt}. After it you can plan ahead.")
        pad = judged_pad(rulings(race, number), partial(press, heat.id, race.round, race.played))
        alt_text = words.alt_text(race, heat.names, [number])
        lines += advice(race, number)
    elif is_doomed(race, tip):
        lines.append("💥 **Every move from here hits the wall**, so there is nothing to plan.")
    elif tip.running and len(seat.plan) < MAX_PLAN:
        lines.append(
            f"**Plan ahead**, {words.speed(tip.velocity)}. Queue up to {MAX_PLAN} secret "
            "moves: each is played on your turn if it is still safe."
        )
        pad = judged_pad(rulings(race.alone(tip), 0), partial(plan, heat.id, mark), crashes=False)
        alt_text = words.alt_text(race.alone(tip), [seat.name], [0])
        lines += advice(race.alone(tip), 0)
    if seat.plan:
        steps = (emoji_of(race.track, step.before, step.pick) for step in seat.plan)
        ending = "" if tip.running else " 🏁"
        lines.append(f"Your plan, {count(len(seat.plan), 'move')}: {' '.join(steps)}{ending}")
    lines += commentary.headline(heat, events)
    if not seat.turn and (other := await heats.next_awaiting(service.db, user, heat.id)):
        server, channel, board, track = other
        lines.append(
            f"🟢 It is your move on **{plain(track)}** too: {link(server, channel, board)}"
        )

    tools = [
        Button("Undo", unplan(heat.id, mark, 1), disabled=not seat.plan),
        Button("Clear", unplan(heat.id, mark, MAX_PLAN), disabled=not seat.plan),
        Button("Refresh", open_view(heat.id)),
    ]
    planned = [step.after for step in seat.plan]
    scene = await asyncio.to_thread(
        scenes.car_scene, race, heat.names, events, number, planned, liveries=heat.liveries
    )
    return await view_post(service, lines, scene, alt_text, [*pad, tools])


def _farewell(heat: Heat, number: int | None) -> str:
    if heat.phase is Phase.FINISHED and number is not None and len(heat.seats) > 1:
        place = places(heat.the_race)[number]
        return f"Your race is run, in place {place} of {len(heat.seats)}."
    return "Your race is run. The channel shows how it went."
