import io

import pytest
from openskill.models import PlackettLuce
from PIL import Image

from bot.game.rules import Rules
from bot.records.service import ratings as service_ratings
from tests.support.paddock import (
    DASH,
    IN,
    add_dash,
    confirm,
    dash_in,
    driven,
    race,
    ratings,
    seated,
    store,
)
from tests.support.world import DAY, answer, control, said

NAMES = (
    "W" * 32,
    "*_`|" * 8,
    "عبد الرحمن بن محمد بن خلدون",
    "走れメロス" * 6,
    "🏎️" * 16,
    "@everyone",
)


def by_openskill(*races):
    """Ratings after races that are each a dictionary of driver id to place."""
    model, skills, counts = PlackettLuce(), {}, {}
    for places in races:
        teams = [[skills.get(user, model.rating())] for user in places]
        for user, [skill] in zip(places, model.rate(teams, list(places.values())), strict=True):
            skills[user], counts[user] = skill, counts.get(user, 0) + 1
    return {user: pytest.approx([s.mu, s.sigma, counts[user]]) for user, s in skills.items()}


async def test_a_race_between_people_is_rated_in_its_own_server_only(world):
    await add_dash(world, world.ann)
    await race(world, {world.ann: IN[3], world.bob: IN[6]})
    assert ratings(world) == by_openskill({world.ann.id: 1, world.bob.id: 2})
    board = await said(world, world.bob, "leaderboard")
    assert "#1 **1138** · Ann\n#2 **927** · Bob 👈" in board
    assert "You are **#2** of 2" in board
    profile = await said(world, world.bob, "profile", player=world.ann)
    assert "1 race · 1 win · 0 crashes\nRating **1138**, #1 of 2" in profile
    assert "**3 moves (par)** · Standard · Dash" in profile

    other = world.env.create_guild("Other")
    there, ann = other.create_text_channel("racing"), other.add_member(world.ann.user)
    await world.env.settle()
    assert "Nobody is on the leaderboard" in await said(world, ann, "leaderboard", channel=there)
    assert "No results here" in await said(world, ann, "profile", channel=there)


async def test_computers_are_neither_rated_nor_rivals(world):
    ann, bob, axle = *seated(world.ann, world.bob), (None, "Axle", "club")
    await store(world, [([ann, axle], dash_in(3, 6))])
    assert ratings(world) == {}
    await store(world, [([ann, axle, bob], dash_in(3, 4, 6))])
    assert ratings(world) == by_openskill({world.ann.id: 1, world.bob.id: 2})


async def test_ties_are_shared_and_a_later_crash_ranks_higher(world):
    drivers = seated(world.ann, world.bob, world.cat)
    crashes = driven(
        DASH,
        Rules(),
        *([(0, 0)] * 2 + own for own in ([(-1, 0)], [(1, 0), (1, 0)], [(1, 0), (0, 1)])),
    )
    await store(world, [(drivers, dash_in(3, 3, 6))])
    assert (await said(world, world.cat, "leaderboard")).count("#1 ") == 2
    await store(world, [(drivers, crashes)])
    ann, bob, cat = (user for user, _ in drivers)
    assert ratings(world) == by_openskill({ann: 1, bob: 1, cat: 3}, {ann: 3, bob: 1, cat: 2})
    assert "2 races · 1 win · 1 crash\n" in await said(world, world.ann, "profile")
    assert "2 races · 2 wins · 0 crashes" in await said(world, world.bob, "profile")


async def test_a_recount_survives_a_restart_and_takes_in_what_finishes_meanwhile(world):
    pairs = [(1 + n % 7, 8 + n % 5) for n in range(service_ratings.BATCH + 5)]
    result = dash_in(3, 6)
    await store(world, [([(a, "A"), (b, "B")], result) for a, b in pairs])
    mod = world.member("Mod", manage_messages=True)
    world.bot.service.timer.stop()
    await confirm(world, mod, "settings strike", "Strike it out", race="2")
    await store(world, [([(8, "B"), (1, "A")], result)])
    assert "counting the ratings again" in await said(world, world.ann, "leaderboard")
    await world.restart()
    kept = [pairs[0], *pairs[2:], (8, 1)]
    assert ratings(world) == by_openskill(*({a: 1, b: 2} for a, b in kept))
    assert "12 drivers" in await said(world, world.ann, "leaderboard")


async def test_500_drivers_with_long_names_fit_on_pages(world):
    drivers = [(n, NAMES[n % len(NAMES)]) for n in range(1, 500)] + seated(world.ann)
    result = dash_in(3, 6)
    await store(world, [(drivers[n : n + 2], result) for n in range(0, 500, 2)])
    page = answer(await world.slash(world.ann, "leaderboard"))
    for label, number in (("Next", 2), ("Previous", 1), ("Find me", 50), ("Previous", 49)):
        await world.press(world.ann, label, page)
        assert f"500 drivers · Page {number} of 50" in page.content
        assert page.content.count("** · ") == 10
        assert page.content.endswith("You are **#251** of 500.")
        assert ("👈" in page.content) == control(page, "Next")["disabled"] == (number == 50)
        assert "@everyone" not in page.content
    [picture] = page.attachments
    width, height = Image.open(io.BytesIO(await picture.read())).size
    assert height <= width  # or a desktop would show it narrower than a phone does


async def test_a_rating_rests_after_90_idle_days_and_is_back_with_the_next_rated_race(world):
    ann, bob, cat = seated(world.ann, world.bob, world.cat)
    await store(world, [([ann, bob], dash_in(3, 6))])
    await world.restart(down_for=89 * DAY)
    await store(world, [([cat, bob], dash_in(3, 6)), ([ann], dash_in(3))])
    assert "3 drivers" in await said(world, world.ann, "leaderboard")
    await world.restart(down_for=DAY + 60)
    mod = world.member("Mod", manage_messages=True)
    for _ in "before a recount", "after one":
        board = await said(world, world.ann, "leaderboard")
        assert "2 drivers" in board and "Ann" not in board and "**1138** is resting" in board
        assert "#1 of 2" in await said(world, world.cat, "profile")
        await store(world, [([cat, bob], dash_in(3, 6))])
        await confirm(world, mod, "settings strike", "Strike it out")
    await store(world, [([ann, bob], dash_in(3, 6))])
    assert "You are **#1** of 3" in await said(world, world.ann, "leaderboard")
    assert ratings(world)[world.ann.id][2] == 2


async def test_the_leaderboard_and_records_use_the_latest_name_seen(world):
    await add_dash(world, world.cat)
    await race(world, {world.ann: IN[3], world.bob: IN[6]})
    for who, name in (world.ann, "Annika"), (world.bob, "Bobby"):
        world.env.backend.guilds[world.guild.id].members[who.id].nick = name
    await world.slash(world.ann, "privacy")
    await world.slash(world.cat, "profile", player=world.bob)
    board = await said(world, world.cat, "leaderboard")
    assert "· Annika\n" in board and "· Bobby\n" in board
    assert "Standard · Annika" in await said(world, world.cat, "track show", track="Dash")
