"""A Grand Prix of trials."""

import json
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.core.refusal import Person
from bot.grand_prix.model.season import Phase
from bot.servers import service as settings
from bot.trials.service import runs
from tests.support import grand_prix as gp
from tests.support import paddock, season
from tests.support.grand_prix import notice, rows, saying
from tests.support.season import closes, finish, openings, stage, wait_until
from tests.support.trials import crowd, drive, enter, labels
from tests.support.world import DAY, HOUR, MINUTE, answer, control, said
from tracks.library import WORLD_TOUR, library


async def standings(world, who):
    return answer(await world.slash(who, "gp standings"))


async def test_ten_stages_with_late_joiners_and_a_restart(world):
    ann, bob, cat, organiser = world.ann, world.bob, world.cat, world.member("Org")
    panel = await season.set_up(world, organiser)
    await world.choose(organiser, "Stages", "10", panel)
    await world.choose(organiser, "Closing time", "18", panel)
    assert "best 8 stages count" in panel.content
    assert not world.posts()
    await world.press(organiser, "Start", panel)
    first = await closes(world)
    assert first % DAY == 18 * HOUR and f"<t:{first}:f>" in openings(world)[0].content

    # Nothing of an open stage shows, and a race can be held beside it.
    await drive(world, ann, await enter(world, ann, openings(world)[0]))
    assert rows(await standings(world, bob)) == ["`–` **0 points** · Ann"]
    assert "points come when it closes" in (await standings(world, bob)).content
    assert len(world.posts()) == 1
    racer = world.member("Dan")
    await world.start_race(racer)
    assert (await world.heat()).names == ["Dan"]
    await gp.confirm(world, racer, "race end")
    await finish(world, bob, lost=1)

    await wait_until(world, first - MINUTE)
    await season.restart(world, down_for=5 * MINUTE)
    await world.wait(10 * MINUTE)  # it gets those minutes back, and keeps to its timetable
    [results] = saying(world, "🏁 Stage 1 of 10")
    assert results.attachments[0].filename.endswith(".gif")
    assert rows(results) == ["`#1` **100 points** · Ann", "`#2` **85 points** · Bob"]

    assert len({fixture.layout for fixture in (await gp.stored(world)).calendar}) == 2
    await season.go_on_with_dash(world)
    await stage(world, bob, ann)
    for number in range(3, 11):
        assert await closes(world) == first + (number - 1) * DAY
        await stage(world, *([cat, bob] if number == 5 else [cat, ann, bob]))
    assert len(openings(world)) == len(saying(world, "🏁 Stage")) == 10
    assert (world.pings(ann), world.pings(bob), world.pings(organiser)) == (1, 0, 0)

    assert "**Cat** wins the Grand Prix!\n800 points · 8 wins" in notice(world).content
    assert rows(await standings(world, ann)) == [
        "`#1` **800 points** · Cat",
        f"`#2` **{100 + 7 * 85} points** · Ann",
        f"`#3` **{100 + 2 * 85 + 5 * 75} points** · Bob",
    ]
    assert "## Cat\n🏆 1 Grand Prix title\n" in await said(world, cat, "profile")
    assert "10 stages · **Cat**" in await said(world, bob, "gp history")
    [file] = (await paddock.confirm(world, bob, "privacy", "Download")).attachments
    assert json.loads(await file.read())["series"][0]["stages"]["2"] == 1


async def test_an_outage_costs_no_stage_and_leaves_no_backlog(world):
    ann, bob = world.ann, world.bob
    await season.start(world, ann)
    first = await closes(world)
    await finish(world, ann, lost=1)
    await season.restart(world, down_for=4 * DAY + 5 * HOUR)
    [_, extension] = world.posts()
    assert f"It now closes <t:{first + 5 * DAY}:f>" in extension.content
    assert f"<t:{first + 5 * DAY}:f>" in openings(world)[0].content
    await stage(world, bob)
    assert rows(await standings(world, ann))[0] == "`#1` **100 points** · Bob"
    assert await closes(world) == first + 6 * DAY


async def test_a_queue_for_fresh_tracks_delays_a_stage_no_longer_than_it_lasts(world):
    panel = await season.set_up(world, world.ann)
    async with world.bot.service.locks["fresh course"]:
        await world.press(world.ann, "Start", panel)
        await world.wait(10 * MINUTE)
    await world.wait(MINUTE)
    assert len(openings(world)) == 1


async def test_joining_undoes_leaving_even_after_driving_the_stage(world):
    ann, mod = world.ann, world.member("Mod", manage_guild=True)
    await season.start(world, ann)
    await finish(world, ann)
    await gp.confirm(world, ann, "gp leave", "Withdraw")
    assert "back in" in await said(world, ann, "gp join")
    assert "no champion" in await said(world, mod, "gp end")
    await stage(world, world.bob)
    assert "withdrawn" not in (await standings(world, ann)).content

    await paddock.confirm(world, mod, "settings bar", "Bar them", player=ann)
    assert "barred you" in await said(world, ann, "gp join")


async def test_a_bot_that_is_off_every_night_still_closes_its_stages(world):
    await season.start(world, world.ann)
    first = await closes(world)
    await finish(world, world.ann)
    for night in range(2):
        await wait_until(world, first + night * DAY - 3 * HOUR)
        await season.restart(world, down_for=8 * HOUR)
        assert len(openings(world)) == night + 1
    assert await closes(world) == first + 2 * DAY


async def test_a_stage_that_cannot_be_posted_waits(world):
    await season.start(world, world.ann)
    await wait_until(world, await closes(world) - HOUR)
    await world.deny("send_messages")
    await world.wait(2 * DAY)
    await world.deny()
    await world.wait(HOUR)
    assert len(openings(world)) == 2 and "Stage 2 of 3" in notice(world).content
    assert await closes(world) >= world.bot.service.now() + 11 * HOUR


async def test_a_crowd_is_reminded_once_as_each_chose_and_finds_its_lines(world):
    ann, bob, cat, gone = world.ann, world.bob, world.cat, world.member("Gone")
    await season.start(world, ann)
    many, trial = crowd(world, 90), (await gp.stored(world)).fixture.trial
    for who in (*many, ann, bob, cat, gone):
        await runs.enter(world.bot.service, trial, Person(who.id, who.name))
    await world.slash(ann, "race notify", by="dm")
    await world.slash(bob, "race notify", by="silence")
    await gp.confirm(world, cat, "gp leave", "Withdraw")
    world.guild.remove_member(gone)
    await finish(world, many[0])
    await wait_until(world, await closes(world) - 5 * HOUR)
    await world.restart()
    await wait_until(world, await closes(world) - MINUTE)

    reminders = saying(world, "yet to finish")
    assert len(reminders) == 2 and all(post.content.endswith("reminders.") for post in reminders)
    assert [world.pings(who) for who in many] == [0] + [1] * 89
    assert [world.pings(who) for who in (ann, bob, cat, gone)] == [0] * 4
    sent = [str(request.json) for request in world.env.http_requests]
    assert sum("yet to finish" in text and "Mention me" in text for text in sent) == 1

    await world.wait(10 * MINUTE)  # with the grace for runs that are under way
    assert not saying(world, "yet to finish")
    assert [labels(post) for post in openings(world)] == [["Practise"], ["Drive", "Standings"]]
    assert openings(world)[0].attachments and "has closed" in openings(world)[0].content

    page = await standings(world, many[50])
    assert len(rows(page)) == 21 and rows(page)[-1].endswith("Driver50")
    await world.press(many[50], "My line", page)
    assert len(rows(page)) == 20 and "Driver50" in page.content and "Driver00" not in page.content
    await world.press(many[50], "Next", page)
    assert "Driver60" in page.content


async def test_reminders_stop_and_a_deserted_season_closes_on_its_points(world):
    ann, bob = world.ann, world.bob
    await season.start(world, ann, stages=12)
    await stage(world, ann, bob)
    await stage(world, ann)
    await world.wait(4 * DAY)
    assert (world.pings(ann), world.pings(bob), len(openings(world))) == (3, 3, 5)
    assert "**Ann** wins" in notice(world).content
    assert "Stopped early · After 5 of 12 stages" in notice(world).content

    await season.start(world, bob)
    await world.wait(4 * DAY)
    assert "has closed" in notice(world).content
    assert not paddock.query(world, "SELECT 1 FROM deadlines WHERE kind = 'series'")


async def test_only_a_moderator_touches_a_title_and_is_told_first(world):
    ann, bob, cat, mod = world.ann, world.bob, world.cat, world.member("Mod", manage_guild=True)
    await season.start(world, bob)
    assert "Only a moderator" in await said(world, ann, "gp end")
    await gp.confirm(world, bob, "gp end")
    assert "no champion" in notice(world).content
    assert "has closed" in openings(world)[0].content

    await season.start(world, bob)
    for command in {}, {"format": "weekly"}:
        assert "has a Grand Prix already" in await said(world, ann, "gp new", **command)
    question = answer(await world.slash(bob, "gp end"))
    await finish(world, ann)
    assert "Only a moderator" in answer(await world.press(bob, "Yes", question)).content
    await finish(world, cat, lost=1)
    await finish(world, bob, lost=2)
    await stage(world)
    assert "Only a moderator" in await said(world, bob, "gp kick", driver="Ann")
    assert "They lead" in await said(world, mod, "settings bar", player=ann.user)
    assert "keep their points" in await said(world, mod, "settings bar", player=cat.user)
    question = answer(await world.slash(mod, "gp kick", driver="Cat"))
    assert "stays with **Ann**" in question.content
    await world.press(mod, "Yes", question)
    assert "removed" in (await enter(world, cat, openings(world)[-1])).content

    question = answer(await world.slash(mod, "gp end"))
    assert "title goes to **Ann**" in question.content
    await world.press(mod, "Yes", question)
    assert "**Ann** wins" in notice(world).content
    question = answer(await world.slash(mod, "settings strike", run="Ann"))
    assert "The title goes to **Bob**" in question.content
    await world.press(mod, "Strike it out", question)
    assert "changes the title" in notice(world).content
    assert "**Bob** wins the Grand Prix!\n85 points" in notice(world).content


async def test_erasure_moves_nobody_and_leaves_no_organiser(world):
    ann, bob = world.ann, world.bob
    await season.start(world, ann, "weekly")
    await stage(world, ann, bob)
    assert await closes(world) - world.bot.service.now() == 7 * DAY - 1
    question = answer(await world.slash(ann, "privacy"))
    for label in "Erase", "Erase my data":
        await world.press(ann, label, question)
    assert paddock.tables_holding(world, ann.id) == set()
    assert rows(await standings(world, bob))[1] == "`#2` **85 points** · Bob"
    await finish(world, ann)
    assert len((await gp.stored(world)).entrants) == 3


async def test_the_world_tour_is_a_calendar_for_both_formats(world):
    ann, tour = world.ann, [library()[slug].name for slug in WORLD_TOUR]
    await world.slash(ann, "gp new")
    await gp.set_option(world, ann, "calendar", "tour")
    await world.press(ann, "Start")
    series = await gp.stored(world)
    assert [fixture.track_name for fixture in series.calendar] == tour
    assert (series.length, (await world.heat()).track.name) == (8, tour[0])

    world.channel = world.guild.create_text_channel("season")
    panel = await season.set_up(world, ann)
    await world.choose(ann, "Calendar", "tour", panel)
    assert f"`8` {tour[7]}" in panel.content
    await world.press(ann, "Start", panel)
    await stage(world)
    assert [post.content.split("**")[1] for post in openings(world)] == tour[:2]
    assert (await gp.stored(world)).state.phase is Phase.OPEN


async def test_a_post_that_was_never_confirmed_is_found_and_a_purge_leaves_nothing(world):
    await season.start(world, world.ann)
    await world.bot.service.db.run("UPDATE series SET state = json_set(state, '$.posted', 0)")
    await world.bot.service.db.run("UPDATE sends SET message = NULL")
    await world.wait(20 * HOUR)
    assert len(world.posts()) == 1 and (await gp.stored(world)).posted == 1

    await finish(world, world.ann)
    await world.bot.close()
    world.env.backend.remove_guild(world.guild.id)
    await world.restart()
    await world.wait(31 * DAY)
    assert paddock.tables_holding(world, world.guild.id) == set()
    for table in "entrants", "fixtures", "stage_runs", "layouts":
        assert not paddock.query(world, f"SELECT 1 FROM {table}")


async def test_a_short_outage_over_the_close_is_made_up(world):
    await season.start(world, world.ann)
    first = await closes(world)
    await wait_until(world, first - 29 * MINUTE)
    await season.restart(world, down_for=31 * MINUTE)
    assert (await gp.stored(world)).done == 0
    assert first + 29 * MINUTE <= await closes(world) < first + 35 * MINUTE


@pytest.mark.parametrize("minutes_left", [90, 30, 0])
async def test_a_reminder_that_cannot_be_posted_is_no_outage(world, minutes_left):
    await season.start(world, world.ann)
    first = await closes(world)
    await enter(world, world.bob, openings(world)[0])
    await wait_until(world, first - 7 * HOUR)
    await world.deny("send_messages")
    await wait_until(world, first - minutes_left * MINUTE)
    await world.deny()
    await wait_until(world, first + 6 * MINUTE)
    assert (await gp.stored(world)).done == 1


async def test_a_driver_removed_in_mid_run_takes_nothing_from_the_stage(world):
    ann, bob, cat, mod = world.ann, world.bob, world.cat, world.member("Mod", manage_guild=True)
    await season.start(world, ann)
    await enter(world, cat, openings(world)[0])
    await gp.confirm(world, mod, "gp kick", driver="Cat")
    assert "no race" in await said(world, cat, "race mine")
    await stage(world, cat, ann, bob)
    assert rows(await standings(world, ann))[0] == "`#1` **100 points** · Ann"


async def test_an_organiser_with_no_rival_wins_no_stage_and_may_end_the_season(world):
    await season.start(world, world.ann)
    await stage(world, world.ann)
    await world.wait(MINUTE)
    assert "not a win" in saying(world, "🏁 Stage 1")[0].content
    assert "Really end" in await said(world, world.ann, "gp end")


async def erase(world, who):
    await world.press(who, "Erase my data", await paddock.confirm(world, who, "privacy", "Erase"))


async def test_a_driver_erased_in_an_open_stage_keeps_their_place_and_is_a_rival(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await season.start(world, ann)
    for lost, who in enumerate((ann, bob, cat)):
        await finish(world, who, lost)
    await erase(world, bob)
    await erase(world, cat)
    await stage(world)
    series = await gp.stored(world)
    assert [(row.points, row.wins) for row in series.table] == [(100, 1), (85, 0), (75, 0)]
    assert [leader.name for leader in series.leaders] == ["Ann"]
    assert rows(notice_of_results(world))[-1] == "`#3` **75 points** · Former driver · withdrawn"
    assert not paddock.tables_holding(world, "Former driver")


def notice_of_results(world):
    return saying(world, "🏁 Stage")[-1]


async def test_a_driver_removed_after_finishing_is_out_of_the_open_stage(world):
    ann, cat, mod = world.ann, world.cat, world.member("Mod", manage_guild=True)
    await season.start(world, ann)
    await finish(world, cat)
    await gp.confirm(world, mod, "gp kick", driver="Cat")
    assert "You were removed" in await said(world, cat, "gp join")
    await finish(world, ann, lost=1)
    await stage(world)
    assert "Cat" not in notice_of_results(world).content
    assert rows(await standings(world, ann)) == ["`#1` **100 points** · Ann"]


async def test_a_stage_that_nobody_finishes_gets_its_standings_with_the_latest_names(world):
    await season.start(world, world.ann)
    await stage(world, world.ann, world.bob)
    await world.bot.service.db.run("UPDATE names SET name = 'Robert' WHERE name = 'Bob'")
    await stage(world)
    assert "Nobody finished" in notice_of_results(world).content
    assert rows(notice_of_results(world))[-1] == "`#2` **85 points** · Robert"


async def test_a_season_keeps_its_hour_through_summer_time(world):
    await settings.change(world.bot.service, world.guild.id, zone="Europe/Berlin")
    panel = await season.set_up(world, world.ann, "weekly", races=3)
    assert control(panel, "Closing time")["options"][18]["label"] == "Close at 18:00"
    await world.choose(world.ann, "Closing time", "18", panel)
    await world.choose(world.ann, "Calendar", "library", panel)
    await world.press(world.ann, "Start", panel)
    await settings.change(world.bot.service, world.guild.id, zone="Asia/Tokyo")
    state = (await gp.stored(world)).state
    times = [state.closes]
    for _ in range(52):
        times.append(state.close_for(times[-1]))
    assert {time % DAY // HOUR for time in times} == {16, 17}
    assert {datetime.fromtimestamp(time, ZoneInfo("Europe/Berlin")).hour for time in times} == {18}
    assert {(later - time) // HOUR for time, later in pairwise(times)} == {167, 168, 169}
