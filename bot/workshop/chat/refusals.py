"""The workshop's refusals in words."""

from enum import Enum

from bot.workshop.model import No
from words import Phrase, say

REFUSALS: dict[Enum, Phrase] = {
    No.DRAFT_GONE: say(
        "That track has been saved or dropped: I keep your newest {kept} for a day. "
        "`/track list` shows the saved ones."
    ),
    No.DRAFT_CHANGED: say(
        "That track has since been changed, saved or dropped. Use its latest preview, or "
        "`/track list`."
    ),
    No.DRAFT_OUTDATED: say("The track had just changed, so that tap did nothing. This is it now."),
    No.BARRED: say("A moderator has barred you from adding tracks here. Ask them about it."),
    No.NEEDS_ROLE: say(
        "Only <@&{role}> and moderators can add tracks here. You can still race one from "
        "`/track generate`."
    ),
    No.PDF: say("I cannot read a PDF. Send a photo or a screenshot instead."),
    No.TEXT_TOO_BIG: say("That file is too big. A track can be at most {megabytes} MB of text."),
    No.PICTURE_TOO_BIG: say("That picture is over {megabytes} MB. Send a screenshot of it."),
    No.TOO_MANY_PIXELS: say(
        "That picture is over {megapixels} megapixels. Send a screenshot of it."
    ),
    No.COLLECTION_FULL: say(
        "This server has {n} track, which is the limit. Make room with `/track remove`.",
        "This server has {n} tracks, which is the limit. Make room with `/track remove`.",
    ),
    No.ALREADY_SAVED: say(
        "This track is already saved here, and has that name. See `/track list`."
    ),
    No.NAME_EMPTY: say("A name needs a letter, a number or an emoji. Press **Name** to try again."),
    No.NOT_OWN_TRACK: say("Only this server's own tracks can be removed. Pick one from the list."),
    No.NOT_YOURS: say("Only whoever added that track, or a moderator, can remove it."),
}
