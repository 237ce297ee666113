"""A trial's refusals in words."""

from enum import Enum

from bot.trials.model.reasons import No
from words import Phrase, say

_GONE = say("That is no longer stored. `/daily` has today's track.")

REFUSALS: dict[Enum, Phrase] = {
    No.TRIAL_GONE: _GONE,
    No.RUN_GONE: _GONE,
    No.CLOSED: say("That trial has closed. You can still practise on its track."),
    No.FINISH_FIRST: say("No peeking! Finish your own run first."),
    No.CRASH_FOLLOWS: say("That is too fast. You will crash on the move after it."),
    No.MOVED_ON: say("That press was for an earlier move. Here is your run now."),
    No.NOTHING_TO_UNDO: say("There is no move to take back."),
    No.TOO_MANY_CHALLENGES: say(
        "This channel already has {limit} challenges open. The first closes <t:{free}:R>."
    ),
    No.ALREADY_STRUCK: say("That run has already been struck out."),
}
