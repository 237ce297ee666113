"""A vote is one message, for a race and for a series alike."""

import pytest

from tests.support import grand_prix as gp
from tests.support.paddock import query
from tests.support.world import DAY, controls


def ballots(world):
    return [post for post in world.posts() if "would like" in post.content]


@pytest.fixture(params=["race", "gp"])
async def end(request, world):
    """Starts one or the other, and gives the command that ends it."""
    await (world.start_race if request.param == "race" else lambda *w: gp.start(world, *w))(
        world.ann, world.bob
    )
    return f"{request.param} end"


async def test_asking_again_posts_no_second_ballot_and_carrying_edits_the_first(world, end):
    await gp.confirm(world, world.ann, end)
    await world.restart()
    await gp.confirm(world, world.ann, end)
    [ballot] = ballots(world)
    await gp.confirm(world, world.bob, end)
    [settled] = [post for post in world.posts() if post.id == ballot.id]
    assert " ended the " in settled.content and not controls(settled)
    assert query(world, "SELECT * FROM ballots") == []


async def test_a_vote_that_lapses_loses_its_button(world, end):
    await gp.confirm(world, world.ann, end)
    [ballot] = ballots(world)
    await world.wait(2 * DAY + 1)
    [lapsed] = [post for post in world.posts() if post.id == ballot.id]
    assert (lapsed.content, controls(lapsed)) == ("This vote is over.", [])


async def test_a_vote_that_a_moderator_overtakes_loses_its_button(world):
    await world.start_race(world.ann, world.bob)
    await world.slash(world.ann, "race pause")
    await gp.confirm(world, world.member("Mod", manage_messages=True), "race end")
    assert not ballots(world) and "Agree" not in str([controls(post) for post in world.posts()])


async def test_both_answers_about_an_ended_race_share_one_ballot(world):
    await gp.start(world, world.ann, world.bob, world.cat)
    await gp.confirm(world, world.member("Mod", manage_messages=True), "race end")
    notice = gp.notice(world)
    for who, label in (world.ann, "Void it"), (world.ann, "Void it"), (world.bob, "Run it again"):
        await world.press(who, label, notice)
    [ballot] = ballots(world)
    assert "Ann would like to void" in ballot.content and "Bob would like to run" in ballot.content
    await world.press(world.cat, "Void it", ballot)
    assert not ballots(world) and gp.saying(world, "voided the race.")
