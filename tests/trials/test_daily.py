from bot.core.outages import SHORT_ONES_KEPT as SHORT_GAPS_KEPT
from bot.servers.model import Day
from bot.trials.model.daily import streak
from tests.support import trials
from tests.support.paddock import dash_in, query, seated, store
from tests.support.trials import daily, labels, saying
from tests.support.world import DAY, HOUR, MINUTE, answer, said

BULLETIN = "Today's track is open"


async def test_a_daily_needs_no_setting_up_and_is_made_once(world):
    ann, bob = world.ann, world.bob
    offers = [(who, "Skip", answer(await world.slash(who, "daily"))) for who in (ann, bob)]
    await world.taps(*((who, text, offer.message) for who, text, offer in offers))
    assert query(world, "SELECT count(*) FROM trials") == [(1,)]
    view = await trials.drive(world, ann, offers[0][2])
    assert "Diamond" in view.content and "streak: **1 day**" in view.content
    assert not world.posts() and not query(world, "SELECT 1 FROM deadlines")

    assert "`#1` **5 pts** · 1 day · Ann" in await said(world, ann, "leaderboard")
    assert "December" not in labels(answer(await world.slash(ann, "leaderboard")))
    assert "Ann" not in await said(world, bob, "leaderboard")
    assert await said(world, ann, "profile") == (
        "## Ann\n### Time trials\n1 trial · 💎 1\n🔥 Daily streak: **1 day**"
    )
    elsewhere = world.env.create_guild("Other")
    await daily(world, elsewhere.add_member(ann.user), elsewhere.create_text_channel("racing"))
    assert query(world, "SELECT count(DISTINCT layout) FROM trials") == [(2,)]

    await world.wait(DAY)
    await store(world, [(seated(ann, bob), dash_in(3, 6))])
    board = answer(await world.slash(bob, "leaderboard"))
    await world.press(bob, "This month's dailies", board)
    assert "Ann" in board.content
    await world.press(bob, "Ratings", board)
    assert "rated" in board.content
    assert query(world, "SELECT count(*) FROM trials") == [(2,)]


async def test_a_month_of_dailies(world):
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
    assert post.content.count("`#") == 2 and post.attachments[0].filename == "trial-1.gif"
    assert query(world, "SELECT count(*) FROM trials") == [(1,)], "the post made a track"
    assert "Your first run counts" in answer(await world.press(ann, "Drive", post)).content
    table = answer(await world.press(world.cat, "Yesterday", post))
    assert "final" in table.content
    assert answer(await world.press(world.cat, "Replay", table)).attachments
    await day(ann)

    # Neither a later hour nor an earlier one gives a second run or breaks the streak.
    for hour in "9", "3":
        await trials.drive_unseen(world, ann, await daily(world, ann))
        await world.slash(manager, "settings server", daily_hour=hour)
        assert "Diamond" in (await daily(world, ann)).content
        assert len(await day()) <= 1
    [post] = await day(ann)  # the 5th, which is stretched to 03:00 on the 7th
    assert "Yesterday on" in post.content
    assert "streak: **5 days**" in (await daily(world, ann)).content

    quiet = [len(await day()) for _ in range(10)]  # 6 to 15 January
    assert quiet == [1] * 7 + [0] * 3
    assert not query(world, "SELECT 1 FROM deadlines")
    assert "streak: **0 days** (best 5)" in await said(world, ann, "profile")
    [post] = await day(bob)
    assert "Bob" in post.content

    posted = len(world.posts())
    await world.restart(down_for=4 * DAY)
    await world.wait(MINUTE)
    [post] = world.posts()[posted:]
    assert labels(post) == ["Drive"]

    await world.press(
        manager, "Stop the daily post", answer(await world.slash(manager, "settings server"))
    )
    assert not await day(bob) and not query(world, "SELECT 1 FROM deadlines")
    await world.wait(10 * DAY)  # to 1 February
    table = answer(await world.slash(ann, "leaderboard"))
    assert "February 2026" in table.content and "No points" in table.content
    await world.press(ann, "January", table)
    assert "👉 `#1` **25 pts** · 5 days · Ann\n`#2` **15 pts** · 3 days · Bob" in table.content
    assert len(saying(world, BULLETIN)) == len(world.posts())
    assert world.pings(ann) == world.pings(bob) == 0


async def test_an_outage_of_a_day_or_more_ends_no_streak(world):
    ann, service = world.ann, world.bot.service

    async def outage(seconds):
        service.timer.stop()
        await world.wait(seconds)
        service.timer.start(service.now())

    await trials.drive_unseen(world, ann, await daily(world, ann))
    await world.wait(DAY + 3 * HOUR)
    await outage(2 * DAY)  # from early on the 2nd, before Ann has driven, to the 4th
    assert (await said(world, ann, "profile")).endswith("streak: **1 day**")
    await trials.drive_unseen(world, ann, await daily(world, ann))
    for _ in range(SHORT_GAPS_KEPT + 1):
        await outage(MINUTE)
    assert (await said(world, ann, "profile")).endswith("streak: **2 days**")

    await world.wait(DAY)
    await outage(HOUR)  # which leaves time enough to drive on the 5th
    await world.wait(DAY)
    assert "streak: **0 days** (best 2)" in await said(world, ann, "profile")


def test_an_outage_excuses_only_the_days_that_it_touched():
    first, fifth = Day(100, 101 * DAY, None), Day(104, 105 * DAY, None)
    assert streak([first, fifth], fifth, [(102 * DAY - 1, 103 * DAY + 1)]) == (2, 2)
    assert streak([first, fifth], fifth, [(102 * DAY, 104 * DAY)]) == (1, 1)
    assert streak([first, fifth], fifth, [(101 * DAY, 103 * DAY)]) == (1, 1)
    assert streak([first, fifth], fifth, [(0, 104 * DAY)]) == (1, 1), "a clock that began at 1970"


async def test_a_daily_that_is_cut_off_leads_to_todays(world):
    view = await daily(world, world.ann)
    run = await trials.run_on(world, view)
    assert labels(view) == []
    await world.wait(DAY)
    await trials.drive(world, world.ann, view, moves=1)
    assert "does not count" in view.content and labels(view) == ["Today's track"]
    await world.press(world.ann, "Today's track", view)
    assert "Your first run counts" in view.content
    assert (await trials.run_on(world, view)).trial.number == run.trial.number + 1


async def test_a_setting_changed_just_after_the_hour_keeps_that_days_post(world):
    manager = world.member("Boss", manage_guild=True)
    await world.wait(HOUR)
    await world.slash(manager, "settings server", daily_channel=world.channel)
    [(due,)] = query(world, "SELECT due FROM deadlines")
    await world.wait(due - world.bot.service.now() - 1)
    other = world.guild.create_text_channel("daily")
    await world.slash(manager, "settings server", daily_channel=other)
    await world.wait(MINUTE)
    assert len(saying(world, BULLETIN, other)) == 1
