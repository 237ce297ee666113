"""The workshop loses no work: typed text is kept, and every change can be undone."""

import io
import re
import shutil
from pathlib import Path

import discord
from PIL import Image, ImageDraw

from bot.catalogue.service import cooldown
from bot.workshop.service import drafts
from tests.support.paddock import confirm, query, tables_holding
from tests.support.workshop_kit import RING, add, content, labels, paste, raced, submit
from tests.support.world import DAY, answer, control
from tracks.formats.foreign import EXAMPLE
from tracks.text import read_track

SLIPPED = RING.replace("#....#", "#..?.#", 1)


async def reopened(world, message, by="Edit text"):
    """The form that a button opens, and the text in it."""
    form = await world.press(world.ann, by, message)
    [label] = form.modal["components"]
    return form, label["component"]["value"]


async def retype(world, message, text):
    form, _ = await reopened(world, message)
    await submit(world.ann, form, text=text)


async def test_the_empty_form_shows_an_example_that_works(world):
    form = await world.slash(world.ann, "track add")
    shown = form.modal["components"][-1]["content"].split("```")[1]
    assert "Save" in labels(await submit(world.ann, form, text=shown))


async def test_a_slip_is_quoted_and_mended_in_the_form_across_a_restart(world):
    message = await paste(world, world.ann, SLIPPED)
    assert "Line 7, column 4" in message.content and "```\n#..?.####" in message.content
    assert "\n   ^\n```" in message.content
    await world.restart()
    assert (await reopened(world, message))[1] == SLIPPED

    walled = "S..#..F\nS..#..F"
    await retype(world, message, walled)
    assert "```\nS..#..F\n   ^" in message.content and message.attachments
    assert (await reopened(world, message))[1] == walled

    await retype(world, message, RING)
    assert await raced(world, message) == read_track(RING)
    assert (await reopened(world, message))[1] == RING
    assert query(world, "SELECT count(*) FROM drafts") == [(1,)]


async def test_a_grid_in_strange_letters_is_shown_ours(world):
    message = await paste(world, world.ann, "\n".join(["BBBBBBBB", "BQQQQQQB"] * 3))
    assert "not a track format" in message.content and EXAMPLE in message.content


async def test_the_previews_text_has_its_edits_and_a_slip_in_it_costs_nothing(world):
    preview = await paste(world, world.ann, RING)
    await world.press(world.ann, "Add oil", preview)
    oiled = await raced(world, preview)
    assert read_track((await reopened(world, preview))[1]) == oiled

    await retype(world, preview, SLIPPED)
    assert (await reopened(world, preview))[1] == SLIPPED
    await world.press(world.ann, "Back to the track", preview)
    assert await raced(world, preview) == oiled
    assert (await reopened(world, preview, "Your last text"))[1] == SLIPPED

    await retype(world, preview, EXAMPLE)
    assert "Your last text" not in labels(preview)
    assert await raced(world, preview) == read_track(EXAMPLE, "Ring")
    await world.press(world.ann, "Undo", preview)
    assert await raced(world, preview) == oiled
    assert (await reopened(world, preview, "Your last text"))[1] == EXAMPLE


async def test_text_outlives_a_refusal_and_the_draft_that_it_was_for(world):
    both = await submit(
        world.ann, await world.slash(world.ann, "track add"), text=RING, file=("a.txt", b"#")
    )
    assert (await reopened(world, both))[1] == RING

    preview = await paste(world, world.ann, RING)
    form, _ = await reopened(world, preview)
    for _ in range(cooldown.BURST - 1):
        await add(world, world.ann)
    await world.press(world.ann, "Save", preview)
    await submit(world.ann, form, text=EXAMPLE)
    assert "Try again <t:" in preview.content
    assert (await reopened(world, preview))[1] == EXAMPLE


async def test_failed_text_is_bounded_downloaded_erased_and_expires(world):
    service = world.bot.service
    preview = await paste(world, world.ann, RING)
    await world.press(world.ann, "Reverse", preview)
    slips = [f"S.?.F{'.' * n}" for n in range(drafts.MAX_DRAFTS + 1)]
    failures = [await paste(world, world.ann, slip) for slip in slips]
    assert "or dropped" in answer(await world.press(world.ann, "Edit text", failures[0])).content

    whole, *failed = (await drafts.export(service, world.ann.id))["tracks"]
    assert [read_track(v["text"]).line.direction for v in whole["versions"]] == [(1, 0), (-1, 0)]
    assert [draft["pasted"] for draft in failed] == slips[1:]

    await paste(world, world.bob, SLIPPED)
    await world.press(
        world.ann, "Erase my data", await confirm(world, world.ann, "privacy", "Erase")
    )
    assert not tables_holding(world, "S.?.F") and not query(world, "SELECT * FROM draft_versions")
    assert tables_holding(world, "#..?.#") == {"drafts"}
    await world.wait(DAY + 60)
    assert not query(world, "SELECT * FROM drafts")


async def test_undo_takes_back_every_kind_of_change_and_the_facts_agree(world):
    preview = answer(await world.slash(world.ann, "track generate", seed=7, length="short"))
    assert control(preview, "Undo")["disabled"] and "No hazards" in preview.content
    before = [(preview.content, content(world, preview))]
    await world.press(world.ann, "Add oil", preview)
    assert "· Oil" in preview.content and "No hazards" not in preview.content
    assert "seed" not in preview.content and "Only you" not in preview.content
    before.append((preview.content, content(world, preview)))
    await submit(world.ann, await world.press(world.ann, "Name", preview), name="Mine")
    before.append((preview.content, content(world, preview)))
    await world.press(world.ann, "Another", preview)
    assert "· Oil\n" in preview.content and "Twisty · Oil" in preview.content

    await world.restart()
    await world.taps(*[(world.ann, "Undo", preview.message)] * 2)
    assert preview.content.endswith(before.pop()[0])
    while before:
        await world.press(world.ann, "Undo", preview)
        assert (preview.content, content(world, preview)) == before.pop()
    assert control(preview, "Undo")["disabled"]


async def test_the_history_is_bounded(world):
    preview = await add(world, world.ann, "name: First\nS...F")
    for number in range(drafts.MAX_UNDOS + 2):
        await submit(world.ann, await world.press(world.ann, "Name", preview), name=f"N{number}")
    for _ in range(drafts.MAX_UNDOS):
        await world.press(world.ann, "Undo", preview)
    assert preview.content.startswith("**N1**")
    await world.press(world.ann, "Undo", preview)
    assert preview.content.startswith("**First**") and control(preview, "Undo")["disabled"]


async def test_a_pictures_other_reading_is_kept_and_takes_the_name_and_the_oil(world):
    image = Image.new("RGB", (480, 360), "white")
    for colour, width, end in ("black", 50, 60), ("white", 42, 64):
        road = [(end, 70), (420, 70), (420, 180), (60, 180), (60, 290), (480 - end, 290)]
        ImageDraw.Draw(image).line(road, colour, width, joint="curve")
    image.save(file := io.BytesIO(), "PNG")
    preview = await add(world, world.ann, file.getvalue(), "outline.png")
    await world.restart()
    await world.press(world.ann, "Add oil", preview)
    await submit(world.ann, await world.press(world.ann, "Name", preview), name="Mine")
    first = preview.content, content(world, preview)
    assert "wrong way? **Reverse**" in preview.content
    assert re.match(r"\*\*Mine.*\nSprint .* Oil", preview.content)

    await world.press(world.ann, "Other reading", preview)
    assert re.match(r"\*\*Mine.*\nCircuit .* Oil", preview.content)
    await world.press(world.ann, "Other reading", preview)
    assert (preview.content, content(world, preview)) == first


async def test_a_draft_from_the_first_release_answers_its_old_buttons(world, tmp_path):
    await world.bot.close()
    world.database = Path(
        shutil.copy(Path(__file__).parents[1] / "store/releases/1.0.0.db", tmp_path)
    )
    await world.restart()
    await world.bot.service.db.run(
        "UPDATE drafts SET (server, user) = (?, ?) WHERE id = 1", world.guild.id, world.ann.id
    )
    old = discord.ui.View(timeout=None)
    old.add_item(discord.ui.Button(label="Reverse", custom_id="draft-edit:1:0:reverse"))
    old.stop()
    message = await world.bot.get_channel(world.channel.id).send("**Ring**", view=old)
    preview = answer(await world.press(world.ann, "Reverse", message))
    assert read_track((await reopened(world, preview))[1]).line.direction == (-1, 0)
    await world.press(world.ann, "Undo", preview)
    assert read_track((await reopened(world, preview))[1]) == read_track(RING)


async def test_common_slips_are_named(world):
    short = await paste(world, world.ann, RING.replace("#....##", "#....#", 1))
    assert "Line 7 has 31 squares, where most have 32" in short.content
    await retype(world, short, RING)
    assert "⚠️" not in short.content
    spaced = await paste(world, world.ann, RING.replace(".", " "))
    assert "Line 3, column 2\\: a space is not a square" in spaced.content
    assert "For a circuit" in (await paste(world, world.ann, RING.replace(">", "S"))).content


async def test_a_nameless_grid_gets_a_name_and_is_saved_once(world):
    first = await add(world, world.ann, EXAMPLE, "message.txt")
    second = await paste(world, world.bob, EXAMPLE)
    assert first.content == second.content
    await world.press(world.ann, "Save", first)
    await world.press(world.bob, "Save", second)
    assert "already saved here" in second.content
