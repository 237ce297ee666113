"""A draft's private preview, and what its buttons do."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import discord
from discord.ui import TextInput

from bot.catalogue.chat import picture
from bot.chat import forms
from bot.chat.access import moderates_server
from bot.chat.actions import action
from bot.chat.controls import BLUE, Button, Control
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import plain
from bot.core.refusal import Gone, Refusal
from bot.workshop.chat import cards, texts, wording
from bot.workshop.model import Draft, Edit, Maker, Paste
from bot.workshop.service import drafts, edits, saving
from bot.workshop.service.limits import why_not_add
from tracks.text import MAX_NAME
from tracks.track import TrackError
from words import Text, label, lines, say, then, worded

WORKING = "⏳ " + say("Working on the track…")

_LABELS = {
    # Translators: makes the track run the other way.
    Edit.REVERSE: label("Reverse"),
    Edit.MOVE_START: label("Move start"),
    Edit.BIGGER: label("Bigger"),
    Edit.SMALLER: label("Smaller"),
    Edit.ADD_OIL: label("Add oil"),
    Edit.REMOVE_OIL: label("Remove oil"),
    Edit.ADD_HILL: label("Add hill"),
    Edit.REMOVE_HILL: label("Remove hill"),
}


def maker_of(reply: Reply) -> Maker:
    user = reply.interaction.user
    roles = user.roles if isinstance(user, discord.Member) else ()
    moderator = moderates_server(reply.interaction)
    return Maker(reply.server, reply.person, frozenset(role.id for role in roles), moderator)


async def show(reply: Reply, draft: Draft, note: Text = "") -> None:
    may_save = not await why_not_add(reply.db, maker_of(reply))
    closing = None if may_save else "-# " + say("You cannot save tracks in this server.")
    text = lines(note, wording.about(draft, advise=not note), closing)
    proof = draft.proof
    uses = await cards.other_uses(reply, draft.key)
    unused_paste = await drafts.has_unused_paste(reply.service, draft)
    rows = [*_rows(draft, may_save, unused_paste), uses]
    upload = await picture(reply.service, proof.track, proof.par, proof.narrow)
    await reply.update(Post(text, upload, rows))


async def show_made(reply: Reply, making: Awaitable[Draft], ways: Sequence[Control] = ()) -> None:
    """The preview, or why there is none and the `ways` on, replaces the sign of progress."""
    try:
        draft = await making
    except (Refusal, Objection) as refusal:
        answer = reply.update if reply.interaction.response.is_done() else reply.panel
        await answer(Post(reply.explain(refusal), rows=[ways]))
    except TrackError as error:
        await reply.update(replace(wording.fault(error), rows=[ways]))
    else:
        await show(reply, draft)


def _rows(draft: Draft, may_save: bool, unused_paste: bool) -> list[list[Control]]:
    """At most three to a row, which is what a phone shows without wrapping."""
    track, seen = draft.proof.track, (draft.id, draft.revision)

    def editing(*changes: Edit) -> list[Control]:
        return [Button(_LABELS[change], edit(*seen, change)) for change in changes]

    oil = Edit.REMOVE_OIL if track.has_oil else Edit.ADD_OIL
    hill = Edit.REMOVE_HILL if track.has_hill else Edit.ADD_HILL
    start = editing(Edit.REVERSE, Edit.MOVE_START) if track.line else editing(Edit.REVERSE)
    start.append(Button(label("Undo"), undo(*seen), disabled=not draft.can_undo))
    size = [*editing(Edit.BIGGER, Edit.SMALLER), Button(label("Name"), ask_name(draft.id))]
    hazards = editing(oil, hill)
    if unused_paste:
        hazards.append(Button(label("Your last text"), ask_paste(draft.id)))
    last = [cards.race_button(race(draft.id))]
    if may_save:
        last.insert(0, Button(label("Save"), save(*seen), BLUE))
    if draft.version.recipe:
        last.append(Button(label("Another"), another(*seen), emoji="🎲"))
    elif draft.version.other:
        last.append(Button(label("Other reading"), other_reading(*seen)))
    elif texts.of_draft(draft):
        last.append(Button(label("Edit text"), ask_text(draft.id)))
    return [start, size, hazards, last]


@asynccontextmanager
async def _keeping(reply: Reply, draft_id: int) -> AsyncIterator[Maker]:
    """If the change fails, show the draft as it stands, with the reason on top."""
    maker = maker_of(reply)
    try:
        yield maker
    except Gone:
        raise  # the message may by now say that it is saved, and must go on saying so
    except (Refusal, TrackError) as error:
        draft = await drafts.draft_of(reply.service, maker, draft_id)
        await show(reply, draft, "⚠️ " + reply.explain(error))


async def _working(reply: Reply, draft_id: int) -> None:
    """The picture and buttons stay, so that a restart in mid-job leaves a preview that works."""
    await reply.acknowledge()
    draft = await drafts.draft_of(reply.service, maker_of(reply), draft_id)
    text = lines(wording.about(draft, advise=True), WORKING)
    await reply.interaction.edit_original_response(content=worded(text, reply.language))


@action("draft-edit")
async def edit(reply: Reply, draft_id: int, revision: int, change: Edit) -> None:
    async with _keeping(reply, draft_id) as maker:
        started = partial(_working, reply, draft_id)
        draft = await edits.edit(reply.service, maker, draft_id, revision, change, started)
        await show(reply, draft)


@action("draft-another")
async def another(reply: Reply, draft_id: int, revision: int) -> None:
    async with _keeping(reply, draft_id) as maker:
        started = partial(_working, reply, draft_id)
        await show(reply, await edits.another(reply.service, maker, draft_id, revision, started))


@action("draft-other")
async def other_reading(reply: Reply, draft_id: int, revision: int) -> None:
    async with _keeping(reply, draft_id) as maker:
        started = partial(_working, reply, draft_id)
        draft = await edits.other_reading(reply.service, maker, draft_id, revision, started)
        await show(reply, draft)


@action("draft-undo")
async def undo(reply: Reply, draft_id: int, revision: int) -> None:
    async with _keeping(reply, draft_id) as maker:
        await show(reply, await edits.undo(reply.service, maker, draft_id, revision))


@action("draft-ask-text")
async def ask_text(reply: Reply, draft_id: int) -> None:
    draft = await drafts.draft_of(reply.service, maker_of(reply), draft_id)
    await _open_text(reply, draft_id, texts.of_draft(draft))


@action("draft-ask-paste")
async def ask_paste(reply: Reply, draft_id: int) -> None:
    paste = await drafts.paste_of(reply.service, maker_of(reply), draft_id)
    await _open_text(reply, draft_id, paste.text)


async def _open_text(reply: Reply, draft_id: int, text: str) -> None:
    await forms.open_form(
        reply, label("Edit text"), retype(draft_id), texts.field(label("Track"), text)
    )


@action("draft-text")
async def retype(reply: Reply, draft_id: int) -> None:
    await read_form(reply, draft_id)


async def read_form(reply: Reply, draft_id: int | None) -> None:
    """Every answer has the way back to the text, even the one that a restart would leave."""
    maker = maker_of(reply)
    if not (text := texts.sent(reply)):
        raise Objection(say("There was no text in the form, so nothing changed."))
    paste = await drafts.keep_paste(reply.service, maker, draft_id, text)
    started = partial(reply.panel, Post(WORKING, rows=[ways_on(paste)]))
    await show_made(reply, drafts.read_paste(reply.service, maker, paste, started), ways_on(paste))


def ways_on(paste: Paste) -> list[Control]:
    """The buttons under text that has not become a track."""
    ways: list[Control] = [Button(label("Edit text"), ask_paste(paste.draft), BLUE)]
    if paste.has_track:
        ways.append(Button(label("Back to the track"), back(paste.draft)))
    return ways


@action("draft-show")
async def back(reply: Reply, draft_id: int) -> None:
    await show(reply, await drafts.draft_of(reply.service, maker_of(reply), draft_id))


@action("draft-ask-name")
async def ask_name(reply: Reply, draft_id: int) -> None:
    draft = await drafts.draft_of(reply.service, maker_of(reply), draft_id)
    field: TextInput[discord.ui.Modal] = TextInput(
        custom_id="name", default=draft.proof.track.name, max_length=MAX_NAME
    )
    await forms.open_form(
        reply, label("Name the track"), rename(draft_id), forms.Field(label("Name"), field)
    )


@action("draft-name")
async def rename(reply: Reply, draft_id: int) -> None:
    async with _keeping(reply, draft_id) as maker:
        name = forms.typed(reply, "name")
        await show(reply, await edits.rename(reply.service, maker, draft_id, name))


@action("draft-race")
async def race(reply: Reply, draft_id: int) -> None:
    """Open a lobby, and then put the preview back, so that the track can still be saved."""
    draft = await drafts.draft_of(reply.service, maker_of(reply), draft_id)
    await reply.acknowledge()
    await cards.race_it.handler(reply, draft.key)
    await show(reply, draft)


@action("draft-save")
async def save(reply: Reply, draft_id: int, revision: int) -> None:
    async with _keeping(reply, draft_id) as maker:
        listing = await saving.save(reply.service, maker, draft_id, revision, reply.channel)
        race_it = cards.race_button(cards.race_it(listing.key))
        rows = [[race_it], await cards.other_uses(reply, listing.key)]
        text = say(
            "**{track}** is saved. Anyone here can pick it in `/race new`.",
            track=then(listing.name, plain),
        )
        await reply.update(Post(text, rows=rows))
