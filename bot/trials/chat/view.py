"""What a run's private message says and shows."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot import scenes
from bot.chat.controls import Control
from bot.chat.post import Post
from bot.chat.text import driver, when
from bot.core.database import Sql
from bot.core.people import names
from bot.core.service import Service
from bot.core.times import MINUTE
from bot.driving.chat import words as driving
from bot.driving.chat.view import advice, view_post
from bot.driving.service import may_see_lines
from bot.game.checkpoints import missed_checkpoint
from bot.game.race import Hand
from bot.game.referee import Reason, Ruling, Verdict, rulings
from bot.game.rules import LAST_ROUND, MAX_CARS
from bot.trials.chat import lessons, result, words
from bot.trials.model.lessons import as_shown, place_to_stop
from bot.trials.model.trial import LESSON, Run, Worth
from bot.trials.service import tables
from bot.trials.service.moves import last_pick
from renderers.scene import Scene, Target
from tracks.geometry import STILL
from words import Text, caption, dotted, joined, say

ROUNDS_OF_WARNING = 50
CLOSING_SOON = 15 * MINUTE

_Placed = tuple[int | None, Run]


def offered(run: Run) -> list[Ruling]:
    """Alone on the track, waiting at rest can only be a slip of the thumb."""
    return [
        replace(ruling, verdict=Verdict.REFUSED, reason=Reason.STOPPING, after=None)
        if ruling.after and ruling.after.velocity == run.car.velocity == STILL
        else ruling
        for ruling in rulings(as_shown(run), 0)
    ]


async def run_post(
    service: Service, run: Run, note: Text | None, rows: Sequence[Sequence[Control]]
) -> Post:
    ghosts = await _ghosts(service, run)
    place = await tables.place_of(service.db, run)
    said: list[Text | None]
    if run.trial.purpose == LESSON:
        said = _lesson(run)
    elif run.race.over:
        said = await result.lines_of(service, run, place, [ghost for _, ghost in ghosts])
    else:
        said = [*(_news(run) if run.events else _briefing(run, ghosts)), *_next_move(run)]
    said = [note, *said, *_caveats(service, run)]
    drives = await drives_of(service.db, [(place, run), *ghosts])
    scene = await asyncio.to_thread(_scene, run, drives)
    return await view_post(service, [line for line in said if line], scene, _alt_text(run), rows)


async def drives_of(sql: Sql, runs: Sequence[_Placed]) -> list[scenes.Drive]:
    drawn = await names.for_pictures(sql, [(run.user, run.name) for _, run in runs])
    return [
        scenes.Drive(name, as_shown(run), run.events, place=place)
        for name, (place, run) in zip(drawn, runs, strict=True)
    ]


async def _ghosts(service: Service, run: Run) -> list[_Placed]:
    """None until the counted run is over."""
    if run.trial.purpose == LESSON or not (run.is_practice or run.race.over):
        return []
    if not await may_see_lines(service, run.trial.server, run.user, run.race.track):
        return []
    async with service.db.transaction() as transaction:
        if run.is_practice:
            return await tables.chased_by(transaction, run)
        best = await tables.leaders(transaction, run.trial)
    others: list[_Placed] = [(place, it) for place, it in best if it.id != run.id]
    return others[: MAX_CARS - 1]


def _scene(run: Run, drives: Sequence[scenes.Drive]) -> Scene:
    goal, is_lesson = place_to_stop(run.trial), run.trial.purpose == LESSON
    is_practice = run.is_practice and not is_lesson
    scene = scenes.run_scene(
        drives[0],
        ghosts=drives[1:],
        chase=run.is_practice,
        caption=caption("Practice") if is_practice else words.title(run.trial.title),
        medal=run.medal,
        target=Target(goal, caption("Stop here")) if goal else None,
    )
    return replace(scene, title=lessons.NAMES[run.trial.number or 1]) if is_lesson else scene


def _briefing(run: Run, ghosts: Sequence[_Placed]) -> list[Text | None]:
    trial, track = run.trial, run.race.track
    said: list[Text | None] = ["⏱️ " + words.heading(trial)]
    if run.is_practice:
        said.append(say("Practice does not count, so be bold."))
        if run.ghost is None:
            said.append(say("Pick a ghost to chase from the **Table**."))
        for _, ghost in ghosts:
            whose = say("Your best run") if ghost.user == run.user else driver(ghost.name)
            said.append("👻 " + dotted(words.moves(ghost.car.round), whose))
        return said
    if run.worth is Worth.COUNTED:
        said.append(
            say("Finish in as few moves as you can. Your first run counts. Take your time!")
        )
    par = say(
        "The best possible, or par, is **{n} move**.",
        "The best possible, or par, is **{n} moves**.",
        n=trial.course.par,
    )
    return [
        *said,
        say("Drive one lap, the way the arrows on the road point.") if track.line else None,
        say("Cross the numbered **checkpoints** in order.") if track.checkpoints else None,
        say("On **oil** you cannot steer or brake.") if track.has_oil else None,
        say("A **hill** slows you going up, and lets you roll down.") if track.has_hill else None,
        par,
        words.medal_targets(trial.course.par),
        "-# " + words.closes(trial.closes),
    ]


def _next_move(run: Run) -> list[Text | None]:
    can_finish = any(ruling.after and not ruling.after.running for ruling in offered(run))
    where = dotted(_where(run), words.par(run.trial) if run.events else None)
    return [where, *advice(run.race, 0), "🏁 " + words.LEVEL_KEY if can_finish else None]


def _lesson(run: Run) -> list[Text | None]:
    heading, teaching = lessons.heading(run), lessons.teaching(run)
    if run.race.over:
        return [heading, teaching]
    return [heading, *_news(run), teaching, _where(run), *advice(run.race, 0, first_hint=False)]


def _where(run: Run) -> Text:
    move = say("Move {number}", number=run.race.round)
    return dotted("**" + move + "**", driving.speed(run.car.velocity))


def _news(run: Run) -> list[Text | None]:
    """What has happened since the driver's last pick, besides the move itself."""
    if (number := last_pick(run)) is None:
        return []
    latest, race, news = run.events[number:], run.race, list[Text | None]()
    if slid := sum(event.hand is Hand.FORCED for event in latest):
        news.append(
            "🛢️ "
            + say("You slid on the oil for {n} move.", "You slid on the oil for {n} moves.", n=slid)
        )
    for event in latest:
        if event.crash:
            again = say("You start again at move {number}.", number=event.after.round)
            towed = event.after.position != event.before.position
            tow = say("There was no way on from there, so you were towed back.") if towed else None
            news.append(joined(" ", ("💥", driving.crash_line(race, event), tow, again)))
        elif missed := missed_checkpoint(race.track, event.before, event.after):
            news.append(
                "⚠️ " + say("You missed **checkpoint {number}**. Go back for it.", number=missed)
            )
    return news


def _caveats(service: Service, run: Run) -> list[Text | None]:
    """Why a run is, or may soon be, worth less than its driver would think."""
    trial, caveats = run.trial, list[Text | None]()
    if not run.finished and run.race.round > LAST_ROUND - ROUNDS_OF_WARNING:
        caveats.append("⚠️ " + say("A run ends at move {number}.", number=LAST_ROUND))
    if run.is_practice:
        return caveats
    last_chance = trial.last_chance(service.outages)
    if run.worth is Worth.STRUCK:
        caveats.append("⚠️ " + say("A moderator struck this run out."))
    elif trial.final and not run.in_time:
        caveats.append("⌛ " + say("Time ran out, so this run does not count."))
    elif not run.race.over and trial.closes - CLOSING_SOON < service.now() < last_chance:
        caveats.append("⌛ " + say("Hurry! Time runs out {when}.", when=when(last_chance)))
    return caveats


def _alt_text(run: Run) -> Text:
    if run.race.over:
        return say("Your line, after {n} move.", "Your line, after {n} moves.", n=run.car.round)
    text = driving.alt_text(run.race, [run.name], [0], offered(run))
    if goal := place_to_stop(run.trial):
        corners = say("Stop between {near} and {far}.", near=str(min(goal)), far=str(max(goal)))
        return joined(" ", (corners, text))
    return text
