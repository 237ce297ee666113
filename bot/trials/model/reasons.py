"""Why a trial refuses."""

from enum import Enum, auto


class No(Enum):
    TRIAL_GONE = auto()
    RUN_GONE = auto()
    CLOSED = auto()
    FINISH_FIRST = auto()
    CRASH_FOLLOWS = auto()
    MOVED_ON = auto()
    NOTHING_TO_UNDO = auto()
    TOO_MANY_CHALLENGES = auto()
    ALREADY_STRUCK = auto()
