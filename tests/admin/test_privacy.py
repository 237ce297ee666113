import json

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.admin.store import removals
from tests.support import trials
from tests.support.paddock import (
    IN,
    add_dash,
    confirm,
    dash_in,
    press_on,
    query,
    ratings,
    records,
    seated,
    store,
    tables,
    tables_holding,
)
from tests.support.world import DAY, HOUR, answer, said

# Tables whose rows belong to no server.
NO_SERVERS = {"players", "languages", "sends", "outages", "pupils"}


@pytest.fixture
async def zed(world):
    """Someone with a row in every table, as their server has. A new table needs one here."""
    zed, mod = world.member("Zebedee"), world.member("Mod", manage_guild=True)
    world.lobby, world.running = map(world.guild.create_text_channel, ("lobby", "running"))
    await add_dash(world, zed)
    await world.slash(mod, "settings server", controls="buttons", language="en")
    await world.choose(
        zed, "Your language", "en", answer(await world.slash(zed, "settings language"))
    )
    await world.slash(mod, "settings server", daily_channel=world.lobby)
    result = await trials.drive(world, zed, await trials.daily(world, zed))
    await world.press(zed, "Remind me", result)
    practice = answer(await world.press(zed, "Practise", result))
    await trials.drive_unseen(world, zed, practice)
    await world.press(zed, "Practise", result)  # which keeps the one before as a best
    db = world.bot.service.db
    await db.write("INSERT INTO pupils (user, passed) VALUES (?, 1)", zed.id)
    await db.write("INSERT INTO podiums_seen VALUES (?, ?, '2025-12-01')", world.guild.id, zed.id)
    await world.slash(zed, "race notify", by="silence")
    await world.slash(zed, "track generate", length="short", seed=1)
    await world.slash(zed, "gp new", track="Dash")
    await world.press(world.bob, "Join")
    await world.press(zed, "Start")
    await press_on(world, {zed: IN[3], world.bob: IN[6]})
    await world.slash(zed, "race new", world.lobby)
    await world.press(world.ann, "Join", world.board(world.lobby))
    await world.start_race(zed, world.ann, world.cat, channel=world.running, track="Dash")
    await world.slash(zed, "race pause", world.running)  # one vote of the two needed
    await confirm(world, mod, "settings bar", "Bar them", player=world.member("Rascal"))
    world.other = world.env.create_guild("Other")
    world.there = world.other.create_text_channel("racing")
    world.zed_there = world.other.add_member(zed.user)
    world.mod_there = world.member("Warden", world.other, manage_messages=True)
    await world.slash(world.zed_there, "race new", world.there)
    await confirm(
        world, world.mod_there, "settings bar", "Bar them", channel=world.there, player=zed.user
    )
    return zed


async def erase(world, who):
    question = answer(await world.slash(who, "privacy"))
    await world.press(who, "Erase", question)
    await world.press(who, "Erase my data", question)
    assert "is erased" in question.content


def file_bytes(world):
    return b"".join(path.read_bytes() for path in world.database.parent.glob("races.db*"))


def spellings(number):
    """As text, as a column holds it, and as a row id."""
    varint = bytes(0x80 | number >> shift & 0x7F for shift in range(57, 7, -7))
    return str(number).encode(), number.to_bytes(8), varint + bytes([number & 0xFF])


async def test_a_download_has_everything_and_erasing_leaves_no_trace(world, zed):
    assert tables(world, "user") <= tables_holding(world, zed.id)
    [file] = (await confirm(world, zed, "privacy", "Download")).attachments
    text = (await file.read()).decode()
    copy = json.loads(text)
    assert copy["settings"]["notify"] == "silence"
    for kept in "best_practices", "daily_reminders", "podiums_seen", "driving_school":
        assert len(copy[kept]) == 1
    assert copy["barred_from"] == [world.other.id]
    assert [rating["races"] for rating in copy["ratings"]] == [1]
    assert [entry["points"] for entry in copy["series"]] == [3]
    assert [track["state"] for track in copy["tracks"]] == ["saved", "draft"]
    won, _, running, elsewhere = copy["races"]
    assert (won["place"], [move["round"] for move in won["moves"]]) == (1, [1, 2, 3])
    assert running["seat"]["votes"]
    assert elsewhere["server"] == world.other.id
    assert "Bob" not in text
    assert str(world.bob.id) not in text

    traces = (b"Zebedee", *spellings(zed.id))
    assert sum(trace in file_bytes(world) for trace in traces) >= 3
    bobs = await said(world, world.bob, "profile")
    await erase(world, zed)
    assert tables_holding(world, zed.id) == tables_holding(world, "Zebedee") == set()
    assert [trace for trace in traces if trace in file_bytes(world)] == []

    assert await said(world, world.bob, "profile") == bobs.replace("#2 of 2", "#1 of 1")
    assert (await world.heat(world.lobby)).names == ["Ann"]
    assert "Zebedee" not in world.board(world.running).content
    await world.drive(world.ann, world.cat, channel=world.running)
    assert "Former driver ·" in world.result(world.running).content
    assert "Former driver" in await said(world, world.bob, "gp standings")
    await world.wait(HOUR)
    assert (await world.heat()).names == ["Bob"]
    assert tables_holding(world, zed.id) == set()

    assert "barred you" in await said(world, world.zed_there, "race new", channel=world.there)
    await world.slash(world.mod_there, "settings unbar", world.there, player=zed.user)
    await world.slash(world.zed_there, "race new", world.there)
    assert (await world.heat(world.there)).names == ["Zebedee"]


async def test_erasing_changes_no_rating_of_others_even_after_a_recount(world):
    ann, bob, cat = seated(world.ann, world.bob, world.cat)
    pairs = [ann, bob], [ann, cat], [bob, ann], [cat, bob]
    await store(world, [(pair, dash_in(3, 6)) for pair in pairs])
    expected = ratings(world)
    del expected[world.ann.id]
    await erase(world, world.ann)
    assert ratings(world) == expected
    await store(world, [([bob, cat], dash_in(3, 6))])
    await confirm(
        world, world.member("Mod", manage_messages=True), "settings strike", "Strike it out"
    )
    assert ratings(world) == expected
    line, _ = await records(world)
    assert line.endswith("Former driver")


async def test_nothing_is_erased_without_a_second_press(world):
    await store(world, [(seated(world.ann), dash_in(3))])
    question = answer(await world.slash(world.ann, "privacy"))
    await world.press(world.ann, "Erase", question)
    await world.press(world.ann, "Keep it", question)
    assert "1 race" in await said(world, world.ann, "profile")


async def gateway(world, **payload):
    """Tell the bot that it has lost the server. Its channels stay, for the bot to come back to."""
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), **payload})
    await world.env.settle()


async def test_a_server_costs_nothing_once_it_removes_the_bot_and_goes_in_30_days(world, zed):
    server = world.guild.id
    await store(world, [(seated(world.ann), dash_in(3))] * 2 * removals.ROWS_AT_ONCE)
    await world.bot.service.db.run("INSERT INTO recounts VALUES (?, 0)", server)
    title = "INSERT INTO month_titles SELECT ?, '2026-01-01', min(id) FROM runs"
    await world.bot.service.db.run(title, server)
    await world.bot.service.db.run("INSERT INTO next_tracks VALUES (?, '', '', 0, 0, 0)", server)
    assert tables(world, "server") | {"servers"} <= tables_holding(world, server)
    theirs = query(world, "SELECT * FROM heats WHERE server = ?", world.other.id)
    await gateway(world)
    requests = len(world.env.http_requests)
    await world.wait(DAY + HOUR)
    assert len(world.env.http_requests) == requests
    await restart_without_the_server(world, down_for=29 * DAY - 2 * HOUR)
    assert "heats" in tables_holding(world, server)
    await world.wait(2 * HOUR)
    assert tables_holding(world, server) == set()
    assert [trace for trace in spellings(server) if trace in file_bytes(world)] == []
    assert query(world, "SELECT * FROM heats") == theirs
    assert query(world, "SELECT digest FROM layouts") == query(world, "SELECT layout FROM heats")
    kept = {table for table in tables(world) if query(world, f"SELECT 1 FROM {table}")}
    assert kept == {"heats", "seats", "boards", "layouts", "bars", "names"} | NO_SERVERS


async def restart_without_the_server(world, down_for):
    await world.bot.close()
    world.env.backend.remove_guild(world.guild.id)
    await world.restart(down_for)


async def test_a_removal_while_the_bot_was_down_is_noticed(world):
    await store(world, [(seated(world.ann), dash_in(3))])
    await restart_without_the_server(world, down_for=40 * DAY)
    await world.wait(30 * DAY - HOUR)
    assert "heats" in tables_holding(world, world.guild.id)
    await world.wait(2 * HOUR)
    assert tables_holding(world, world.guild.id) == set()


async def test_an_outage_deletes_nothing(world):
    await store(world, [(seated(world.ann), dash_in(3))])
    await gateway(world, unavailable=True)
    world.bot.dispatch("ready")
    await world.wait(90 * DAY)
    assert query(world, "SELECT count(*) FROM results") == [(1,)]


async def test_nothing_is_deleted_until_every_shard_is_ready(world):
    await store(world, [(seated(world.ann), dash_in(3))])
    await gateway(world)
    await world.wait(30 * DAY - HOUR)
    world.bot._ready.clear()  # as discord.py has it while shards are still connecting
    await world.wait(2 * HOUR)
    assert "heats" in tables_holding(world, world.guild.id)
    world.bot._ready.set()
    await world.wait(2 * HOUR)
    assert tables_holding(world, world.guild.id) == set()


async def test_adding_the_bot_again_calls_it_off_and_the_race_goes_on(world):
    await add_dash(world, world.ann)
    await world.start_race(world.ann, world.bob, track="Dash")
    await gateway(world)
    await world.wait(3 * DAY)
    assert (await world.heat()).the_race.played == 0
    backend, before = world.env.backend, world.board().content
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[world.guild.id]))
    await world.env.settle()
    assert await removals.removed(world.bot.service.db) == set()
    assert world.board().content != before  # with a new deadline
    await press_on(world, {world.ann: IN[3], world.bob: IN[6]})
    await world.wait(40 * DAY)
    assert "1 win" in await said(world, world.ann, "profile")


async def test_a_return_while_the_bot_was_down_past_the_day_deletes_nothing(world):
    await store(world, [(seated(world.ann), dash_in(3))])
    await gateway(world)
    await world.restart(down_for=31 * DAY)
    await world.wait(DAY)
    assert "1 race" in await said(world, world.ann, "profile")
