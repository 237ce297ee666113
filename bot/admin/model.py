"""What moderation and removal are about."""

from enum import Enum, auto

from bot.core.deadlines import Job

PURGE = Job("purge")  # a server that has removed the bot
TIDY = Job("tidy")  # the files beside the database, after an erasure


class No(Enum):
    NOT_BARRED = auto()
    ALREADY_STRUCK = auto()
    NOT_THE_RECORD = auto()
