"""Whatever Discord's errors held up comes within two minutes of their end, and so does all that
was waiting behind it."""

import pytest

from bot.core.refusal import Person
from bot.servers import service as settings
from tests.grand_prix.test_heats import overview, run_heat, started
from tests.support import grand_prix as gp
from tests.support import season, trials
from tests.support.meanwhile import connection_lost, meanwhile
from tests.support.paddock import query
from tests.support.trials import in_bot, saying
from tests.support.world import DAY, HOUR, MINUTE, controls


def fail(world, path="/channels/*", method="*"):
    world.env.inject_error(method, path, status=503, times=None)


async def recover(world, has_come, after=20 * MINUTE):
    await world.wait(after)
    assert not has_come()
    world.env.backend.faults.clear()
    await world.wait(2 * MINUTE)
    assert has_come()


async def ask_for_the_daily_post(world):
    chosen = settings.change(world.bot.service, world.guild.id, daily_channel=world.channel.id)
    await in_bot(world, chosen)


async def test_standings_follow_the_result_that_they_waited_for(world):
    await gp.start(world, world.ann, world.bob)
    first, last = await world.in_seat_order(world.ann, world.bob)
    await world.press(first, gp.WIN)
    fail(world, "/channels/*/messages*")
    await world.press(last, gp.WAIT)
    await recover(world, lambda: gp.saying(world, "Standings"))


async def test_standings_follow_a_result_that_was_refused_and_never_ask_in_a_loop(world):
    await gp.start(world, world.ann, world.bob)
    first, last = await world.in_seat_order(world.ann, world.bob)
    await world.press(first, gp.WIN)
    for method in "POST", "PATCH":
        world.env.inject_error(method, "/channels/*", status=403, code=50013, times=None)
    await last.react(world.board(), gp.WAIT)
    before = len(world.env.http_requests)
    await world.wait(5 * HOUR)
    assert len(world.env.http_requests) - before < 150 and not gp.saying(world, "Standings")
    world.env.backend.faults.clear()
    await world.deny()  # which tells the bot that permissions have changed
    await world.wait(MINUTE)
    assert gp.saying(world, "Standings")


async def test_an_old_notice_is_taken_down_and_no_race_waits_for_that(world):
    await gp.start(world, world.ann, world.bob)
    await gp.race(world, (world.ann, gp.WIN), (world.bob, gp.WAIT))
    [notice] = gp.saying(world, "It starts")
    fail(world, f"/channels/*/messages/{notice.id}", "DELETE")
    await world.wait(gp.INTERVAL)
    await gp.race(world, (world.ann, gp.WIN), (world.bob, gp.WAIT))
    await world.wait(2 * gp.INTERVAL)
    assert await world.heat()
    await recover(world, lambda: not gp.saying(world, "It starts"))


async def test_a_stages_post_says_that_it_has_closed_and_no_stage_waits_for_that(world):
    await season.start(world, world.member("Boss", manage_guild=True))
    await season.finish(world, world.ann)
    fail(world, method="PATCH")
    await season.wait_until(world, await season.closes(world))
    await world.wait(MINUTE)
    assert gp.saying(world, "Stage 2")
    await recover(world, lambda: gp.saying(world, "This stage has closed"))


async def test_no_stages_post_is_passed_over_while_edits_are_refused(world):
    await season.start(world, world.ann)
    world.env.inject_error("PATCH", "/channels/*", status=429, code=30046, times=None)
    await world.wait(2 * DAY + 12 * HOUR)
    world.env.backend.faults.clear()
    await world.wait(HOUR + MINUTE)
    assert len(gp.saying(world, "This stage has closed")) == (await gp.stored(world)).done == 2


async def test_an_old_board_goes_though_a_failing_ping_held_up_the_sweep(world):
    await world.start_race(world.ann, world.bob)
    await world.wait(HOUR)  # so that the next driver has to be fetched
    fail(world, method="DELETE")
    await world.slash(world.ann, "race board")
    fail(world, "/channels/*/messages", "POST")
    await world.press(*await world.to_move(world.ann, world.bob), world.boards()[-1])
    await recover(world, lambda: len(world.boards()) == 1)


@pytest.mark.parametrize("failing", ["*", "/channels/*"])
async def test_a_challenge_is_closed_and_has_its_results(world, failing):
    post = await trials.challenge(world, world.ann, open_for="1")
    await trials.drive_unseen(world, world.ann, await trials.enter(world, world.ann, post))
    await world.wait(HOUR - MINUTE)
    fail(world, failing)
    await recover(world, lambda: saying(world, "Closed") and saying(world, "Results"), 10 * MINUTE)


async def test_the_daily_post_and_the_podium_follow_a_close_that_was_held_up(world, short_dailies):
    """Each restart leaves a run under way its five minutes, and both wait for that run."""
    await world.wait(30 * DAY + HOUR)
    await ask_for_the_daily_post(world)
    await trials.finish_daily(world, Person(1, "Ann"))
    await world.wait(DAY - HOUR - MINUTE)
    await trials.daily(world, world.bob)
    await world.restart(down_for=HOUR)
    while query(world, "SELECT 1 FROM trials WHERE date = '2026-01-31' AND NOT final"):
        assert not world.posts()
        await world.wait(10)
    await world.wait(MINUTE)
    assert saying(world, "Open until") and saying(world, "month is over")


async def test_a_dailys_results_outlast_a_whole_day_away(world, short_dailies):
    await world.wait(HOUR)
    await ask_for_the_daily_post(world)
    await trials.finish_daily(world, Person(1, "Ann"))
    await world.restart(down_for=2 * DAY)
    await world.wait(2 * MINUTE)
    [post] = world.posts()
    assert "Results · Thu" in post.content and "Ann" in post.content
    await world.wait(2 * DAY)
    assert len(world.posts()) == 3 and saying(world, "Results") == [post]


async def test_results_in_a_post_that_was_never_confirmed_are_not_repeated(world, short_dailies):
    await world.wait(HOUR)
    await ask_for_the_daily_post(world)
    await trials.finish_daily(world, Person(1, "Ann"))
    await world.wait(DAY)
    await world.bot.service.db.run("UPDATE sends SET message = NULL")  # as after a kill
    await world.wait(DAY)
    assert len(world.posts()) == 2 and len(saying(world, "Results")) == 1


async def test_a_board_that_was_deleted_unheard_is_back_once_that_can_be_stored(world):
    await world.start_race(world.ann, world.bob)
    await world.wait(HOUR)
    await world.bot.close()
    world.env.backend.delete_message(world.channel.id, world.board().id)
    fail(world, method="GET")  # so that it is found out only when nothing can be stored
    await world.env.restart_bot(world.new_bot())
    await world.bot.service.db.run("PRAGMA query_only = ON")
    world.env.backend.faults.clear()
    await world.wait(40 * MINUTE)
    assert not world.boards()
    await world.bot.service.db.run("PRAGMA query_only = OFF")
    await world.wait(2 * MINUTE)
    assert world.boards()


async def test_news_outlasts_a_day_of_errors(world):
    post = await trials.challenge(world, world.ann, open_for="1")
    await trials.drive_unseen(world, world.ann, await trials.enter(world, world.ann, post))
    fail(world, "/channels/*/messages", "POST")
    await world.wait(HOUR + MINUTE)
    await world.bot.service.db.run("UPDATE sends SET at = at - ?", 2 * DAY)
    await recover(world, lambda: saying(world, "Results"), after=MINUTE)


async def test_a_ballot_loses_its_button(world):
    await world.start_race(world.ann, world.bob)
    await gp.confirm(world, world.ann, "race end")
    fail(world)
    await gp.confirm(world, world.member("Mod", manage_messages=True), "race end")
    await recover(world, lambda: "Agree" not in str([controls(post) for post in world.posts()]))


def cap_an_edit_and_fail_a_deletion(world, message):
    path = f"/channels/*/messages/{message.id}"
    world.env.inject_error("PATCH", path, status=429, code=30046)
    world.env.inject_error("DELETE", path, status=503)


async def test_a_list_of_heats_that_was_being_replaced_is_not_left_twice(world):
    drivers = await started(world)
    cap_an_edit_and_fail_a_deletion(world, overview(world))
    await run_heat(world, drivers, (await gp.racing(world))[0][0])
    await world.wait(2 * MINUTE)
    assert len(gp.saying(world, "🏁 Race 1 of 3")) == 1 and "Finished" in overview(world).content


async def test_a_ballot_that_was_being_replaced_is_not_left_twice(world):
    await world.start_race(world.ann, world.bob, world.cat)
    await gp.confirm(world, world.ann, "race end")
    cap_an_edit_and_fail_a_deletion(world, *gp.saying(world, "to end the race"))
    await gp.confirm(world, world.bob, "race end")
    await world.wait(2 * MINUTE)
    [ballot] = gp.saying(world, "to end the race")
    assert "Bob" in ballot.content


async def test_a_ballot_is_never_taken_for_its_own_replacement(world):
    await world.start_race(world.ann, world.bob, world.cat)
    meanwhile(world, "POST", "to end the race", connection_lost)
    await gp.confirm(world, world.ann, "race end")
    [first] = gp.saying(world, "to end the race")
    await world.press(world.bob, "Agree", first)
    world.env.inject_error("PATCH", f"/channels/*/messages/{first.id}", status=429, code=30046)
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await gp.confirm(world, world.bob, "race end")
    await world.wait(2 * MINUTE)
    assert len(gp.saying(world, "to end the race")) == 1
