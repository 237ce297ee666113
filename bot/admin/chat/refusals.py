"""Moderation's refusals in words."""

from enum import Enum

from bot.admin.model import No

REFUSALS: dict[Enum, str] = {
    No.NOT_BARRED: "They are not barred here. `/settings unbar` by itself lists who is.",
    No.ALREADY_STRUCK: "That result is already struck out, so there is nothing more to do.",
    No.NOT_THE_RECORD: ("That time no longer holds the record. `/track show` has the present one."),
}
