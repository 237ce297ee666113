"""A trial's refusals in words."""

from enum import Enum

from bot.trials.model.reasons import No

REFUSALS: dict[Enum, str] = {
    No.TRIAL_GONE: "That trial is no longer stored. `/daily` has today's track.",
    No.RUN_GONE: "That run is no longer stored. Use your newest one, or try `/daily`.",
    No.CLOSED: "That trial has closed. You can still practise on its track.",
    No.FINISH_FIRST: "No peeking! Finish your own run first.",
    No.NOT_FINAL: "That trial may yet reopen, if I was away at its close. Try again in a minute.",
    No.MOVED_ON: "That press was for an earlier move. Here is your run now.",
    No.NOTHING_TO_UNDO: "There is no move to take back.",
    No.TOO_MANY_CHALLENGES: (
        "This channel already has {limit} challenges open, and the first closes <t:{free}:R>. "
        "Drive one of them, or set yours in another channel."
    ),
    No.ALREADY_STRUCK: "That run has already been struck out.",
}
