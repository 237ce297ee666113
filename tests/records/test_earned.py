"""Ratings and records are earned by driving."""

from tests.support import grand_prix as gp
from tests.support import paddock
from tests.support.paddock import IN, dash_in, query, ratings, records, seated
from tests.support.world import DAY, KEEP, RIGHT


async def test_people_who_never_press_are_not_rated(world):
    await world.start_race(world.ann, world.bob, rules={"clock": "3600"})
    await world.wait(DAY)
    assert query(world, "SELECT phase FROM heats") == [("finished",)] and ratings(world) == {}


async def test_nobody_gains_from_a_car_that_the_autopilot_mostly_drove(world):
    ann, bob = world.ann, world.bob
    await world.start_race(ann, bob, track="oval", preset="Casual")
    await world.drive(ann, bob, moves=8)
    await world.slash(bob, "race away", days=1)
    await world.drive(ann)
    assert query(world, "SELECT user, points FROM ratings") == [(bob.id, 927)]
    assert "the autopilot mostly drove" in world.result().content


async def test_a_rating_from_before_the_rule_stays_through_a_strike(world):
    await gp.add_track(world)
    await world.start_race(world.ann, world.bob, track="Hop")
    await gp.race(world, (world.ann, RIGHT), (world.bob, KEEP))
    assert ratings(world) == {}
    for as_released in "UPDATE results SET human = 1", "UPDATE finishes SET humans = 2":
        await world.bot.service.db.run(as_released)
    await paddock.store(world, [(seated(world.bob, world.cat), dash_in(3, 6))])
    await paddock.confirm(
        world, world.member("Mod", manage_guild=True), "settings strike", "Strike it out"
    )
    assert set(ratings(world)) == {world.ann.id, world.bob.id}


async def test_everyone_who_equals_a_record_is_named_once(world):
    await paddock.add_dash(world, world.ann)
    for driver in world.ann, world.bob, world.bob, world.ann, world.cat:
        await paddock.race(world, {driver: IN[3]})
    assert await records(world) == [
        "⏱️ **3 moves (par)** · Standard · Ann",
        "-# Record equalled by Bob and Cat.",
    ]


async def test_someone_who_finishes_and_erases_while_others_race_leaves_their_record(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await paddock.add_dash(world, ann)
    await world.start_race(ann, bob, cat, track="Dash")
    while (await world.car(ann)).running:
        driver, _ = await world.to_move(ann, bob, cat)
        await world.press(driver, RIGHT if driver is ann else KEEP)
    question = await paddock.confirm(world, ann, "privacy", "Erase")
    await world.press(ann, "Erase my data", question)
    await world.drive(bob, cat)
    [line] = await records(world)
    assert "3 moves (par)** · Standard · Former driver" in line
