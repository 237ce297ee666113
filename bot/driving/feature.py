from bot.chat.feature import ChatFeature
from bot.driving.chat.help import help_command
from bot.driving.chat.view import WHY_NOT
from bot.driving.service import No
from bot.game.referee import Reason
from words import say

FEATURE = ChatFeature(
    commands=[help_command],
    refusals={
        No.ON_OIL: WHY_NOT[Reason.OIL],
        No.NO_ROLL: say("You can only roll down a hill. Pick an arrow."),
        No.SPEED_CAP: WHY_NOT[Reason.SPEED_CAP],
        No.STOPPING: WHY_NOT[Reason.STOPPING],
        No.BLOCKED: WHY_NOT[Reason.BLOCKED],
        No.HITS_WALL: say("That move crashes into the wall."),
        No.HITS_CAR: say("That move crashes into car {car}."),
        No.STILL_RACING: say("No peeking! Finish your race on this track first."),
        No.TRIAL_FIRST: say(
            "No peeking! You can still drive a trial on this track. Finish that first, or wait "
            "until it closes <t:{closes}:R>."
        ),
    },
)
