from bot.chat.feature import ChatFeature
from bot.driving.chat.help import help_command
from bot.driving.service import No
from words import say

FEATURE = ChatFeature(
    commands=[help_command],
    refusals={
        No.ON_OIL: say("You are on oil, so you can only keep your speed. Pick another move."),
        No.NO_ROLL: say("You can only roll while heading down a hill. Pick an arrow."),
        No.SPEED_CAP: say("That would break the speed limit. Pick another move."),
        No.STOPPING: say("These rules do not let a moving car stop dead. Pick another move."),
        No.BLOCKED: say("Another car is on that point. Pick another move."),
        No.HITS_WALL: say("That move crashes into the wall."),
        No.HITS_CAR: say("That move crashes into car {car}."),
        No.STILL_RACING: say("No peeking! Finish your race on this track first."),
        No.TRIAL_FIRST: say(
            "No peeking! First finish your run in the trial on this track. "
            "It closes <t:{closes}:R>."
        ),
    },
)
