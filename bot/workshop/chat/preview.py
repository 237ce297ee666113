"""A draft's private preview, and what its buttons do."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord
from discord.ui import Label, TextInput

from bot.catalogue.chat import facts, picture
from bot.chat import forms
from bot.chat.access import moderates_server
from bot.chat.actions import BLUE, action, button
from bot.chat.post import Control, Post
from bot.chat.reply import Reply
from bot.chat.text import plain
from bot.core.refusal import Gone, Refusal
from bot.workshop.chat import cards
from bot.workshop.model import Draft, Edit, Maker
from bot.workshop.service import drafts
from bot.workshop.service.limits import why_not_add
from tracks.formats.text import MAX_NAME
from tracks.track import TrackError

LONG_PAR = 50

_LABELS = {
    Edit.REVERSE: "Reverse",
    Edit.MOVE_START: "Move start",
    Edit.BIGGER: "Bigger",
    Edit.SMALLER: "Smaller",
    Edit.ADD_OIL: "Add oil",
    Edit.REMOVE_OIL: "Remove oil",
    Edit.ADD_HILL: "Add hill",
    Edit.REMOVE_HILL: "Remove hill",
}


def maker_of(reply: Reply) -> Maker:
    user = reply.interaction.user
    roles = user.roles if isinstance(user, discord.Member) else ()
    moderator = moderates_server(reply.interaction)
    return Maker(reply.server, reply.person, frozenset(role.id for role in roles), moderator)


async def show(reply: Reply, draft: Draft, note: str = "") -> None:
    may_save = not await why_not_add(reply.db, maker_of(reply))
    closing = (
        "Only you see this. **Save** adds it to this server's tracks."
        if may_save
        else "Only you see this. You cannot add tracks to this server."
    )
    text = "\n".join(filter(None, [note, *_lines(draft), f"-# {closing}"]))
    uses = await cards.other_uses(reply, draft.key)
    rows = [*_rows(draft, may_save), uses]
    await reply.update(Post(text, await picture(*draft.proof), rows))


def _lines(draft: Draft) -> list[str]:
    track, par, _, narrow = draft.proof
    lines = [f"**{plain(track.name)}** · par {par}", facts(track)]
    if len(track.checkpoints) > 1:
        order = " → ".join(str(n + 1) for n in range(len(track.checkpoints)))
        lines.append(f"Cars take the checkpoints as numbered in the picture: {order}.")
    if narrow:
        which = "1 stretch is" if len(narrow) == 1 else f"{len(narrow)} stretches are"
        lines.append(
            f"{which} narrower than three squares, so passing is hard there. "
            "**Bigger** widens the road."
        )
    if par > LONG_PAR:
        lines.append("That is a long race, above all by post. **Smaller** shortens it.")
    if recipe := draft.recipe:
        lines.append(
            f"-# Seed {recipe.seed} · {recipe.length} · {recipe.twist} · hazards: {recipe.hazards}"
        )
    return lines


def _rows(draft: Draft, may_save: bool) -> list[list[Control]]:
    track, seen = draft.proof.track, (draft.id, draft.revision)

    def edits(*changes: Edit) -> list[Control]:
        return [button(_LABELS[change], edit(*seen, change)) for change in changes]

    oil = Edit.REMOVE_OIL if track.has_oil else Edit.ADD_OIL
    hill = Edit.REMOVE_HILL if track.has_hill else Edit.ADD_HILL
    start = edits(Edit.REVERSE, Edit.MOVE_START) if track.line else edits(Edit.REVERSE)
    last = [cards.race_button(race(draft.id))]
    if may_save:
        last.insert(0, button("Save", save(*seen), BLUE))
    if draft.recipe:
        last.append(button("Another", another(*seen), emoji="🎲"))
    size = [*edits(Edit.BIGGER, Edit.SMALLER), button("Name", ask_name(draft.id))]
    return [start, size, edits(oil, hill), last]


@asynccontextmanager
async def _keeping(reply: Reply, draft_id: int) -> AsyncIterator[Maker]:
    """If the change fails, show the draft as it stands, with the reason on top."""
    maker = maker_of(reply)
    try:
        yield maker
    except Gone:
        raise  # the message may by now say that it is saved, and must go on saying so
    except (Refusal, TrackError) as error:
        reason = reply.chat.word(error) if isinstance(error, Refusal) else plain(str(error))
        await show(reply, await drafts.draft_of(reply.service, maker, draft_id), f"⚠️ {reason}")


async def _working(reply: Reply) -> None:
    """The picture and buttons stay, so that a restart in mid-job leaves a preview that works."""
    assert reply.interaction.message
    await reply.acknowledge()
    text = f"{reply.interaction.message.content}\n⏳ Working on it…"
    await reply.interaction.edit_original_response(content=text)


@action("draft-edit")
async def edit(reply: Reply, draft_id: int, revision: int, change: Edit) -> None:
    async with _keeping(reply, draft_id) as maker:
        started = partial(_working, reply)
        draft = await drafts.edit(reply.service, maker, draft_id, revision, change, started)
        await show(reply, draft)


@action("draft-another")
async def another(reply: Reply, draft_id: int, revision: int) -> None:
    async with _keeping(reply, draft_id) as maker:
        started = partial(_working, reply)
        await show(reply, await drafts.another(reply.service, maker, draft_id, revision, started))


@action("draft-ask-name")
async def ask_name(reply: Reply, draft_id: int) -> None:
    draft = await drafts.draft_of(reply.service, maker_of(reply), draft_id)
    field: TextInput[discord.ui.Modal] = TextInput(
        custom_id="name", default=draft.proof.track.name, max_length=MAX_NAME
    )
    label: Label[discord.ui.Modal] = Label(text="Name", component=field)
    await forms.open_form(reply, "Name the track", rename(draft_id), label)


@action("draft-name")
async def rename(reply: Reply, draft_id: int) -> None:
    async with _keeping(reply, draft_id) as maker:
        name = forms.typed(reply, "name")
        await show(reply, await drafts.rename(reply.service, maker, draft_id, name))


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
        listing = await drafts.save(reply.service, maker, draft_id, revision, reply.channel)
        race_it = cards.race_button(cards.race_it(listing.key))
        rows = [[race_it], await cards.other_uses(reply, listing.key)]
        text = f"**{plain(listing.name)}** is saved. Anyone here can pick it in `/race new`."
        await reply.update(Post(text, rows=rows))
