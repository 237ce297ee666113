"""The Analyse button: where a driver lost the race, for their eyes only."""

import asyncio
from collections import Counter

from bot import scenes
from bot.chat.actions import action
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.chat.text import count
from bot.core.refusal import Refusal
from bot.drivers import analysis
from bot.drivers.analysis import Analysis, Cause, Crash, Loss, ShortFinish
from bot.drivers.solver import Solution
from bot.driving.chat.pad import emoji_of
from bot.game.race import Event, Hand, Status
from bot.races import store as heats
from bot.races.model import Heat
from renderers.board import draw
from tracks.geometry import Point

MAX_LOSSES, MAX_CRASHES = 10, 4

_EXCUSES = {
    Cause.BLOCKED: "another car was in the way",
    Cause.AUTOPILOT: "the autopilot was driving",
    Cause.HIT: "you were hit",
}


@action("analyse")
async def analyse(reply: Reply, heat_id: int) -> None:
    heat = await reply.service.heat(heat_id)
    if (seat := heat.seat_of(reply.person.id)) is None:
        raise Refusal("The coach only talks to this race's drivers. Join the next one!")
    events = await heats.events(reply.service.db, heat)
    solution = await reply.service.solutions.get(heat.track, heat.rules)
    await reply.say(await asyncio.to_thread(_analysis_post, heat, events, seat, solution))


def _analysis_post(heat: Heat, events: list[Event], seat: int, solution: Solution) -> Post:
    found = analysis.analyse(heat.started, events, seat, solution)
    losses = [loss for loss in found.losses if loss.cost != 0]
    worst = sorted(losses, key=lambda loss: (loss.cost is not None, -(loss.cost or 0)))[:MAX_LOSSES]
    moves = {event.round: event for event in events if event.seat == seat and event.pick}
    lines = [
        _verdict(heat, seat, found),
        *(_loss(heat, loss, moves.get(loss.round)) for loss in losses if loss in worst),
        len(losses) > len(worst) and f"…and {len(losses) - len(worst)} more.",
        found.short_finish and _short_finish(heat, found.short_finish),
        *(_crash(crash) for crash in found.crashes[:MAX_CRASHES]),
    ]
    costs: Counter[Point] = Counter()
    for loss in worst:
        costs[loss.position] += loss.cost or 0
    marks = {point: f"{cost:+}" if cost else "!" for point, cost in costs.items()}
    picture = draw(scenes.analysis_scene(heat.started, heat.names, events, seat, found.best, marks))
    upload = Upload("analysis.png", picture, "Your line against the best one.")
    return Post("\n".join(line for line in lines if line), upload)


def _verdict(heat: Heat, seat: int, found: Analysis) -> str:
    car = heat.started.cars[seat]
    best = f"The best from your start point is {count(found.best_moves or 0, 'move')}."
    if car.status is Status.FINISHED:
        praise = " A perfect drive!" * (not found.losses and not found.short_finish)
        return f"**You finished in round {car.round}.** {best}{praise}"
    praise = " You had lost no time." * (not found.losses and car.moves > 0)
    return f"**Your race ended in round {car.round}.** {best}{praise}"


def _loss(heat: Heat, loss: Loss, move: Event | None) -> str:
    if loss.cost is None:
        cost = "left no safe way to the finish"
    else:
        cost = f"{'cost' if loss.cost > 0 else 'saved'} {count(abs(loss.cost), 'move')}"
    if loss.cause in _EXCUSES or move is None or loss.pick is None:
        return f"- Round {loss.round} {cost}: {_EXCUSES.get(loss.cause, 'you had no safe move')}."
    better = f" {emoji_of(heat.track, move.before, loss.better)} was best." if loss.better else ""
    return f"- Round {loss.round}: {emoji_of(heat.track, move.before, loss.pick)} {cost}.{better}"


def _short_finish(heat: Heat, short: ShortFinish) -> str:
    move = short.move
    who = "the autopilot's last move" if move.hand is Hand.AUTOPILOT else "your last move"
    cost = "cost you a place" if short.lost_place else "left you sharing your place"
    return (
        f"- Round {move.round}: {who} {cost}. Cars that finish in the same round rank by how far "
        f"past the finish they get, and {emoji_of(heat.track, move.before, short.better)} "
        "went further."
    )


def _crash(crash: Crash) -> str:
    if crash.cause is Cause.HIT:
        why = "was not your doing: you were hit"
    elif crash.certain_after is not None:
        why = f"was certain after your move in round {crash.certain_after}"
    elif crash.cause is Cause.BLOCKED:
        why = "was not your doing: other cars left you no way out"
    else:
        why = "could still have been avoided on that move"
    return f"💥 The crash in round {crash.round} {why}."
