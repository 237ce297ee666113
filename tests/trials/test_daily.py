import asyncio
from dataclasses import replace

import pytest

from bot.core.refusal import Person
from bot.servers import service as settings
from bot.trials.model.trial import Course
from tests.support import trials
from tests.support.paddock import DASH, IN, PAR, dash_in, query, seated, store
from tests.support.trials import daily, in_bot, labels, press_all, saying
from tests.support.world import DAY, HOUR, MINUTE, answer, control, said

BULLETIN = "Open until"


async def test_a_daily_needs_no_setting_up_and_is_made_once(world):
    ann, bob = world.ann, world.bob
    offers = [(who, "Skip", answer(await world.slash(who, "daily"))) for who in (ann, bob)]
    await world.taps(*((who, text, offer.message) for who, text, offer in offers))
    assert query(world, "SELECT count(*) FROM trials") == [(1,)]
    view = await trials.drive(world, ann, offers[0][2])
    assert "Diamond" in view.content and "streak: **1 day**" in view.content
    assert not world.posts()

    assert "#1 **5 points** · 1 day · Ann" in await said(world, ann, "leaderboard")
    assert "December 2025" not in labels(answer(await world.slash(ann, "leaderboard")))
    assert "Ann" not in await said(world, bob, "leaderboard")
    assert await said(world, ann, "profile") == (
        "## Ann\n### Time trials\n1 trial · 💎 ×1\n🔥 Daily streak: **1 day**"
    )
    elsewhere = world.env.create_guild("Other")
    await daily(world, elsewhere.add_member(ann.user), elsewhere.create_text_channel("racing"))
    assert query(world, "SELECT count(DISTINCT layout) FROM trials") == [(2,)]

    await world.wait(DAY + HOUR)
    await store(world, [(seated(ann, bob), dash_in(3, 6))])
    board = answer(await world.slash(bob, "leaderboard"))
    await world.press(bob, "This month's dailies", board)
    assert "Ann" in board.content
    await world.press(bob, "Ratings", board)
    assert "Leaderboard" in board.content
    assert query(world, "SELECT count(*) FROM trials") == [(2,)]


async def test_a_month_of_dailies(world, short_dailies):
    ann, bob, manager = world.ann, world.bob, world.member("Boss", manage_guild=True)
    chosen = {"daily_channel": world.channel}
    assert "Manage Server" in await said(world, ann, "settings server", **chosen)
    await world.deny("send_messages")
    assert "**Send Messages**" in await said(world, manager, "settings server", **chosen)
    await world.deny()
    await world.slash(manager, "settings server", **chosen)
    await world.deny("attach_files")
    assert "no longer post there" in await said(world, ann, "settings server")
    await world.deny()
    await world.wait(12 * HOUR)  # so each day is seen at noon

    async def day(*drivers):
        """Drive today's track, and return what is posted by this time tomorrow."""
        posted = len(world.posts())
        for who in drivers:
            await trials.drive_unseen(world, who, await daily(world, who))
        await world.wait(DAY)
        return world.posts()[posted:]

    [post] = await day(ann, bob)  # 1 January
    assert post.content.count("\n#1") == 2 and post.attachments[0].filename == "track.png"
    assert "Your first run counts" in answer(await world.press(ann, "Today's track", post)).content
    table = answer(await world.press(world.cat, "Full table", post))
    assert "Closed" in table.content
    assert answer(await world.press(world.cat, "Replay", table)).attachments
    await day(ann)

    # Neither a later hour nor an earlier one gives a second run or breaks the streak.
    for hour in "9", "3":
        await trials.drive_unseen(world, ann, await daily(world, ann))
        await world.slash(manager, "settings server", daily_hour=hour)
        assert "Diamond" in (await daily(world, ann)).content
        assert len(await day()) <= 1
    [post] = await day(ann)  # the 5th, which is stretched to 03:00 on the 7th
    assert "### Results · Sun" in post.content
    assert "streak: **5 days**" in (await daily(world, ann)).content

    quiet = [len(await day()) for _ in range(10)]  # 6 to 15 January
    assert quiet == [1] * 7 + [0] * 3
    assert query(world, "SELECT kind FROM deadlines") == [("month-end",)]
    assert "streak: **0 days** · Best: 5" in await said(world, ann, "profile")
    [post] = await day(bob)
    assert "Bob" in post.content

    posted = len(world.posts())
    await world.restart(down_for=4 * DAY)
    await world.wait(MINUTE)
    [post] = world.posts()[posted:]
    assert labels(post) == ["Today's track", "Past days", "Remind me"]

    await world.press(
        manager, "Stop the daily post", answer(await world.slash(manager, "settings server"))
    )
    assert not await day(bob)
    await world.wait(10 * DAY)  # to 1 February
    table = answer(await world.slash(ann, "leaderboard"))
    assert "February 2026" in table.content and "No points" in table.content
    await world.press(ann, "January 2026", table)
    assert "#1 **25 points** · 5 days · Ann 👈\n#2 **15 points** · 3 days · Bob" in table.content
    assert len(saying(world, BULLETIN)) == len(world.posts())
    assert world.pings(ann) == world.pings(bob) == 0


async def test_a_daily_that_is_cut_off_leads_to_todays(world, short_dailies):
    view = await daily(world, world.ann)
    run = await trials.run_on(world, view)
    assert labels(view) == ["Past days"]
    await world.wait(DAY + 5 * MINUTE)
    await trials.drive(world, world.ann, view, moves=1)
    assert "does not count" in view.content and labels(view) == ["Today's track"]
    await world.press(world.ann, "Today's track", view)
    assert "Your first run counts" in view.content
    assert (await trials.run_on(world, view)).trial.number == run.trial.number + 1


async def test_a_setting_changed_just_after_the_hour_keeps_that_days_post(world, short_dailies):
    manager = world.member("Boss", manage_guild=True)
    await world.wait(HOUR)
    await world.slash(manager, "settings server", daily_channel=world.channel)
    [(due,)] = query(world, "SELECT due FROM deadlines WHERE kind = 'daily-turn'")
    await world.wait(due - world.bot.service.now() - 1)
    other = world.guild.create_text_channel("daily")
    await world.slash(manager, "settings server", daily_channel=other)
    await world.wait(MINUTE)
    assert len(saying(world, BULLETIN, other)) == 1


async def test_a_run_under_way_at_midnight_has_five_minutes(world, short_dailies):
    ann, bob = world.ann, world.bob
    await world.wait(DAY - 2 * MINUTE)
    anns, bobs = await daily(world, ann), await daily(world, bob)
    await world.wait(6 * MINUTE)
    anns = await daily(world, ann)  # as if she had lost the message
    assert labels(anns) == ["Today's track"]
    await press_all(world, ann, anns, IN[3])
    assert "Thu" in anns.content and "Fri" in (await daily(world, ann)).content
    assert "Diamond" in anns.content and "streak: **1 day**" in anns.content
    assert "Hurry!" in (await press_all(world, bob, bobs, IN[3][:1])).content
    await world.wait(MINUTE + 1)
    assert "does not count" in (await press_all(world, bob, bobs, IN[3][1:])).content


async def test_an_outage_over_midnight_leaves_a_run_its_five_minutes(world, short_dailies):
    ann, bob = world.ann, world.bob
    await world.wait(DAY - 2 * MINUTE)
    anns, bobs = await daily(world, ann), await daily(world, bob)
    await world.restart(down_for=10 * MINUTE)
    await world.wait(4 * MINUTE)
    assert "Diamond" in (await press_all(world, ann, anns, IN[3])).content
    await world.wait(MINUTE + 1)
    assert "does not count" in (await press_all(world, bob, bobs, IN[3])).content


async def test_past_days_are_open_to_someone_who_missed_them(world, short_dailies):
    ann, bob = world.ann, world.bob
    view = await daily(world, ann)
    assert "no past days" in answer(await world.press(ann, "Past days", view)).content
    await trials.drive_unseen(world, ann, view)
    await world.wait(3 * DAY)
    assert "3 moves 💎" in answer(await world.press(ann, "Past days", view)).content
    past = answer(await world.press(bob, "Past days", await daily(world, bob)))
    [day] = control(past, "Open a day")["options"]
    await world.choose(bob, "Open a day", day["value"], past)
    assert "1 Jan" in past.content and "Ann" in past.content
    assert answer(await world.press(bob, "Replay", past)).attachments
    assert "3 moves · Ann" in answer(await world.press(bob, "Practise", past)).content


async def test_the_post_names_fifty_drivers_and_cheers(world, short_dailies):
    await in_bot(
        world, settings.change(world.bot.service, world.guild.id, daily_channel=world.channel.id)
    )
    people = [Person(9000 + n, f"{n:02}" + "_*" * 15) for n in range(49)]
    ann, bob = Person(1, "Ann"), Person(2, "Bob")
    await world.wait(HOUR)
    for day in range(7):
        await trials.finish_daily(world, bob, lost=1 if day < 5 else 3)
        await trials.finish_daily(world, ann, lost=0 if day == 6 else 1 + (day == 0))
        for lost, person in enumerate(people if day == 6 else ()):
            await trials.finish_daily(world, person, lost=1 + lost % 5)
        await world.wait(DAY)
    *_, before, post = (it.content for it in world.posts())
    assert "Ann now leads the month!" in before and "leads" not in post
    assert "A first Diamond for Ann!" in post and "7 days for Ann and Bob!" in post
    assert all(f" {person.name[:2]}\\_" in post for person in people) and len(post) <= 2000
    assert "streak" not in before and "Diamond" not in before


async def test_the_post_names_those_who_tie_alike(world, short_dailies):
    service = world.bot.service
    await in_bot(world, settings.change(service, world.guild.id, daily_channel=world.channel.id))
    await world.wait(HOUR)
    for number, name in enumerate("ABCDEF"):
        await trials.finish_daily(world, Person(1 + number, name), lost=min(number, 1))
    await world.wait(DAY)
    assert "#1 **3 moves** 💎 · A\n★★★ B, C, D, E, F" in world.posts()[-1].content


@pytest.fixture
def tracks_made(monkeypatch):
    """When each track was begun. It takes 20 seconds, and is named after its date."""
    begun = []

    async def slow_course(service, day):
        async with service.locks["fresh course"]:
            begun.append(service.now())
            await asyncio.sleep(20)
        return Course(replace(DASH, name=f"For {day:%d}"), PAR, (1, 1))

    monkeypatch.setattr("bot.trials.service.daily.fresh_course", slow_course)
    return begun


async def posting_servers(world, count):
    await world.wait(HOUR)
    channels = [world.env.create_guild(f"{n}").create_text_channel("daily") for n in range(count)]
    await world.env.settle()
    for channel in channels:
        change = settings.change(world.bot.service, channel.guild.id, daily_channel=channel.id)
        await in_bot(world, change)
    return channels


async def test_tracks_are_made_through_the_day_before_and_none_at_its_turn(world, tracks_made):
    midnight = world.bot.service.now() + DAY
    channels = await posting_servers(world, 5)
    await world.wait(DAY - HOUR - MINUTE)
    assert len(tracks_made) == 5 and max(tracks_made) - min(tracks_made) > HOUR
    assert not query(world, "SELECT 1 FROM trials UNION SELECT 1 FROM layouts")
    await world.restart()
    await world.wait(17 * MINUTE)
    assert all("For 02" in world.posts(channel)[0].content for channel in channels)
    assert not [time for time in tracks_made if midnight <= time < midnight + 5 * MINUTE]
    assert not query(world, "SELECT 1 FROM next_tracks WHERE date = '2026-01-02'")


@pytest.mark.parametrize(("zone", "date"), [("Europe/Paris", 3), ("America/New_York", 2)])
async def test_a_track_made_ahead_suits_its_day_after_a_new_zone(world, tracks_made, zone, date):
    [channel] = await posting_servers(world, 1)
    await world.wait(DAY - HOUR - MINUTE)
    await in_bot(world, settings.change(world.bot.service, channel.guild.id, zone=zone))
    await world.wait(DAY)
    assert f"For {date:02}" in world.posts(channel)[0].content
    assert query(world, "SELECT date FROM trials") == [(f"2026-01-{date:02}",)]
    assert not query(world, f"SELECT 1 FROM next_tracks WHERE date <= '2026-01-{date:02}'")


async def test_after_a_long_outage_no_post_waits_long_for_its_track(world, tracks_made):
    channels = await posting_servers(world, 8)
    await world.restart(down_for=DAY)
    await world.wait(5 * MINUTE)
    pictured = [bool(post.attachments) for channel in channels for post in world.posts(channel)]
    assert len(pictured) == 8 and 0 < sum(pictured) < 8
