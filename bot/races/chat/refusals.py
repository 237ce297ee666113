"""A race's refusals in words."""

from enum import Enum

from bot.races.model.reasons import No
from words import Phrase, say

REFUSALS: dict[Enum, Phrase] = {
    No.RACE_GONE: say("That race is no longer stored. Start another with `/race new`."),
    No.NOT_HOST: (
        say("Only the host can do that. Ask them: the role passes on if they stay away for a day.")
    ),
    No.HOST_IS_HERE: (
        say(
            "Only the host can start while they are here. If they press nothing, you can start "
            "<t:{ready}:R>."
        )
    ),
    No.CHANNEL_HAS_RACE: (
        say(
            "This channel already has a race. `/race board` brings it to "
            "the bottom, and its drivers "
            "can stop it with `/race end`."
        )
    ),
    No.VERDICT_CHANGED: say(
        "A car has moved since your picture, which changes that move. Pick again."
    ),
    No.STUCK_FOR_NOW: say(
        "You have no safe move right now. Wait: one may open up as the others move."
    ),
    No.NOT_YOUR_TURN: say("It is not your turn yet. **My car** lets you plan ahead."),
    No.SITTING_OUT: (
        say("You are sitting out a crash until round {round}. **My car** lets you plan ahead.")
    ),
    No.ALREADY_MOVED: say("You have already moved in this round. **My car** lets you plan ahead."),
    No.PAUSED: say("The race is paused. `/race resume` gets it going again."),
    No.BEFORE_THE_BOARD: say("That came before your board was up. Look, then pick again."),
    No.EARLIER_ROUND: say("That press was for an earlier round. Use the newest board."),
    No.PLAN_WAITS: (
        say("Your plan is waiting for a car to leave its next point. **My car** can clear it.")
    ),
    No.PLAN_FULL: say("Your plan is complete. **Undo** takes a move back."),
    No.PLAN_CRASHES: say("That move crashes, so it cannot go in a plan. Pick another."),
    No.PLAN_STRANDS: say("After that move every way on crashes. Pick another, or **Undo**."),
    No.NOT_STARTED: say("The race has not started. It begins with **Start**."),
    No.RACE_OVER: say("That race is over. Start another with `/race new`."),
    No.NOT_IN_RACE: say("You are not in this race. Start your own with `/race new`."),
    No.RACE_IS_RUN: say("Your race is run. Watch the rest, or start another with `/race new`."),
    No.PLAN_OUTDATED: say(
        "That picture was out of date, so nothing changed. Here is your car now."
    ),
    No.BOARD_JUST_POSTED: say("The board has just been posted. Use that one, or ask again later."),
    No.NO_RACE_HERE: say("There is no race in this channel. Start one with `/race new`."),
    No.TOO_MANY_LOBBIES: (
        say(
            "You already host {limit} lobbies here. Start or leave one "
            "first: `/race mine` lists them."
        )
    ),
    No.AWAY: (
        say(
            "You are marked as away, so the autopilot would drive your car. Come back first with "
            "`/race away days:0`."
        )
    ),
    No.ALREADY_STARTED: say(
        "That race has started. Catch the next one, or race in another channel."
    ),
    No.LOBBY_CLOSED: say("That lobby has closed. Open another with `/race new`."),
    No.ALREADY_IN: say("You are already in. The race begins when someone presses **Start**."),
    No.COMPUTER_LEFT: say("That computer has left the lobby. **Add computer** brings another."),
    No.JOIN_FIRST: say("Press **Join** first, then choose where to start."),
    No.DEAD_START: say("No car can finish from there. Choose another start point."),
    No.START_TAKEN: say("Someone has taken that start point. Choose another."),
    No.TRACK_TOO_SMALL: say("That track has room for {room} cars. Pick another."),
    No.TOO_FEW_STARTS: (
        say(
            "Only {usable} start points lead to the finish under these rules. Race with fewer cars,"
            " or pick another track."
        )
    ),
    No.LOBBY_FULL: say(
        "The start is full at {room} cars. Open another race in a thread or channel."
    ),
    No.NOTHING_TO_LEAVE: say("You have no car in this race, so there is nothing to leave."),
    No.LEFT_TOO_LATE: say("The race has started. `/race leave` retires your car."),
    No.NOT_A_VOTER: say("That takes this race's running drivers, or a moderator. Ask one of them."),
    No.NOT_HOLDING_UP: (
        say(
            "A vote can only remove someone who is holding the race up: they missed their last "
            "move and have pressed nothing for ten minutes or, with no clock, have stayed away for "
            "two days. For anything else, ask a moderator."
        )
    ),
    No.TAKES_TWO: say(
        "Removing a driver takes two people, or a moderator. `/race end` stops the race with no "
        "result."
    ),
    No.OTHERS_ARE_WAITING: say("Others are waiting for this heat. Only a moderator can pause it."),
    No.CANNOT_PAUSE: say("Only a race that is under way can be paused."),
    No.NOT_PAUSED: say("This race is not paused. `/race board` shows whose move it is."),
    No.NO_SUCH_DRIVER: say("That driver has no car running here. Pick one from the list."),
}
