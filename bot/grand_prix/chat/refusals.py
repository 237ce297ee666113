"""A series' refusals in words."""

from enum import Enum

from bot.grand_prix.model.reasons import No
from words import Phrase, say

REFUSALS: dict[Enum, Phrase] = {
    No.SERIES_GONE: say("That Grand Prix is no longer stored. Start another with `/gp new`."),
    No.BETWEEN_RACES: say(
        "A Grand Prix is between races here. `/gp join` enters you for the next."
    ),
    No.SERIES_HERE: (
        say(
            "This channel has a Grand Prix already, and `/gp join` enters you. "
            "Another needs a channel or thread of its own."
        )
    ),
    No.POINTS_UNREADABLE: (
        say(
            "Give the points for up to {places} places, as whole numbers up to {most}, "
            "such as `10 6 3 1`."
        )
    ),
    No.POINTS_RISE: (
        say(
            "First place must score, and no place can score more than the one before. "
            "Try something like `10 6 3 1`."
        )
    ),
    No.NO_SERIES_HERE: (
        say(
            "There is no Grand Prix in this channel. `/gp list` shows where there is one, and `/gp "
            "new` starts one."
        )
    ),
    No.SERIES_OVER: say("That Grand Prix is over. Start another with `/gp new`."),
    No.NOT_STARTED: say("This Grand Prix has not started. Use its lobby: `/race board` shows it."),
    No.ALREADY_IN: say("You are already in. You will be pinged when it is your move."),
    No.REMOVED: say("You were removed from this Grand Prix. `/gp new` starts another."),
    No.LAST_RACE_STARTED: say("The last race has started. Catch the next Grand Prix."),
    No.FIELD_FULL: say("The field is full at {limit}. `/gp new` starts another series."),
    No.NOT_ENTERED: say("You are not in this Grand Prix. `/gp join` enters you."),
    No.CALENDAR_SET: say("This calendar was set at the start. `/gp standings` shows it."),
    No.NOT_YOUR_PICK: say("It is not your turn to pick a track. You will be pinged when it is."),
    No.TRACK_TOO_SMALL: say("That track has room for {room} of the {cars} cars. Pick another."),
    No.OFF_CALENDAR: say("That race is no longer on the calendar. Press **Rules** again."),
    No.NOT_A_VOTER: (
        say(
            "That takes drivers who have raced in this Grand Prix, or a moderator. Ask one of them."
        )
    ),
    No.NO_LONGER_A_VOTER: (
        say("You have withdrawn or been removed from this Grand Prix, so you have no vote in it.")
    ),
    No.NOT_HOLDING_UP: (
        say(
            "A vote can only remove someone who is holding a race up, by running out of time or, "
            "with no clock, by staying away for two days. For anything else, ask a moderator."
        )
    ),
    No.DECIDED: say("That has been decided. `/gp standings` shows where things stand."),
    No.ALREADY_REMOVED: say("That driver has been removed already."),
    No.MODERATORS_REMOVE: say(
        "Nobody can hold a season up, so only a moderator can remove a driver."
    ),
    No.MODERATORS_END: (
        say(
            "Only a moderator can end this season, or its organiser until "
            "someone else has finished "
            "a stage. `/gp leave` stops your reminders, and it closes by itself if nobody drives."
        )
    ),
}
