"""The workshop's refusals in words."""

from enum import Enum

from bot.workshop.model import No
from words import Phrase, say

REFUSALS: dict[Enum, Phrase] = {
    No.DRAFT_GONE: (
        say(
            "That draft has been saved or dropped: your newest {kept} are kept for a day. "
            "`/track list` shows the saved tracks, "
            "and `/track add` or `/track generate` starts another."
        )
    ),
    No.DRAFT_OUTDATED: say("The track had just changed, so that tap did nothing. This is it now."),
    No.BARRED: say(
        "A moderator has barred you from adding tracks in this server. Ask them about it."
    ),
    No.NEEDS_ROLE: (
        say(
            "Only <@&{role}> and moderators can add tracks here. Ask for the role, "
            "or use `/track generate` and race the track without saving it."
        )
    ),
    No.PDF: (
        say(
            "I cannot read a PDF. Send a picture instead: a photo of the "
            "drawing, or a screenshot of "
            "the page."
        )
    ),
    No.TEXT_TOO_BIG: (
        say(
            "That file is too big: a track can be at most {megabytes} MB of text. Check that it is "
            "the right one."
        )
    ),
    No.PICTURE_TOO_BIG: (
        say(
            "That file is too big: a picture can be at most {megabytes} MB. Send a smaller copy, "
            "such as a screenshot of it."
        )
    ),
    No.TOO_MANY_PIXELS: (
        say(
            "That picture is too big: the limit is {megapixels} megapixels. Send a smaller copy, "
            "such as a screenshot of it."
        )
    ),
    No.COLLECTION_FULL: (
        say("This server has {limit} tracks, which is the limit. Make room with `/track remove`.")
    ),
    No.DRAFT_CHANGED: (
        say(
            "That draft has since been changed, saved or dropped. Use its latest preview, or pick a"
            " track from `/track list`."
        )
    ),
    No.ALREADY_SAVED: say(
        "This track is already saved here, and has that name. See `/track list`."
    ),
    No.NAME_EMPTY: say("A name needs a letter, a number or an emoji. Press **Name** to try again."),
    No.NOT_OWN_TRACK: say("Only this server's own tracks can be removed. Pick one from the list."),
    No.NOT_YOURS: say("Only whoever added that track, or a moderator, can remove it. Ask them."),
}
