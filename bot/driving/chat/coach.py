"""Where a driver lost time, for their eyes only."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot import scenes
from bot.chat.post import MAX_CONTENT, Post, Upload
from bot.chat.text import fitted
from bot.drivers import analysis
from bot.drivers.analysis import Analysis, Cause, Loss, ShortFinish, Stake
from bot.drivers.solver import Solution
from bot.driving.chat.pad import emoji_of
from bot.game.race import Event, Hand, Race, Status
from renderers.boards.board import draw
from renderers.palette import Livery
from tracks.geometry import Point
from words import Text, joined, lines, say

MAX_LOSSES = 10

_EXCUSES = {
    Cause.BLOCKED: say("Another car was in the way."),
    Cause.AUTOPILOT: say("The autopilot was driving."),
    Cause.HIT: say("Another car hit you."),
}
_STAKES = {
    Stake.PLACE: say("That cost you a place."),
    Stake.OUTRIGHT: say("That is why you share your place."),
}
_OUTRUN = say("A rival took as many moves, but their line went further past the finish.")
_CUT_SHORT = say("The best line is drawn only a little past where you stopped.")


def analysis_post(
    race: Race,
    names: Sequence[Text],
    events: Sequence[Event],
    seat: int,
    solution: Solution,
    liveries: Sequence[Livery] = (),
    *,
    in_trial: bool = False,
    level: Sequence[float] = (),
) -> Post:
    """A race counts rounds on its board, and a trial counts moves."""
    found = analysis.analyse(race, events, seat, solution, level)
    losses = [loss for loss in found.losses if loss.cost != 0 or loss.crash]
    worst = sorted(losses, key=lambda loss: (loss.cost is not None, -(loss.cost or 0)))[:MAX_LOSSES]
    moves = {event.round: event for event in events if event.seat == seat and event.pick}
    notes = [(it.round, _loss(race, it, moves.get(it.round))) for it in losses if it in worst]
    if short := found.short_finish:
        notes.append((short.move.round, _short_finish(race, short)))
    when = say("Move {number}") if in_trial else say("Round {number}")
    rows = ["- **" + when.fill(number=number) + "** · " + note for number, note in notes]
    text = lines(
        _verdict(race, seat, found),
        fitted(rows, MAX_CONTENT * 3 // 4, left_out=len(losses) - len(worst)),
        _OUTRUN if found.outrun else None,
        "-# " + _CUT_SHORT
        if found.best and race.cars[seat].status is not Status.FINISHED
        else None,
    )
    costs: Counter[Point] = Counter()
    for loss in worst:
        costs[loss.position] += loss.cost or 0
    marks = {point: f"{cost:+}" if cost else "!" for point, cost in costs.items()}
    scene = scenes.analysis_scene(race, names, events, seat, found.best, marks, liveries=liveries)
    drawing = partial(asyncio.to_thread, draw, scene)
    return Post(text, Upload("analysis.png", drawing, say("Your line against the best one.")))


def _verdict(race: Race, seat: int, found: Analysis) -> Text:
    car = race.cars[seat]
    ending = say("You did not finish.")
    if car.status is Status.FINISHED:
        ending = say("You finished in {n} move.", "You finished in {n} moves.", n=car.round)
    elif car.status in (Status.SURVIVED, Status.FLAGGED):
        ending = say("The race ended before you finished.")
    best = say(
        "The best from your start is {n} move.",
        "The best from your start is {n} moves.",
        n=found.best_moves or 0,
    )
    flawless = say("No move lost you time.") if car.moves and not found.losses else None
    return joined(" ", ("**" + ending + "**", best if found.best_moves else None, flawless))


def _loss(race: Race, loss: Loss, move: Event | None) -> Text:
    sign = "💥" if loss.crash else None
    if loss.cause in _EXCUSES or move is None or loss.pick is None:
        excuse = _EXCUSES.get(loss.cause, say("You had no safe move."))
        return joined(" ", (sign, excuse, _cost(loss.cost)))
    arrow = emoji_of(race.track, move.before, loss.pick)
    if not loss.crash:
        what = say("You picked {arrow}.", arrow=arrow)
    elif move.crash:
        what = say("{arrow} crashed your car.", arrow=arrow)
    else:
        what = say("{arrow} made a crash certain.", arrow=arrow)
    better = loss.better and emoji_of(race.track, move.before, loss.better)
    advice = say("{arrow} was best.", arrow=better) if better else None
    return joined(" ", (sign, what, _cost(loss.cost), advice))


def _cost(moves: int | None) -> Text:
    if moves is None:
        return say("There was no way to finish after that.")
    if moves < 0:
        return say("That saved {n} move.", "That saved {n} moves.", n=-moves)
    if moves == 0:
        return say("That cost no time.")
    return say("That cost {n} move.", "That cost {n} moves.", n=moves)


def _short_finish(race: Race, short: ShortFinish) -> Text:
    move = short.move
    further = say(
        "{arrow} would have gone further past the line.",
        arrow=emoji_of(race.track, move.before, short.better),
    )
    excuse = _EXCUSES[Cause.AUTOPILOT] if move.hand is Hand.AUTOPILOT else None
    return joined(" ", (excuse, further, _STAKES[short.stake]))
