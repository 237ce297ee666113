"""A series' refusals in words."""

from enum import Enum

from bot.grand_prix.model.reasons import No
from words import Phrase, say

_OVER = say("That Grand Prix is over. Start another with `/gp new`.")

REFUSALS: dict[Enum, Phrase] = {
    No.SERIES_GONE: _OVER,
    No.SERIES_OVER: _OVER,
    No.BETWEEN_RACES: say("A Grand Prix is being raced here. `/gp join` enters you."),
    No.SERIES_HERE: say("This channel has a Grand Prix already. `/gp join` enters you."),
    No.POINTS_UNREADABLE: say(
        "Give points for up to {places} places, each at most {most}, like `10 6 3 1`."
    ),
    No.POINTS_RISE: say("Start with the most points and go down, like `10 6 3 1`."),
    No.NO_SERIES_HERE: say("There is no Grand Prix here. `/gp list` shows where there is one."),
    No.NOT_STARTED: say("That Grand Prix has not started. `/race board` shows its lobby."),
    No.ALREADY_IN: say("You are already in. I will tell you when it is your move."),
    No.REMOVED: say("You were removed from this Grand Prix, so you cannot drive in it."),
    No.LAST_RACE_STARTED: say("The last race has started. Catch the next Grand Prix."),
    No.FIELD_FULL: say(
        "This Grand Prix is full, with {n} driver.", "This Grand Prix is full, with {n} drivers."
    ),
    No.NOT_ENTERED: say("You are not in this Grand Prix. `/gp join` enters you."),
    No.CALENDAR_SET: say("The tracks were set at the start. `/gp standings` shows them."),
    No.NOT_YOUR_PICK: say("It is not your turn to pick a track. I will tell you when it is."),
    No.TRACK_TOO_SMALL: say("That track has room for {room} of the {cars} cars. Pick another."),
    No.OFF_CALENDAR: say("That race is no longer on the calendar. Press **Rules** again."),
    No.NOT_A_VOTER: say("That takes drivers who have raced in this Grand Prix, or a moderator."),
    No.NOT_YOUR_HEAT: say("That takes the drivers of that heat, or a moderator."),
    No.NO_LONGER_A_VOTER: say("You are no longer in this Grand Prix, so you have no vote."),
    No.NOT_HOLDING_UP: say(
        "A vote can only remove someone who is holding a race up. "
        "For anything else, ask a moderator."
    ),
    No.TAKES_TWO: say("Removing a driver takes two people who agree, or a moderator."),
    No.DECIDED: say("That has been decided."),
    No.ALREADY_REMOVED: say("That driver has been removed already."),
    No.MODERATORS_REMOVE: say("Only a moderator can remove a driver from a season."),
    No.MODERATORS_END: say(
        "Only a moderator can end this season. `/gp leave` stops your reminders."
    ),
}
