import pytest

from bot.grand_prix.service.entries import export
from bot.races.service.lobby import MAX_LOBBIES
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
)
from tests.support.world import answer, said


@pytest.fixture
async def mod(world):
    return world.member("Mod", manage_messages=True)


async def record(world):
    [line] = await records(world)
    return line


async def test_only_moderators_and_managers_moderate(world):
    await store(world, [(seated(world.ann), dash_in(3))])
    bob = {"player": world.bob}
    for command, given in (("bar", bob), ("unbar", bob), ("strike", {})):
        assert "Ask a moderator" in await said(world, world.ann, f"settings {command}", **given)
    manager = world.member("Manager", manage_guild=True)
    await confirm(world, manager, "settings bar", "Cancel", **bob)
    assert await said(world, manager, "settings unbar") == "Nobody is barred here."


async def test_a_bar_withdraws_cars_in_that_server_until_it_is_lifted(world, mod):
    lobby = world.guild.create_text_channel("lobby")
    other = world.env.create_guild("Other")
    there, bob_there = other.create_text_channel("racing"), other.add_member(world.bob.user)
    await world.start_race(world.ann, world.bob, world.cat)
    await world.slash(world.bob, "race new", lobby)
    await world.press(world.ann, "Join", world.board(lobby))
    await world.slash(bob_there, "race new", there)

    await confirm(world, mod, "settings bar", "Bar them", player=world.bob)
    heat = await world.heat()
    assert heat.the_race.cars[heat.seat_of(world.bob.id)].status == "retired"
    assert (await world.heat(lobby)).names == ["Ann"]
    assert (await world.heat(there)).names == ["Bob"]
    assert any(f"Mod barred <@{world.bob.id}>" in post.content for post in world.posts())
    assert "barred you" in answer(await world.press(world.bob, "Join", world.board(lobby))).content
    assert await said(world, mod, "settings unbar") == f"Barred: <@{world.bob.id}>."

    assert "not barred" in await said(world, mod, "settings unbar", player=world.cat)
    await world.slash(mod, "settings unbar", player=world.bob)
    await world.press(world.bob, "Join", world.board(lobby))
    assert (await world.heat(lobby)).names == ["Ann", "Bob"]


async def test_a_struck_result_counts_for_nothing(world, mod):
    await store(world, [(seated(world.ann, world.bob), dash_in(4, 6))])
    before = ratings(world), await record(world), await said(world, world.bob, "profile")
    await store(world, [(seated(world.bob, world.cat), dash_in(3, 6))])
    assert "Bob" in await record(world)
    await confirm(world, mod, "settings strike", "Strike it out")
    assert (ratings(world), await record(world), await said(world, world.bob, "profile")) == before
    assert world.posts()[-1].content == "Mod struck out a result.\nRace 2 · **Dash** · Bob and Cat"
    assert "already struck" in await said(world, mod, "settings strike")


async def test_a_struck_result_scores_nothing_in_its_series(world, mod):
    await add_dash(world, world.ann)
    await world.slash(world.ann, "gp new", track="Dash")
    await world.press(world.bob, "Join")
    await world.press(world.ann, "Start")
    await press_on(world, {world.ann: IN[3], world.bob: IN[6]})
    assert (await export(world.bot.service, world.ann.id))["series"][0]["points"] == 3
    await confirm(world, mod, "settings strike", "Strike it out")
    assert (await export(world.bot.service, world.ann.id))["series"][0]["points"] == 0
    await confirm(world, mod, "settings bar", "Bar them", player=world.bob)
    assert (await export(world.bot.service, world.bob.id))["series"][0]["entry"] == "withdrawn"


async def test_a_struck_record_passes_on_and_leaves_the_result(world, mod):
    await store(world, [(seated(world.ann, world.bob, world.cat), dash_in(3, 4, 6))])
    before = ratings(world)
    [choice] = await mod.autocomplete(world.channel, "settings strike", "record", "da")
    assert choice["name"] == "Dash · Standard · 3 moves (par) · Ann"
    stale = answer(await world.slash(mod, "settings strike", record="dash"))
    await confirm(world, mod, "settings strike", "Strike it out", record=choice["value"])
    assert "no longer holds" in answer(await world.press(mod, "Strike it out", stale)).content
    assert "4 moves (par +1)** · Standard · Bob" in await record(world)
    assert ratings(world) == before
    assert "1 win" in await said(world, world.ann, "profile")


async def test_a_moderator_reaches_nothing_in_another_server(world):
    await store(world, [(seated(world.ann), dash_in(3))])
    other = world.env.create_guild("Other")
    there, mod = other.create_text_channel("racing"), world.member("M", other, manage_messages=True)
    await world.env.settle()
    for given in (
        {"race": "1"},
        {"record": "1.1"},
        {"record": "Dash"},
        {"record": "9" * 30 + ".1"},
    ):
        assert "Pick one from" in await said(world, mod, "settings strike", channel=there, **given)
    assert await mod.autocomplete(there, "settings strike", "record", "") == []


async def test_one_person_holds_only_a_few_open_lobbies(world):
    channels = [world.guild.create_text_channel(f"pit-{n}") for n in range(MAX_LOBBIES)]
    for channel in channels:
        await world.slash(world.ann, "race new", channel)
    assert "too many lobbies" in await said(world, world.ann, "race new")
    assert query(world, "SELECT count(*) FROM heats") == [(MAX_LOBBIES,)]
    await world.slash(world.ann, "race leave", channels[0])
    await world.slash(world.ann, "race new")
    assert (await world.heat()).names == ["Ann"]
