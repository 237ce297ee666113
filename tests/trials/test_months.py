"""How a month of dailies ends."""

import pytest

from bot.admin.service import privacy
from bot.core.refusal import Person
from bot.servers import service as settings
from bot.trials.service import months, runs
from tests.support.paddock import query, tables_holding
from tests.support.trials import daily, finish_daily, in_bot, saying
from tests.support.world import DAY, HOUR, MINUTE, answer, said

pytestmark = pytest.mark.usefixtures("short_dailies")


async def last_days(world, *days):
    """Have January end with days on which each person loses so many moves."""
    await world.wait((31 - len(days)) * DAY + HOUR)
    made = []
    for lost in days:
        for who in lost:
            made.append(await finish_daily(world, Person(who.id, who.name), lost[who]))
        await world.wait(DAY)
    return made


async def champions(world):
    titles = await months.champions_in(world.bot.service.db, world.guild.id)
    return [[name for _, name in title.champions] for title in titles]


async def test_the_channel_gets_the_podium_and_a_strike_amends_it(world):
    ann, bob, cat, service = world.ann, world.bob, world.cat, world.bot.service
    await in_bot(world, settings.change(service, world.guild.id, daily_channel=world.channel.id))
    made = await last_days(world, {ann: 0, bob: 1, cat: 3}, {ann: 0, bob: 0, cat: 3})
    [post] = saying(world, "won the month")
    assert "**Ann** won" in post.content and post.attachments[0].filename == "podium.png"
    assert not saying(world, "leads the month")
    assert "🏆 1 month of dailies won" in await said(world, ann, "profile")
    assert "month" not in (await said(world, bob, "profile")).lower()
    assert not (await world.slash(bob, "daily")).followups, "the channel has had it"
    assert " · **Ann**" in await said(world, bob, "gp history")

    await in_bot(world, runs.strike(service, world.guild.id, made[2].id))
    await in_bot(world, runs.strike(service, world.guild.id, made[0].id))
    await world.wait(MINUTE)
    [_, amended] = saying(world, "won the month")
    assert "title has changed" in amended.content and "**Bob** won" in amended.content
    assert await champions(world) == [["Bob"]]


async def test_with_no_channel_each_driver_sees_it_once_and_level_leaders_share(world):
    ann, bob = world.ann, world.bob
    await last_days(world, {ann: 0, bob: 1}, {ann: 1, bob: 0})
    result = await world.slash(ann, "daily")
    assert "**Ann and Bob** won the month together" in result.response.content
    assert result.response.ephemeral and result.response.attachments
    assert "Your first run counts" in answer(result).content
    assert "won" not in (await world.slash(ann, "daily")).response.content
    assert "Your first run counts" in (await daily(world, world.cat)).content, "a newcomer"
    assert "won" in (await world.slash(bob, "daily")).response.content
    assert not world.posts()


async def test_a_run_in_its_last_minutes_is_not_shown_the_points_to_beat(world):
    await world.wait(DAY - 2 * MINUTE)
    await finish_daily(world, Person(world.ann.id, "Ann"))
    await daily(world, world.bob)
    await world.wait(3 * MINUTE)
    assert "Ann" not in await said(world, world.bob, "leaderboard")
    await world.wait(5 * MINUTE)
    assert "Ann" in await said(world, world.bob, "leaderboard")


async def test_a_title_needs_a_rival(world):
    await last_days(world, {world.ann: 0})
    assert await champions(world) == []
    assert "needs a rival" in (await world.slash(world.ann, "daily")).response.content


async def test_a_former_driver_keeps_their_place_and_links_no_two_months(world):
    ann, bob, cat, service = world.ann, world.bob, world.cat, world.bot.service
    await last_days(world, {ann: 0, bob: 1, cat: 1}, {ann: 0, bob: 1, cat: 3})
    await finish_daily(world, Person(ann.id, "Ann"))
    await world.slash(ann, "daily")
    for who in ann, cat:
        await in_bot(world, privacy.erase(service, who.id))
    await finish_daily(world, Person(bob.id, "Robert"))
    table = answer(await world.slash(cat, "leaderboard"))
    await world.press(cat, "January 2026", table)
    assert (
        "#1 **10 points** · 2 days · Former driver\n#2 **8 points** · 2 days · Robert\n"
        "#3 **6 points** · 2 days · Former driver"
    ) in table.content
    assert await champions(world) == [[""]] and not tables_holding(world, ann.id)
    assert query(world, "SELECT count(DISTINCT former) FROM runs") == [(3,)]


async def test_months_go_by_the_servers_own_calendar(world):
    service = world.bot.service
    await in_bot(world, settings.change(service, world.guild.id, zone="Pacific/Auckland"))
    await world.wait(30 * DAY + 10 * HOUR)  # 23:00 on the 31st there
    for who in world.ann, world.bob:
        await finish_daily(world, Person(who.id, who.name))
    await world.wait(HOUR + 10 * MINUTE)
    assert await champions(world) == [["Ann", "Bob"]]
    run = await finish_daily(world, Person(world.ann.id, "Ann"))
    assert str(run.trial.date) == "2026-02-01"
