from bot.chat.feature import ChatFeature
from bot.driving.chat.help import help_command
from bot.driving.service import No
from words import say

FEATURE = ChatFeature(
    commands=[help_command],
    refusals={
        No.ON_OIL: say("You cannot steer on oil."),
        No.NO_ROLL: say("You can only roll down a hill. Pick an arrow."),
        No.SPEED_CAP: say("You are at the speed limit."),
        No.STOPPING: say("You may not stop in this race."),
        No.BLOCKED: say("You cannot land on another car."),
        No.HITS_WALL: say("That move crashes into the wall."),
        No.HITS_CAR: say("That move crashes into car {car}."),
        No.STILL_RACING: say("No peeking! Finish your race on this track first."),
        No.TRIAL_FIRST: say(
            "No peeking! First finish your run in the trial on this track. "
            "It closes <t:{closes}:R>."
        ),
    },
)
