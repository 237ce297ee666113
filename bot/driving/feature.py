from bot.chat.feature import ChatFeature
from bot.driving.chat.help import help_command
from bot.driving.service import No

FEATURE = ChatFeature(
    commands=[help_command],
    refusals={
        No.ON_OIL: "You are on oil, so you can only keep your speed. Pick another move.",
        No.NO_ROLL: "You can only roll while heading down a hill. Pick an arrow.",
        No.SPEED_CAP: "That would break the speed limit. Pick another move.",
        No.STOPPING: "These rules do not let a moving car stop dead. Pick another move.",
        No.BLOCKED: "Another car is on that point. Pick another move.",
        No.HITS_WALL: "That move crashes into the wall.",
        No.HITS_CAR: "That move crashes into car {car}.",
        No.STILL_RACING: (
            "You have a car running on this track, so the coach keeps quiet. "
            "Ask again once it has finished."
        ),
    },
)
