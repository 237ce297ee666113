"""What just happened in a race, in as few words as will do. None of it is solver advice."""

from collections.abc import Sequence

from bot.game.checkpoints import missed_checkpoint
from bot.game.highlights import Block, LastBend, NarrowEscape, NewLeader, PhotoFinish, highlight
from bot.game.race import Event, Hand, Outcome
from bot.game.referee import on_oil
from bot.races.chat.board.drivers import car_of, cars_of
from bot.races.model.heat import Heat
from bot.races.service.editing import TRAIL_ROUNDS
from words import Phrase, Text, say

MAX_NEWS = 2

# Each has a blank for `who`, and its plural goes by how many they are.
_FINISHED = say("{who} finished.", "{who} finished.")
_OUT = say("{who} crashed out.", "{who} crashed out.")
_CRASHED = say("{who} crashed.", "{who} crashed.")
_BACK = say("{who} is back after a crash.", "{who} are back after a crash.")
_TIMED_OUT = say("{who} ran out of time.", "{who} ran out of time.")
_REMOVED = say("{who} was removed.", "{who} were removed.")
_RETIRED = say("{who} retired.", "{who} retired.")
_MISSED = say("{who} missed a checkpoint.", "{who} missed a checkpoint.")
_AUTOPILOT = say("The autopilot drove for {who}.", "The autopilot drove for {who}.")
_SLID = say("{who} slid on oil.", "{who} slid on oil.")
_FORCED = say("{who} had only one move.", "{who} had only one move.")
# The weightiest first.
_MARKS = {
    _FINISHED: "🏁 ",
    _OUT: "💥 ",
    _CRASHED: "💥 ",
    _BACK: "",
    _TIMED_OUT: "",
    _REMOVED: "",
    _RETIRED: "",
    _MISSED: "⚠️ ",
    _AUTOPILOT: "",
    _SLID: "",
    _FORCED: "",
}


def news(heat: Heat, events: Sequence[Event]) -> list[Text]:
    """What was out of the ordinary since those awaited last picked, or else the round's story."""
    seats: dict[Phrase, set[int]] = {}
    unseen, has_picked = set(heat.awaited), set[int]()
    for event in reversed(events):
        if event.round < heat.the_race.round - TRAIL_ROUNDS:
            break
        sentence = _sentence_for(heat, event)
        if sentence and not (sentence == _AUTOPILOT and event.seat in has_picked):
            seats.setdefault(sentence, set()).add(event.seat)
        if event.pick and event.hand is Hand.DRIVER:
            unseen.discard(event.seat)
            has_picked.add(event.seat)
        if not unseen:
            break
    told: list[Text] = [
        mark + sentence.fill(who=cars_of(heat, sorted(seats[sentence])), n=len(seats[sentence]))
        for sentence, mark in _MARKS.items()
        if sentence in seats
    ]
    return told[:MAX_NEWS] or headline(heat, events)


def _sentence_for(heat: Heat, event: Event) -> Phrase | None:
    if event.crash and not event.after.running:
        return _OUT
    if event.crash:
        has_sat_out = heat.rules.penalty and event.after.round <= heat.the_race.round
        return _BACK if has_sat_out else _CRASHED
    if event.outcome is Outcome.FINISHED:
        return _FINISHED
    if event.outcome is Outcome.RETIRED and event.hand is Hand.AUTOPILOT:
        return _TIMED_OUT
    if event.outcome is Outcome.RETIRED:
        return _REMOVED if heat.seats[event.seat].exit else _RETIRED
    if missed_checkpoint(heat.track, event.before, event.after):
        return _MISSED
    if event.hand is Hand.FORCED:
        return _SLID if on_oil(heat.track, event.before) else _FORCED
    return _AUTOPILOT if event.hand is Hand.AUTOPILOT else None


def headline(heat: Heat, events: Sequence[Event]) -> list[Text]:
    """One line on what mattered in the last whole round, or none."""
    match found := highlight(heat.the_race, events):
        case PhotoFinish(_, rival, dead_heat=True):
            line = say("**A dead heat** between {car} and {other}!")
        case PhotoFinish(_, rival):
            line = say("**A photo finish!** {car} just beat {other}.")
        case NewLeader(_, rival):
            line = say("**{car} took the lead** from {other}.")
        case LastBend(_, rival, gap=0):
            line = say("**The last bend!** {car} and {other} are level.")
        case LastBend(_, rival):
            line = say("**The last bend!** {car} leads {other}.")
        case Block(_, rival):
            line = say("**{car} blocked** {other}, who had to brake.")
        case NarrowEscape(rival):
            line = say("**A narrow escape** for {car}!")
        case _:
            return []
    return [line.fill(car=car_of(heat, found.seat), other=car_of(heat, rival))]
