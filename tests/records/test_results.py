"""What a result says of records and ratings."""

from tests.support import grand_prix as gp
from tests.support.paddock import IN, add_dash, confirm, dash_in, race, ratings, seated, store
from tests.support.world import DAY, KEEP, RIGHT


async def test_record_news_is_in_the_result_and_no_message_follows_it(world):
    await add_dash(world, world.ann)
    for driver, rounds, news in (
        (world.ann, 4, "-# ⏱️ The time to beat: 4 moves, by Ann"),
        (world.cat, 4, "-# ⏱️ Record equalled by Cat."),
        (world.cat, 4, None),
        (world.bob, 3, "⏱️ **New track record** by Bob! The old one was 4 moves."),
    ):
        await race(world, {driver: IN[rounds]})
        lines = world.result().content.splitlines()
        assert [line for line in lines if "⏱️" in line] == ([news] if news else [])
        assert "-# Unrated: a rating needs another person to race." in lines
    await world.wait(DAY)
    assert len(gp.saying(world, "⏱️")) == 3


async def test_a_result_says_why_it_was_unrated_only_if_it_was(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await gp.add_track(world)
    await world.start_race(ann, bob, track="Hop")
    await gp.race(world, (ann, RIGHT), (bob, KEEP))
    assert "Unrated: two people must each make 3 moves of their own." in world.result().content

    await add_dash(world, ann)
    await race(world, {ann: IN[3], bob: IN[6]})
    assert "nrated" not in world.result().content

    await world.start_race(ann, bob, cat, track="Dash")
    await confirm(world, cat, "race leave", "Retire my car")
    await world.drive(ann, bob)
    assert "Unrated for Cat: it takes 3 moves of your own." in world.result().content
    assert set(ratings(world)) == {ann.id, bob.id}


async def test_a_struck_race_is_marked_in_the_strike_list(world):
    mod = world.member("Mod", manage_messages=True)
    await store(world, [(seated(world.ann), dash_in(3))] * 2)
    await confirm(world, mod, "settings strike", "Strike it out", race="1")
    listed = await mod.autocomplete(world.channel, "settings strike", "race", "")
    assert {it["value"]: "Struck out" in it["name"] for it in listed} == {"1": True, "2": False}
