"""A race's refusals in words."""

from enum import Enum

from bot.races.model.reasons import No
from words import Phrase, say

_OVER = say("That race is over. Start another with `/race new`.")
_NOT_IN_RACE = say("You are not in this race.")
_OUT_OF_DATE = say("That picture was out of date. Look, then pick again.")

REFUSALS: dict[Enum, Phrase] = {
    No.RACE_GONE: _OVER,
    No.NOT_HOST: say("Only the host can do that."),
    No.HOST_IS_HERE: say(
        "Only the host can start now. If they do not, you can start <t:{ready}:R>."
    ),
    No.CHANNEL_HAS_RACE: say("This channel already has a race. `/race board` shows it."),
    No.VERDICT_CHANGED: say("Another car has just moved, which changes that move. Pick again."),
    No.STUCK_FOR_NOW: say("You have no safe move yet. Wait for the other cars to move."),
    No.NOT_YOUR_TURN: say("It is not your turn yet. **My car** lets you plan ahead."),
    No.SITTING_OUT: say("You crashed, and are back in round {round}."),
    No.ALREADY_MOVED: say("You have already moved in this round. **My car** lets you plan ahead."),
    No.PAUSED: say("The race is paused. `/race resume` gets it going again."),
    No.BEFORE_THE_BOARD: say("That came before your board was up. Look, then pick again."),
    No.EARLIER_ROUND: say("That press was for an earlier round. Look, then pick again."),
    No.PLAN_WAITS: say("Your plan is waiting for a car to move. **My car** can clear it."),
    No.PLAN_FULL: say("Your plan is full. **Undo** takes a move back."),
    No.PLAN_CRASHES: say("That move crashes, so it cannot go in a plan."),
    No.PLAN_STRANDS: say("That move leads to a crash. Pick another."),
    No.NOT_STARTED: say("The race has not started yet."),
    No.RACE_OVER: _OVER,
    No.NOT_IN_RACE: say("You are not in this race. Start your own with `/race new`."),
    No.RACE_IS_RUN: say("Your car is no longer racing. **My car** shows how you did."),
    No.NO_CAR_TO_TAKE_HOME: say("That is for drivers who were still racing at the end."),
    No.PLAN_OUTDATED: _OUT_OF_DATE,
    No.BOARD_JUST_POSTED: say("I have just posted the board. Ask again later."),
    No.NO_RACE_HERE: say("There is no race in this channel. Start one with `/race new`."),
    No.TOO_MANY_LOBBIES: say("You host too many lobbies. Start or leave one: see `/race mine`."),
    No.AWAY: say("You are marked as away. Come back first with `/race away days:0`."),
    No.ALREADY_STARTED: say("That race has started. Catch the next one!"),
    No.LOBBY_CLOSED: say("That lobby has closed. Open another with `/race new`."),
    No.ALREADY_IN: say("You are already in. The race begins when the host presses **Start**."),
    No.COMPUTER_LEFT: say("That computer has left the lobby."),
    No.JOIN_FIRST: say("Press **Join** first."),
    No.DEAD_START: say("No car can finish from there. Choose another start point."),
    No.START_TAKEN: say("Someone has taken that start point. Choose another."),
    No.TRACK_TOO_SMALL: say(
        "That track only has room for {n} car.", "That track only has room for {n} cars."
    ),
    No.TOO_FEW_STARTS: say(
        "Only {n} car can race on this track with these rules. Pick another track.",
        "Only {n} cars can race on this track with these rules. Pick another track.",
    ),
    No.CHAMPION_WOULD_TELL: say(
        "A trial is open on this track, and a champion would show the best way round. Pick an "
        "easier computer or another track."
    ),
    No.LOBBY_FULL: say("This lobby is full."),
    No.NOTHING_TO_LEAVE: _NOT_IN_RACE,
    No.LEFT_TOO_LATE: say("The race has started. `/race leave` retires your car."),
    No.NOT_A_VOTER: say("Only drivers who are still racing, or a moderator, can ask for that."),
    No.NOT_HOLDING_UP: say(
        "A vote can only remove someone who has missed a move and is still not here. For anything "
        "else, ask a moderator."
    ),
    No.TAKES_TWO: say(
        "Removing a driver takes two people, or a moderator. You can stop the race with "
        "`/race end`."
    ),
    No.VOTE_IS_ON_YOU: say("This vote is about you. Make your move to stay in the race."),
    No.OTHERS_ARE_WAITING: say("Others are waiting for this heat. Only a moderator can pause it."),
    No.CANNOT_PAUSE: say("Only a race that is under way can be paused."),
    No.NOT_PAUSED: say("This race is not paused."),
    No.NO_SUCH_DRIVER: say("That driver is not racing here. Pick one from the list."),
}
