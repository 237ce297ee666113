"""The keys of the buttons on a heat's own messages.

A press redraws those messages, so they name their buttons from here and not by their handlers.
Posted messages carry these keys, which therefore never change.
"""

from enum import StrEnum


class Key(StrEnum):
    JOIN = "join"
    LEAVE = "unjoin"
    START = "start"
    ADD_COMPUTER = "computer"
    CHANGE_COMPUTER = "level"
    PRESET = "preset"
    RULES = "rules"
    START_POINTS = "starts"
    NOTICE = "nudge"

    MOVE = "move"
    MY_CAR = "car"
    DRIVE = "called"  # on a ping
    PLAN = "plan"
    UNPLAN = "unplan"
    PROPOSE = "propose"

    ANALYSE = "analyse"
    REMATCH = "rematch"
    DRIVE_HOME = "home"
    MOVE_HOME = "homeward"

    def __call__(self, heat_id: int, *arguments: object) -> str:
        """The custom id."""
        return ":".join(map(str, (self, heat_id, *arguments)))
