"""My car: one driver's private view, which always says what is happening to them."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot import scenes
from bot.chat.controls import Button, Control
from bot.chat.post import Post
from bot.chat.text import link, plain, when
from bot.core.service import Service
from bot.driving.chat import words
from bot.driving.chat.pad import emoji_of, judged_pad
from bot.driving.chat.view import advice, view_post
from bot.game.checkpoints import missed_checkpoint
from bot.game.race import Event, Hand, Status
from bot.game.referee import Reason, is_doomed, rulings
from bot.game.result import places
from bot.races import store as heats
from bot.races.chat.board import running
from bot.races.chat.board.drivers import cars_of, in_pictures
from bot.races.chat.keys import Key
from bot.races.model.heat import Heat, Phase
from bot.races.service import moves, way_home
from bot.races.service.editing import recent_events
from bot.races.service.moves import MAX_PLAN
from bot.races.service.turns import MAX_TIMEOUTS
from words import Phrase, Text, dotted, joined, label, lines, say

LAST_CHANCE = say("**Miss this move and you are out.**")


async def car_post(service: Service, heat: Heat, user: int, note: Text | None = None) -> Post:
    number = heat.seat_of(user)
    if number is None or heat.race is None:
        return Post(note or say("You are not in this race."))
    if heat.phase not in (Phase.RUNNING, Phase.FINISHED):
        return Post(say("The race ended with no result."))
    events = await recent_events(service.db, heat)
    if heat.race.cars[number].running:
        return await _racing(service, heat, number, events, note)
    if way_home.is_offered(heat, number):
        return await _driving_home(service, heat, number, note)
    return Post(lines(_how_it_ended(heat, number, events), _place(heat, number)))


async def _racing(
    service: Service, heat: Heat, number: int, events: Sequence[Event], note: Text | None
) -> Post:
    race, seat, names = heat.the_race, heat.seats[number], await in_pictures(service.db, heat)
    tip, mark = moves.plan_tip(heat, number), moves.plan_mark(heat, number)
    text = [note, _mishap(heat, number, events), _state(heat, number, events)]
    pad: list[list[Control]] = []
    alt_text: Text = say("Your car in round {round}.", round=race.round)
    if seat.turn:
        pad = judged_pad(rulings(race, number), partial(Key.MOVE, heat.id, race.round, race.played))
        alt_text = words.alt_text(race, names, [number])
        text += advice(race, number)
    elif is_doomed(race, tip):
        text.append("💥 " + say("Every move from here hits the wall."))
    elif tip.running and len(seat.plan) < MAX_PLAN:
        alone = race.alone(tip)
        pad = judged_pad(rulings(alone, 0), partial(Key.PLAN, heat.id, mark), crashes=False)
        alt_text = words.alt_text(alone, [names[number]], [0])
        text.append(None if seat.plan else say("Meanwhile, the arrows plan your next moves."))
        text += advice(alone, 0, first_hint=False)
    tools: list[Control] = [Button(label("Refresh"), Key.MY_CAR(heat.id))]
    if seat.plan:
        steps = " ".join(emoji_of(race.track, step.before, step.pick) for step in seat.plan)
        text.append(say("Your secret plan: {moves}", moves=steps if tip.running else f"{steps} 🏁"))
        tools[:0] = [
            Button(label("Undo"), Key.UNPLAN(heat.id, mark, 1)),
            Button(label("Clear"), Key.UNPLAN(heat.id, mark, MAX_PLAN)),
        ]
    # The view stops following the race when its token lapses, so it says how old it is.
    age = None if heat.is_brisk else say("Updated {when}", when=when(service.now()))
    ends = running.RACE_ENDS.fill(when=when(heat.ends_at)) if heat.ends_at else None
    if not seat.turn and (other := await heats.next_awaiting(service.db, seat.user or 0, heat.id)):
        *where, track = other
        also = say("It is your move on **{track}**: {link}", track=plain(track), link=link(*where))
        text.append("🟢 " + also)
    if age or ends:
        text.append("-# " + dotted(ends, age))
    planned = [step.after for step in seat.plan]
    scene = await asyncio.to_thread(
        scenes.car_scene, race, names, events, number, planned, liveries=heat.liveries
    )
    return await view_post(service, text, scene, alt_text, [*pad, tools])


def _state(heat: Heat, number: int, events: Sequence[Event]) -> Text | None:
    """Whom the race is waiting for, and until when."""
    if number in heat.awaited:
        again = running.has_just_moved(heat, number, events)
        return dotted(
            say("**Your move again**") if again else say("**Your move**"),
            words.speed(heat.the_race.cars[number].velocity),
            running.time_left(heat, [number]),
        )
    if not heat.awaited:
        return running.paused(heat)
    waiting = say("**Waiting for** {who}", who=cars_of(heat, heat.awaited))
    return dotted(waiting, running.time_left(heat, heat.awaited))


def _mishap(heat: Heat, number: int, events: Sequence[Event]) -> Text | None:
    """The worst thing to have befallen a running car since its driver last moved it."""
    race, seat, last = heat.the_race, heat.seats[number], _last_of(number, events)
    if seat.turn and seat.timeouts == MAX_TIMEOUTS - 1:
        return "⚠️ " + LAST_CHANCE
    if last and last.crash:
        cost: Text | None = say("You are back in round {round}.", round=last.after.round)
        if last.after.round <= race.round:
            penalty = race.rules.penalty
            cost = (
                say("You missed {n} move.", "You missed {n} moves.", n=penalty) if penalty else None
            )
        return "💥 " + joined(" ", (words.crash_line(race, last), cost))
    if seat.plan_dropped == Reason.BLOCKED:
        return "⚠️ " + say("Another car got in the way of your plan.")
    if seat.plan_dropped:
        return "⚠️ " + say("Your plan no longer works.")
    if last and (missed := missed_checkpoint(heat.track, last.before, last.after)):
        return "⚠️ " + say("That did not count: you missed checkpoint {number}.", number=missed)
    return (
        say("The autopilot made your last move.") if last and last.hand is Hand.AUTOPILOT else None
    )


def _last_of(number: int, events: Sequence[Event]) -> Event | None:
    return next((event for event in reversed(events) if event.seat == number), None)


def _how_it_ended(heat: Heat, number: int, events: Sequence[Event]) -> Text | None:
    car, last = heat.the_race.cars[number], _last_of(number, events)
    if car.status is Status.FINISHED:
        sentence = say("You finished in {n} move ({par}).", "You finished in {n} moves ({par}).")
        return _timed(sentence, car.round, heat.par)
    if car.status is Status.OUT and last:
        return "💥 " + words.crash_line(heat.the_race, last) + " " + say("You are out.")
    if heat.seats[number].timeouts >= MAX_TIMEOUTS:
        return say("You ran out of time, so you are out.")
    return say("You are out of this race.")


def _timed(sentence: Phrase, rounds: int, par: int) -> Text:
    return "🏁 " + sentence.fill(n=rounds, par=words.against_par(rounds, par))


def _place(heat: Heat, number: int) -> Text | None:
    race = heat.the_race
    place, is_placed = places(race)[number], race.cars[number].classified
    if len(race.cars) == 1:
        return None
    # A car that finishes in this same round may yet go further past the line.
    if not (race.over or (is_placed and race.cars[number].round < race.round)):
        waiting = cars_of(heat, heat.awaited) if heat.awaited else None
        return say("**Waiting for** {who}", who=waiting) if waiting else running.paused(heat)
    if place == 1 and is_placed:
        return "🏆 " + say("**You won!**")
    return say("**You are #{place} of {cars}.**", place=place, cars=len(race.cars))


async def _driving_home(service: Service, heat: Heat, number: int, note: Text | None) -> Post:
    race, events = await way_home.so_far(service.db, heat, number)
    [car], place = race.cars, _place(heat, number)
    if not car.running:
        crash = "💥 " + words.crash_line(race, events[-1])
        home = say("You drove home in {n} move ({par}).", "You drove home in {n} moves ({par}).")
        return Post(lines(_timed(home, car.round, heat.par) if car.classified else crash, place))
    name = (await in_pictures(service.db, heat))[number]
    text = [
        note,
        place,
        "💥 " + words.crash_line(race, events[-1]) if events and events[-1].crash else None,
        say("The race is over, but you can drive to the finish for fun."),
        *advice(race, 0, first_hint=False),
    ]
    made = len(heat.seats[number].way_home)
    pad = judged_pad(rulings(race, 0), partial(Key.MOVE_HOME, heat.id, made))
    scene = await asyncio.to_thread(
        scenes.car_scene, race, [name], events, 0, liveries=[heat.liveries[number]]
    )
    return await view_post(service, text, scene, words.alt_text(race, [name], [0]), pad)
