"""A vote is one message, for a race and for a series alike."""

import re

import pytest

from bot.core.refusal import Person
from bot.races.model.heat import Phase
from bot.races.service import motions
from tests.support import grand_prix as gp
from tests.support.meanwhile import connection_lost, meanwhile
from tests.support.paddock import query
from tests.support.world import DAY, MINUTE, answer, controls


def ballots(world):
    return [post for post in world.posts() if re.search("wants? to", post.content)]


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
    for who, label in (world.ann, "Skip it"), (world.ann, "Skip it"), (world.bob, "Run it again"):
        await world.press(who, label, notice)
    [ballot] = ballots(world)
    assert "Ann wants to skip" in ballot.content and "Bob wants to run" in ballot.content
    await world.press(world.cat, "Skip it", ballot)
    assert not ballots(world) and gp.saying(world, "chose to skip **Race 1 of 3**.")


async def test_a_vote_that_ends_while_its_ballot_is_edited_loses_its_button(world):
    await world.start_race(world.ann, world.bob, world.cat)
    await gp.confirm(world, world.ann, "race end")
    heat = await world.heat()

    async def its_backers_leave():
        for driver in world.ann, world.bob:
            await motions.leave(world.bot.service, heat.id, Person(driver.id, ""), Phase.RUNNING)

    meanwhile(world, "PATCH", "to end", its_backers_leave)
    await gp.confirm(world, world.bob, "race end")
    await world.wait(MINUTE)
    assert not ballots(world) and gp.saying(world, "This vote is over.")


async def test_a_ballot_is_posted_though_its_voter_could_not_be_answered(world, end):
    question = answer(await world.slash(world.ann, end))
    world.env.inject_error("POST", "/interactions/*", status=503)
    await world.press(world.ann, "Yes", question)
    await world.wait(MINUTE + 1)
    assert len(ballots(world)) == 1


async def test_an_unconfirmed_ballot_that_settles_is_still_one_message(world, end):
    meanwhile(world, "POST", "to end", connection_lost)
    await gp.confirm(world, world.ann, end)
    [ballot] = ballots(world)
    assert query(world, "SELECT message FROM ballots") == [(None,)]
    await gp.confirm(world, world.bob, end)
    [settled] = [
        post for post in world.posts() if "Ann" in post.content and "ended the" in post.content
    ]
    assert settled.id == ballot.id and not ballots(world)


async def test_a_refused_press_takes_the_button_only_from_a_ballot_on_no_record(world, end):
    await gp.confirm(world, world.ann, end)
    await world.press(world.cat, "Agree", *ballots(world))
    assert controls(*ballots(world))
    await world.bot.service.db.run("DELETE FROM ballots")  # as 1.0.0 kept none
    assert (await world.press(world.cat, "Agree", *ballots(world))).followups
    assert not ballots(world) and gp.saying(world, "This vote is over.")


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083)])
async def test_a_ballot_that_discord_will_not_edit_is_replaced(world, end, status, code):
    await gp.confirm(world, world.ann, end)
    [old] = ballots(world)
    world.env.inject_error("PATCH", f"*/messages/{old.id}", status=status, code=code, times=None)
    await gp.confirm(world, world.bob, end)
    assert old.id not in [post.id for post in world.posts()]
    assert len(gp.saying(world, " ended the ")) == 1 and not ballots(world)
