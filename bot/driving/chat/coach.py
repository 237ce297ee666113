"""Where a driver lost the race, for their eyes only."""

from collections import Counter
from collections.abc import Sequence

from bot import scenes
from bot.chat.post import Post, Upload
from bot.chat.text import count
from bot.drivers import analysis
from bot.drivers.analysis import Analysis, Cause, CrashReview, Loss, ShortFinish
from bot.drivers.solver import Solution
from bot.driving.chat.pad import emoji_of
from bot.game.race import Event, Hand, Race, Status
from renderers.boards.board import draw
from renderers.palette import Livery
from tracks.geometry import Point

MAX_LOSSES, MAX_CRASHES = 10, 4

_EXCUSES = {
    Cause.BLOCKED: "another car was in the way",
    Cause.AUTOPILOT: "the autopilot was driving",
    Cause.HIT: "you were hit",
}


def analysis_post(
    race: Race,
    names: Sequence[str],
    events: Sequence[Event],
    seat: int,
    solution: Solution,
    liveries: Sequence[Livery] = (),
    step: str = "round",
) -> Post:
    """`step` is what the driver was shown counting up: "round" in a race, "move" in a trial."""
    found = analysis.analyse(race, events, seat, solution)
    losses = [loss for loss in found.losses if loss.cost != 0]
    worst = sorted(losses, key=lambda loss: (loss.cost is not None, -(loss.cost or 0)))[:MAX_LOSSES]
    moves = {event.round: event for event in events if event.seat == seat and event.pick}
    lines = [
        _verdict(race, seat, found, step),
        *(_loss(race, loss, moves.get(loss.round), step) for loss in losses if loss in worst),
        len(losses) > len(worst) and f"…and {len(losses) - len(worst)} more.",
        found.short_finish and _short_finish(race, found.short_finish),
        *(_crash(crash, step) for crash in found.crashes[:MAX_CRASHES]),
    ]
    costs: Counter[Point] = Counter()
    for loss in worst:
        costs[loss.position] += loss.cost or 0
    marks = {point: f"{cost:+}" if cost else "!" for point, cost in costs.items()}
    picture = draw(
        scenes.analysis_scene(race, names, events, seat, found.best, marks, liveries=liveries)
    )
    upload = Upload("analysis.png", picture, "Your line against the best one.")
    return Post("\n".join(line for line in lines if line), upload)


def _verdict(race: Race, seat: int, found: Analysis, step: str) -> str:
    car = race.cars[seat]
    best = f"The best from your start point is {count(found.best_moves or 0, 'move')}."
    if car.status is Status.FINISHED:
        verdict = f"**You finished in {count(car.round, 'move')}.** {best}"
        return verdict if found.losses or found.short_finish else f"{verdict} A perfect drive!"
    verdict = f"**Your race ended in {step} {car.round}.** {best}"
    return verdict if found.losses or not car.moves else f"{verdict} You had lost no time."


def _loss(race: Race, loss: Loss, move: Event | None, step: str) -> str:
    if loss.cost is None:
        cost = "left no safe way to the finish"
    else:
        cost = f"{'cost' if loss.cost > 0 else 'saved'} {count(abs(loss.cost), 'move')}"
    when = f"{step.capitalize()} {loss.round}"
    if loss.cause in _EXCUSES or move is None or loss.pick is None:
        return f"- {when} {cost}: {_EXCUSES.get(loss.cause, 'you had no safe move')}."
    better = f" {emoji_of(race.track, move.before, loss.better)} was best." if loss.better else ""
    return f"- {when}: {emoji_of(race.track, move.before, loss.pick)} {cost}.{better}"


def _short_finish(race: Race, short: ShortFinish) -> str:
    move = short.move
    who = "the autopilot's last move" if move.hand is Hand.AUTOPILOT else "your last move"
    cost = "cost you a place" if short.lost_place else "left you sharing your place"
    return (
        f"- Round {move.round}: {who} {cost}. Cars that finish in the same round rank by how far "
        f"past the finish they get, and {emoji_of(race.track, move.before, short.better)} "
        "went further."
    )


def _crash(crash: CrashReview, step: str) -> str:
    if crash.cause is Cause.HIT:
        why = "was not your doing: you were hit"
    elif crash.certain_after is not None:
        fatal = "your move in round" if step == "round" else step
        why = f"was certain after {fatal} {crash.certain_after}"
    elif crash.cause is Cause.BLOCKED:
        why = "was not your doing: other cars left you no way out"
    else:
        why = "could still have been avoided on that move"
    return f"💥 The crash in {step} {crash.round} {why}."
