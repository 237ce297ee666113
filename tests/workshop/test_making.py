"""Making a track and editing its draft."""

import io
import re
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

from bot.catalogue.service import cooldown
from bot.core.refusal import Person, Refusal
from bot.drivers.solver import solve
from bot.game.rules import Rules
from bot.grand_prix.service.races import lobby as series_lobby
from bot.scenes import track_scene
from bot.workshop.chat.refusals import REFUSALS
from bot.workshop.service import drafts, limits
from bot.workshop.service.work import GROWTH
from renderers.boards.board import draw
from tests.support.paddock import query
from tests.support.workshop_kit import RING, add, content, labels, raced, save, submit
from tests.support.world import DAY, answer
from tests.tracks.test_trace import two_islands
from tracks.editing.edit import rescale
from tracks.text import read_track
from tracks.trace import ROAD_LEFT_OUT


def drawing(gap=0):
    """Two outlines on white paper, left open by `gap` degrees."""
    image = Image.new("RGB", (640, 480), "white")
    for box in (40, 40, 600, 440), (130, 130, 510, 350):
        ImageDraw.Draw(image).arc(box, gap, 360, "black", 4)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


async def test_a_drawing_is_previewed_saved_announced_and_raced(world):
    preview = await add(world, world.ann, drawing(), "not-a-picture.txt")
    assert preview.ephemeral and not world.posts()
    assert Image.open(io.BytesIO(content(world, preview))).format == "PNG"
    name, par = re.match(r"\*\*(.+)\*\* · Par (\d+)", preview.content).groups()

    await world.press(world.ann, "Save", preview)
    [announcement] = world.posts()
    assert f"**{name}** · Par {par} · By Ann" in announcement.content
    await world.press(world.bob, "Race it", announcement)
    heat = await world.heat()
    assert (heat.track.name, heat.par, heat.track.smooth) == (name, int(par), True)
    assert b"\x89PNG" not in b"".join(f.read_bytes() for f in world.database.parent.iterdir())


async def test_the_preview_says_when_a_road_was_left_out(world):
    assert "left out" not in (await add(world, world.ann, drawing(), "a.png")).content
    preview = await add(world, world.ann, two_islands(), "b.png")
    assert "I left out part of the road" in preview.content


async def test_a_failed_trace_shows_what_was_seen(world):
    refusal = await add(world, world.ann, drawing(gap=45), "photo.png")
    assert refusal.content.startswith("⚠️") and not labels(refusal)
    assert [file.filename for file in refusal.attachments] == ["seen.png"]


async def test_progress_shows_until_the_preview_takes_its_place(world):
    result = await world.slash(world.ann, "track add", file=("ring.txt", RING.encode()))
    assert "⏳ Working" in str(world.env.http_requests)
    assert "⏳" not in result.response.content and not result.followups


async def test_a_shortcut_is_refused_and_pointed_at(world):
    bypassed = ["#" * 40, *["#...>" + "." * 34 + "#"] * 2, *["#..###.." + "#" * 29 + "..#"] * 8]
    bypassed += [*["#" + "." * 38 + "#"] * 2, "#" * 40]
    refusal = await add(world, world.ann, "\n".join(bypassed))
    assert "shortcut" in refusal.content and refusal.attachments and not labels(refusal)


async def test_the_form_takes_text_or_a_file_even_after_a_restart(world):
    form = await world.slash(world.ann, "track add")
    await world.restart()
    assert "**Ring**" in (await submit(world.ann, form, text=f"```\n{RING}```")).content

    for given, expected in [
        ({"file": ("My_Dash.dat", b"S....F\nS....F")}, "**My Dash**"),
        ({}, "a file or some text"),
        ({"text": RING, "file": ("a.txt", b"#")}, "both text and a file"),
        ({"text": RING.replace("#.", "#?", 1)}, "column 2"),
    ]:
        form = await world.slash(world.ann, "track add")
        assert expected in (await submit(world.ann, form, **given)).content


async def test_the_preview_tells_of_narrow_road_and_checkpoint_order(world):
    karopapier = "\n".join(["X" * 24, *["XSOOOOO7OOOOOO3OOOOOOOFX"] * 2, "X" * 24])
    preview = await add(world, world.ann, karopapier)
    assert "order of their numbers" in preview.content and "narrow in 1 place" in preview.content
    assert "Move start" not in labels(preview)
    assert (await raced(world, preview)).rows[1] == "#S.....1......2.......F#"


async def test_each_control_edits_the_draft_across_a_restart(world):
    preview = await add(world, world.ann)
    await world.restart()

    async def after(*presses):
        for label in presses:
            await world.press(world.ann, label, preview)
            assert "⚠️" not in preview.content and "⏳" not in preview.content
        return await raced(world, preview)

    ring = read_track(RING)
    assert (await after("Reverse")).line.direction == (-1, 0)
    assert set("".join((await after("Add oil", "Add hill")).rows)) & set("~LRUD") > {"~"}
    assert (await after("Remove oil", "Remove hill", "Reverse")).digest == ring.digest
    assert (await after("Move start")).line.points != ring.line.points
    assert (await after("Bigger")).width == pytest.approx(39, abs=1)
    assert (await after("Smaller")).width == pytest.approx(32, abs=1)


async def test_a_failed_edit_keeps_the_draft_and_says_why(world):
    preview = await add(world, world.ann, "S" + "." * 180 + "F")
    await world.press(world.ann, "Bigger", preview)
    assert "the limit is 200x200" in preview.content and preview.attachments
    await world.press(world.ann, "Save", preview)
    assert "182×1" in world.posts()[0].content


async def test_a_long_race_is_advised_to_shrink_unless_that_was_just_refused(world):
    across, left, right = "." * 30, "." + "#" * 29, "#" * 29 + "."
    rows = ["S" + across[1:], *[right, across, left, across] * 3, right, "F" + across[1:]]
    preview = await add(world, world.ann, "\n".join(rows))
    assert "**Smaller** may shorten it" in preview.content and "widens" not in preview.content
    await world.press(world.ann, "Smaller", preview)
    assert "Keep this size" in preview.content and "shorten it" not in preview.content


async def test_no_preview_or_card_draws_the_best_line(world):
    ring = read_track(RING)
    bare = draw(track_scene(ring, caption=f"Par {solve(ring, Rules()).par}"))
    preview = await add(world, world.ann)
    assert content(world, preview) == bare
    await world.press(world.ann, "Save", preview)
    card = answer(await world.slash(world.bob, "track show", track="Ring"))
    assert content(world, card) == content(world, world.posts()[0]) == bare


async def test_a_double_tap_counts_once(world):
    preview = await add(world, world.ann)
    await world.taps(*[(world.ann, "Bigger", preview.message)] * 2)
    once = rescale(read_track(RING), GROWTH)
    assert f"{once.width}×{once.height}" in preview.content and "⏳" not in preview.content
    await world.taps(*[(world.ann, "Save", preview.message)] * 2)
    assert "is saved" in preview.content and len(world.posts()) == 1


async def test_the_driver_whose_pick_it_is_can_design_the_next_race(world):
    await save(world, world.cat, "name: Dash\n" + "S.....F\n" * 3)
    await world.slash(world.ann, "gp new", track="Dash")
    host = Person(world.ann.id, "Ann")
    await series_lobby.set_drivers_pick(world.bot.service, (await world.heat()).id, host, True)
    await world.press(world.bob, "Join")
    await world.press(world.ann, "Start")
    await world.drive(world.ann, world.bob)

    label = "Race it next"
    previews = [(who, await add(world, who)) for who in (world.ann, world.bob)]
    [(picker, preview)] = [pair for pair in previews if label in labels(pair[1])]
    await world.press(picker, "Reverse", preview)
    await world.press(picker, "Save", preview)
    await world.press(picker, label, preview)
    await world.wait(120)
    track = (await world.heat()).track
    assert (track.name, track.line.direction) == ("Ring", (-1, 0))


async def test_a_name_must_be_free_and_stays_text(world):
    await save(world, world.bob)
    preview = await add(world, world.ann)
    await world.press(world.ann, "Save", preview)
    assert "has that name" in preview.content

    async def rename(name):
        await submit(world.ann, await world.press(world.ann, "Name", preview), name=name)
        return preview.content

    for name in "RING", " oval ", "Fresh  track":
        assert "has that name" in await rename(name)
    for name in "Monaco", "Fresh", "eight", "Oval: short and forgiving: start here":
        assert "has that name" in await rename(name)
    for name in "fresh-42", "OWN-1", "own-99", "library-spa", f"draft-1-{'0' * 12}":
        assert "has that name" in await rename(name)
    assert "needs a letter" in await rename("\N{HANGUL FILLER}")
    await rename("@everyone **x**: y")
    await world.press(world.ann, "Save", preview)
    assert "@\N{ZERO WIDTH SPACE}everyone \\*\\*x\\*\\*\\: y" in world.posts()[-1].content


async def test_a_seed_gives_the_same_track_and_another_keeps_the_choices(world):
    asked = {"seed": 7, "length": "short", "hazards": "oil"}
    first = answer(await world.slash(world.ann, "track generate", **asked))
    second = answer(await world.slash(world.bob, "track generate", **asked))
    assert "seed 7 " in first.content and content(world, first) == content(world, second)
    await world.press(world.bob, "Another", second)
    assert "seed 7 " not in second.content and content(world, first) != content(world, second)
    assert "Short · Twisty · Oil" in second.content


async def test_drafts_are_few_and_expire(world):
    oldest = await add(world, world.ann)
    await world.wait(60)
    kept = [await add(world, world.ann) for _ in range(drafts.MAX_DRAFTS)]
    assert "or dropped" in answer(await world.press(world.ann, "Save", oldest)).content
    await world.wait(DAY - 60)
    await world.press(world.ann, "Reverse", kept[0])
    await world.wait(120)
    assert "or dropped" in answer(await world.press(world.ann, "Save", kept[1])).content
    await world.press(world.ann, "Save", kept[0])
    assert len(world.posts()) == 1
    await world.wait(DAY)
    assert not await world.bot.service.db.run("SELECT 1 FROM deadlines WHERE kind = 'draft'")


@pytest.mark.parametrize(
    ("name", "size", "limit"),
    [
        ("a.txt", 2**20, "1 MB"),
        ("a.json", 2**20, "1 MB"),
        ("a", 2**20, "1 MB"),
        ("a.jpg", 25 * 2**20, "25 MB"),
    ],
)
async def test_a_file_over_the_limit_is_refused_from_its_size(world, name, size, limit):
    refusal = await add(world, world.ann, bytes(size + 1), name)
    assert f" {limit}" in refusal.content and "⏳" not in str(world.env.http_requests)


async def test_a_pdf_is_told_to_send_a_picture(world):
    refusal = await add(world, world.ann, b"%PDF-1.7" + bytes(2**21), "Scan.PDF")
    assert "cannot read a PDF" in refusal.content and "⏳" not in str(world.env.http_requests)
    assert "Send a picture" in (await add(world, world.ann, b"%PDF-1.7\n", "scan")).content
    with pytest.raises(Refusal, match="PDF"):
        limits.check_upload(1000, 0, "application/pdf", "scan")


def test_a_picture_over_the_limit_is_refused_from_its_dimensions():
    limits.check_upload(25 * 2**20, 0, "", "IMG_1.HEIC")
    limits.check_upload(25 * 2**20, 50_000_000, "image/png", "photo")
    with pytest.raises(Refusal) as refused:
        limits.check_upload(1000, 50_500_001, "image/png", "photo")
    assert "50 megapixels" in str(REFUSALS[refused.value.reason].fill(**refused.value.facts))


async def test_the_cooldown_allows_a_burst_and_is_personal(world):
    for _ in range(cooldown.BURST):
        assert "Save" in labels(await add(world, world.ann))
    for command, given in ("add", {}), ("generate", {}), ("show", {"track": "fresh"}):
        refusal = answer(await world.slash(world.ann, f"track {command}", **given))
        assert "Try again <t:" in refusal.content
    for command in "race new", "gp new":
        refusal = answer(await world.slash(world.ann, command, track="fresh"))
        assert "Try again <t:" in refusal.content
    await world.slash(world.ann, "race new")
    panel = answer(await world.press(world.ann, "Rules"))
    assert "Try again <t:" in answer(await world.choose(world.ann, "Now:", "fresh", panel)).content
    assert "Save" in labels(await add(world, world.bob))
    await world.wait(cooldown.COOLDOWN)
    assert "Save" in labels(await add(world, world.ann))
    assert "Try again <t:" in (await add(world, world.ann)).content


async def test_failed_tries_leave_the_cooldown_alone_but_cannot_flood(world):
    for _ in range(cooldown.FAILURES - 1):
        assert "is not a square" in (await add(world, world.ann, "S.?.F")).content
    for _ in range(cooldown.BURST - 1):
        assert "Save" in labels(await add(world, world.ann))
    assert "is not a square" in (await add(world, world.ann, "S.?.F")).content
    assert "Try again <t:" in (await add(world, world.ann, "S.?.F")).content
    await world.wait(cooldown.COOLDOWN)
    assert "Save" in labels(await add(world, world.ann))


_WITHOUT_OPENCV = """
import asyncio, pathlib, sys
from bot.core.workers import Workers
from tests.support.workshop_kit import add
from tests.support.simulation import Simulation
from tests.support.world import World

async def main(folder):
    world = World(folder / "races.db", workers := Workers())
    await (env := Simulation(world.new_bot())).start()
    try:
        await world.enter(env)
        preview = await add(world, world.ann, (folder / "drawing.png").read_bytes())
        for label in "Add oil", "Save", "Race it":
            await world.press(world.ann, label, preview)
        print(bool(await world.heat()), {"cv2", "pillow_heif"} & set(sys.modules))
    finally:
        await env.shutdown()
        await world.bot.close()
        workers.close()

asyncio.run(main(pathlib.Path(sys.argv[1])))
"""


def test_the_bots_own_process_never_loads_opencv(tmp_path, pytestconfig):
    (tmp_path / "drawing.png").write_bytes(drawing())
    command = [sys.executable, "-c", _WITHOUT_OPENCV, tmp_path]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.stdout == "True set()\n", done.stderr


async def test_the_warning_that_road_was_left_out_outlasts_an_edit(world):
    preview = await add(world, world.ann, two_islands(), "islands.png")
    await world.press(world.ann, "Reverse", preview)
    assert query(world, "SELECT count(*) FROM draft_versions") == [(2,)]
    assert str(ROAD_LEFT_OUT) in preview.content
