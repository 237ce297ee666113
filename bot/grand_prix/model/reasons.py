"""Why a series refuses."""

from enum import Enum, auto


class No(Enum):
    SERIES_GONE = auto()
    BETWEEN_RACES = auto()
    SERIES_HERE = auto()
    POINTS_UNREADABLE = auto()
    POINTS_RISE = auto()
    NO_SERIES_HERE = auto()
    SERIES_OVER = auto()
    NOT_STARTED = auto()
    ALREADY_IN = auto()
    REMOVED = auto()
    LAST_RACE_STARTED = auto()
    FIELD_FULL = auto()
    NOT_ENTERED = auto()
    CALENDAR_SET = auto()
    NOT_YOUR_PICK = auto()
    TRACK_TOO_SMALL = auto()
    OFF_CALENDAR = auto()
    NOT_A_VOTER = auto()
    NO_LONGER_A_VOTER = auto()
    NOT_YOUR_HEAT = auto()
    NOT_HOLDING_UP = auto()
    TAKES_TWO = auto()
    DECIDED = auto()
    ALREADY_REMOVED = auto()
    MODERATORS_REMOVE = auto()
    MODERATORS_END = auto()
