"""Finding a track: by what is typed, in menus and in the gallery."""

import io
from dataclasses import replace

from PIL import Image

from bot.catalogue.service.pars import LIBRARY_PARS
from bot.catalogue.store import collection
from bot.drivers.solver import solve
from bot.game.rules import Rules
from tests.support.workshop_kit import RING, content, labels, save
from tests.support.world import answer, control, said
from tracks.library import library
from tracks.text import read_track


async def store(world, *names):
    """Tracks as an earlier release may have saved them, whatever their names."""
    async with world.bot.service.db.transaction() as transaction:
        for name in names:
            track = replace(read_track(RING), name=name, author="Cat")
            await collection.add(transaction, world.guild.id, 0, world.cat.id, track, 15)


async def shown(world, typed):
    return await said(world, world.ann, "track show", track=typed)


def test_the_stored_pars_are_the_solvers():
    assert {slug: solve(track, Rules()).par for slug, track in library().items()} == LIBRARY_PARS


async def test_a_label_or_a_unique_beginning_finds_a_track(world):
    await store(world, "Ring", "Ring Road", "own-770", *(f"Test {n}" for n in range(10)))
    for name, ways in {
        "Oval": ["Oval: short and forgiving: start here", "Oval: short and for…", " OV"],
        "Crazy Eight": ["crazy  e", "eight"],
        "Ring": ["ring", "Ring: by Cat", "Ring: b..."],
        "Ring Road": ["ring r"],
    }.items():
        for typed in ways:
            assert (await shown(world, typed)).startswith(f"**{name}** ")
    assert "could be Monaco, Montreal or Monza." in await shown(world, "mon")
    assert "Test 4, Test 3 or 3 more." in await shown(world, "test")
    for typed in "val", "…", "own-77", "library-ring":
        assert "no track by that name" in await shown(world, typed)

    assert "**Ring Road**" in await said(
        world, world.cat, "track remove", track="Ring Road: by Cat"
    )
    [fresh] = await world.ann.autocomplete(world.channel, "race new", "track", "fresh")
    await world.slash(world.ann, "race new", track=fresh["name"])
    assert (await world.heat()).track not in library().values()


async def test_a_server_keeps_a_name_that_the_library_took_later(world):
    await store(world, "Monaco")
    for typed in "Monaco", "monaco", "Monaco: by Cat":
        assert "By Cat" in await shown(world, typed)
    assert "By Cat” or “Monaco" in await shown(world, "monac")

    _, theirs = await world.ann.autocomplete(world.channel, "race new", "track", "monaco")
    card = answer(await world.slash(world.ann, "track show", track=theirs["name"]))
    assert card.content == await shown(world, theirs["value"]) and "casino" in card.content
    question = answer(await world.slash(world.cat, "track remove", track="Monaco"))
    await world.press(world.cat, "Remove it", question)
    await world.press(world.ann, "Race it", card)
    assert (await world.heat()).track == library()["monaco"]


async def test_a_menu_has_a_servers_own_tracks_before_the_world_tour(world):
    names = [f"Own {n}" for n in range(10)]
    await store(world, *names)
    await world.slash(world.ann, "race new")
    panel = answer(await world.press(world.ann, "Rules"))
    assert [option["label"] for option in control(panel, "Now:")["options"]][-10:] == names[::-1]


async def test_the_gallery_shows_the_whole_library_in_three_taps_and_races_from_it(world):
    page = answer(await world.slash(world.ann, "track list"))
    buttons, pictures = labels(page)[:-2], {content(world, page)}
    for _ in range(3):
        await world.press(world.ann, "Next", page)
        buttons += labels(page)[:-2]
        pictures.add(content(world, page))
    assert buttons == [f"{n} {track.name}" for n, track in enumerate(library().values(), 1)]
    assert [Image.open(io.BytesIO(png)).format for png in pictures] == ["PNG"] * 4
    assert control(page, "Next")["disabled"]

    await world.press(world.ann, "20 Spa", page)
    assert page.content.startswith("**Spa** · Par ")
    await world.press(world.ann, "Back", page)
    await world.press(world.ann, "21 Monza", page)
    await world.press(world.ann, "Race it", page)
    assert (await world.heat()).track == library()["monza"]


async def test_the_gallery_opens_on_a_servers_own_with_the_library_one_tap_away(world):
    await store(world, *"ABCDEF")
    await save(world, world.ann)
    page = answer(await world.slash(world.ann, "track list"))
    assert labels(page)[:2] == ["1 Ring", "2 F"]
    await world.press(world.ann, "Library", page)
    assert labels(page)[0] == "1 Oval"


async def test_a_misspelt_name_gets_a_suggestion(world):
    assert "Did you mean **Jellybean**?" in await shown(world, "jelybean")
    assert "Did you mean" not in await shown(world, "banana")
