"""A trial's refusals in words."""

from enum import Enum

from bot.trials.model.reasons import No
from words import Phrase, say

REFUSALS: dict[Enum, Phrase] = {
    No.TRIAL_GONE: say("That trial is no longer stored. `/daily` has today's track."),
    No.RUN_GONE: say("That run is no longer stored. Use your newest one, or try `/daily`."),
    No.CLOSED: say("That trial has closed. You can still practise on its track."),
    No.FINISH_FIRST: say("No peeking! Finish your own run first."),
    No.MOVED_ON: say("That press was for an earlier move. Here is your run now."),
    No.NOTHING_TO_UNDO: say("There is no move to take back."),
    No.TOO_MANY_CHALLENGES: (
        say(
            "This channel already has {limit} challenges open, and the first closes <t:{free}:R>. "
            "Drive one of them, or set yours in another channel."
        )
    ),
    No.ALREADY_STRUCK: say("That run has already been struck out."),
}
