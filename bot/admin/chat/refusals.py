"""Moderation's refusals in words."""

from enum import Enum

from bot.admin.model import No
from words import Phrase, say

REFUSALS: dict[Enum, Phrase] = {
    No.NOT_BARRED: say("They are not barred here. `/settings unbar` by itself lists who is."),
    No.ALREADY_STRUCK: say("That result is already struck out."),
    No.NOT_THE_RECORD: say("That time no longer holds the record. `/track show` has the new one."),
}
