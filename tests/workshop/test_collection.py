"""A server's tracks: who adds and removes them, and where they show."""

import json
from dataclasses import replace

from bot.admin.service import privacy, removals
from bot.catalogue.service import listings
from bot.catalogue.store import collection
from bot.workshop.service import drafts
from bot.workshop.service.limits import MAX_TRACKS
from tests.support.workshop_kit import RING, add, content, labels, save
from tests.support.world import answer, control, said
from tracks.library import library
from tracks.text import read_track


async def suggested(world, who, command, typed="", channel=None):
    choices = await who.autocomplete(channel or world.channel, command, "track", typed)
    return {choice["name"]: choice["value"] for choice in choices}


async def fill(world, count):
    """Tracks with the longest names and authors that there can be, once escaped."""
    ring = read_track(RING)
    async with world.bot.service.db.transaction() as transaction:
        for number in range(count):
            track = replace(ring, name=f"T{number:03}".ljust(40, "*"), author="*" * 40)
            await collection.add(transaction, world.guild.id, 0, world.cat.id, track, 15)


async def test_a_servers_track_shows_there_and_nowhere_else(world):
    await save(world, world.ann)
    key = (await suggested(world, world.bob, "race new", "ring"))["Ring: By Ann"]
    assert "By Ann" in await said(world, world.bob, "track show", track=key)

    guild = world.env.create_guild()
    channel, dan = guild.create_text_channel("far"), world.member("Dan", guild, administrator=True)
    await world.env.settle()
    assert key not in (await suggested(world, dan, "race new", "ring", channel)).values()
    assert "Ann" not in await said(world, dan, "track list", channel)
    for command in "race new", "track show", "track export", "track remove":
        for typed in key, "Ring":
            assert "no track by that name" in await said(world, dan, command, channel, track=typed)
    assert "is saved" in (await save(world, dan, channel=channel)).content


async def test_a_draft_cannot_be_reached_by_guessing_its_key(world):
    await add(world, world.ann)
    for key in "draft-1", f"draft-1-{'0' * 12}", f"own-{'9' * 30}", f"fresh-{'9' * 30}":
        assert not answer(await world.slash(world.bob, "track show", track=key)).attachments


async def test_an_export_reads_back_as_the_same_track(world):
    await save(world, world.ann, RING.replace("Ring", "../Кольцо: 1"))
    own = answer(await world.slash(world.bob, "track export", track="../кольцо: 1"))
    assert own.attachments[0].filename == "кольцо-1.txt"
    assert read_track(content(world, own)) == replace(
        read_track(RING), name="../Кольцо: 1", author="Ann"
    )
    smooth = answer(await world.slash(world.bob, "track export", track="oval"))
    assert read_track(content(world, smooth)) == library()["oval"]


async def test_removing_asks_first_and_leaves_races_and_results_whole(world):
    await save(world, world.ann, "name: Dash\n" + "S.........F\n" * 3)
    await world.start_race(world.bob, track="Dash")
    await world.drive(world.bob)
    shown = await said(world, world.cat, "track show", track="Dash")
    assert "Par 4" in shown and "⏱️" in shown and "Bob" in shown
    await world.start_race(world.bob, track="Dash")

    assert not await suggested(world, world.bob, "track remove")
    assert list(await suggested(world, world.ann, "track remove")) == ["Dash: By Ann"]
    assert "Only whoever added" in await said(world, world.bob, "track remove", track="Dash")
    assert "own tracks" in await said(world, world.ann, "track remove", track="oval")
    question = answer(await world.slash(world.ann, "track remove", track="Dash"))
    await world.press(world.ann, "Keep it", question)
    moderator = world.member("Mod", manage_messages=True)
    question = answer(await world.slash(moderator, "track remove", track="Dash"))
    await world.press(moderator, "Remove it", question)

    await world.restart()
    assert "no track by that name" in await said(world, world.ann, "track show", track="Dash")
    assert await world.drive(world.bob) == 4
    await world.press(world.bob, "Rematch", world.result())
    assert (await world.heat()).track.name == "Dash"


async def test_a_server_can_limit_who_adds_but_anyone_can_generate_and_race(world):
    early = await add(world, world.ann)
    role = world.guild.create_role("Designers")
    await world.slash(world.member("Boss", manage_guild=True), "settings server", track_makers=role)
    await world.press(world.ann, "Save", early)
    assert f"<@&{role.id}>" in early.content and "Save" not in labels(early)
    assert f"<@&{role.id}>" in await said(world, world.ann, "track add")
    assert f"<@&{role.id}>" in (await add(world, world.ann)).content

    designer = world.guild.add_member(world.env.create_user("Dee"), roles=[role])
    for allowed in designer, world.member("Mod", manage_messages=True):
        assert "Save" in labels(await add(world, allowed))
    await world.bot.service.db.run("INSERT INTO bars VALUES (?, ?)", world.guild.id, designer.id)
    assert "barred" in (await add(world, designer)).content

    preview = answer(await world.slash(world.ann, "track generate", length="short"))
    assert "Save" not in labels(preview)
    await world.press(world.ann, "Race it", preview)
    assert (await world.heat()).track.name in preview.content


async def test_a_full_collection_takes_no_more_and_is_listed_whole(world):
    await fill(world, MAX_TRACKS - 1)
    late = await add(world, world.bob, RING.replace("Ring", "Late"))
    await save(world, world.ann)
    await world.press(world.bob, "Save", late)
    assert "200 tracks" in late.content and "200 tracks" in (await add(world, world.bob)).content

    page = answer(await world.slash(world.bob, "track list"))
    lines = page.content.splitlines()
    while not control(page, "Next").get("disabled"):
        await world.press(world.bob, "Next", page)
        assert page.content.endswith("make your own.")
        lines += page.content.splitlines()
    assert len({line for line in lines if " · Par " in line}) == MAX_TRACKS + len(library())
    assert len(await suggested(world, world.bob, "race new", "t123")) == 1


async def test_a_fresh_track_is_new_each_time_but_its_key_is_not(world):
    service, server = world.bot.service, world.guild.id
    await fill(world, 30)
    await world.slash(world.ann, "race new", track="Fresh track")
    first = (await world.heat()).track
    panel = answer(await world.press(world.ann, "Rules"))
    await world.choose(world.ann, "Now:", "fresh", panel)
    assert len({first.digest, (await world.heat()).track.digest, library()["oval"].digest}) == 3

    key = await listings.key_of(service, server, "fresh")
    one, other = [await listings.find(service, server, key, world.bob.id) for _ in range(2)]
    assert one == other


async def test_the_channel_is_told_once_even_if_discord_fails_at_first(world):
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503)
    await save(world, world.ann)
    assert not world.posts()
    await world.restart(down_for=60)
    await world.wait(3600)
    assert ["New track" in post.content for post in world.posts()] == [True]


async def test_a_channel_that_cannot_be_told_is_given_up_after_a_day(world):
    await world.deny("send_messages")
    assert "is saved" in (await save(world, world.ann)).content
    await world.wait(25 * 3600)
    assert not await world.bot.service.db.run("SELECT 1 FROM deadlines WHERE kind = 'new track'")


async def test_erasing_takes_drafts_and_authorship_and_leaves_the_track(world):
    service = world.bot.service
    await save(world, world.ann)
    draft = await add(world, world.ann)
    download = json.loads(json.dumps(await drafts.export(service, world.ann.id)))["tracks"]
    assert [item["state"] for item in download] == ["saved", "draft"]

    await privacy.erase(service, world.ann.id)
    assert not (await drafts.export(service, world.ann.id))["tracks"]
    assert "or dropped" in answer(await world.press(world.ann, "Reverse", draft)).content
    shown = await said(world, world.bob, "track show", track="Ring")
    assert "**Ring**" in shown and "Ann" not in shown and str(world.ann.id) not in shown

    await add(world, world.bob)
    await removals.purge(service, world.guild.id, lambda _: False)
    assert not await service.db.run("SELECT id FROM tracks UNION SELECT id FROM drafts")
