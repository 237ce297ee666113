"""Who has a say in a Grand Prix, who takes its title, and what must not hold it up."""

from dataclasses import replace

from simcord.backend.serializers import guild_create_payload

from benchmarks.solver import open_road
from bot.catalogue.store import layouts
from bot.game.rules import Rules
from bot.grand_prix import store
from bot.grand_prix.model.races import Phase
from bot.grand_prix.model.series import Status
from bot.grand_prix.service.calendars import fixture_on
from tests.support import grand_prix as gp
from tests.support import trials
from tests.support.grand_prix import INTERVAL, WAIT, WIN, notice, saying
from tests.support.workshop_kit import labels
from tests.support.world import DAY, HOUR, answer, said
from tracks.library import library


async def test_someone_who_has_withdrawn_is_told_that_is_why_they_have_no_vote(world):
    await gp.start(world, world.ann, world.bob)
    await gp.confirm(world, world.bob, "gp leave", "Withdraw")
    assert "no longer in" in await said(world, world.bob, "gp kick", driver="Ann")


async def test_a_track_too_hard_to_solve_is_replaced(world):
    await gp.start(world, world.ann)
    track = replace(open_road(200, 200, 9, lap=True), name="Airfield")
    async with world.bot.service.db.transaction() as transaction:
        series = await store.load(transaction, 1)
        series.calendar[1], series.state.rules = fixture_on(track), Rules(laps=5)
        await layouts.save(transaction, track)
        await store.save(transaction, series)
    await gp.race(world, (world.ann, WIN))
    assert saying(world, "**Airfield** cannot be raced under these rules")


async def test_those_who_have_not_raced_have_no_vote_and_block_none(world):
    await gp.start(world, world.ann, computers=1)
    await world.slash(world.bob, "gp join")
    assert "who have raced" in await said(world, world.bob, "gp end")
    await gp.confirm(world, world.ann, "gp end")
    assert (await gp.stored(world)).status is Status.ENDED


async def test_a_driver_retired_by_the_clock_blocks_no_vote(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.member("Dan")
    await gp.start(world, ann, bob, cat, dan, first="Oval", clock="60")
    while (heat := await world.heat()).race.cars[heat.seat_of(dan.id)].running:
        while due := await world.to_move(ann, bob, cat):
            await world.press(due[0], WAIT)
        await world.wait(60)
    await gp.confirm(world, ann, "gp end")
    assert saying(world, "That needs 2 more drivers")


async def test_a_removed_driver_takes_no_title(world):
    await gp.start(world, world.ann, world.bob)
    for _ in range(2):
        await gp.race(world, (world.ann, WIN), (world.bob, WAIT))
        await world.wait(INTERVAL)
    await gp.confirm(world, world.member("Mod", manage_messages=True), "gp kick", driver="ann")
    assert "**Bob** wins the Grand Prix!\n5 points · 1 win" in notice(world).content
    assert "Ann · removed" in await said(world, world.bob, "gp standings")


async def test_a_title_takes_a_point(world):
    await gp.start(world, world.ann, world.bob)
    mod = world.member("Mod", manage_messages=True)
    await gp.confirm(world, world.ann, "race leave", "Retire my car")
    await gp.confirm(world, mod, "gp kick", driver="Bob")
    for _ in range(2):
        await world.wait(INTERVAL)
        await gp.confirm(world, world.ann, "race leave", "Retire my car")
    assert "Nobody who is still in it scored" in notice(world).content
    assert "title" not in await said(world, world.ann, "profile")


async def test_the_picker_has_one_direct_message_however_often_the_notice_fails(world):
    await gp.start(world, world.ann, world.bob, calendar="1")
    await world.slash(world.ann, "race notify", by="dm")
    await gp.race(world, (world.ann, WIN), (world.bob, WAIT))
    await world.deny("send_messages")
    await gp.confirm(world, world.bob, "gp leave", "Withdraw")
    for _ in range(3):
        await world.wait(HOUR)
    assert sum("next track" in m.content for m in world.ann.user.dm_channel.history()) == 1


async def test_a_pick_is_for_this_channels_series(world):
    ann, elsewhere = world.ann, world.guild.create_text_channel("elsewhere")
    await gp.start(world, ann, calendar="1")
    await gp.race(world, (ann, WIN))
    first, world.channel = world.channel, world.guild.create_text_channel("second")
    await world.slash(ann, "gp new", track="Hop")
    await gp.set_option(world, ann, "calendar", "1")
    await world.press(ann, "Start")
    await gp.race(world, (ann, WIN))

    card = answer(await world.slash(ann, "track show", elsewhere, track="oval"))
    assert labels(card) == ["Race it"]
    for channel, meant in (world.channel, world.channel), (elsewhere, first):
        card = answer(await world.slash(ann, "track show", channel, track="oval"))
        picked = answer(await world.press(ann, "Race it next", card))
        assert f"<#{meant.id}>" in picked.content


async def test_a_vote_is_asked_again_when_the_bot_is_added_back(world):
    await gp.start(world, world.ann, world.bob)
    await gp.confirm(world, world.member("Mod", manage_messages=True), "race end")
    backend = world.env.backend
    backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    await world.wait(3 * DAY)
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[world.guild.id]))
    await world.env.settle()
    await world.wait(HOUR)
    assert (await gp.stored(world)).state.phase is Phase.UNDECIDED
    [asked] = saying(world, "Run it again, or skip it")
    assert f"<t:{(await gp.stored(world)).state.due}:R>" in asked.content


async def test_a_drawn_track_gives_way_to_the_hosts_choice_of_it(world):
    await world.slash(world.ann, "gp new")
    keys = {track.digest: key for key, track in library().items()}
    for option, race in ("track", 1), ("fixture2", 2):
        wanted = (await gp.stored(world)).calendar[race].layout
        await gp.set_option(world, world.ann, option, keys[wanted])
        calendar = [fixture.layout for fixture in (await gp.stored(world)).calendar]
        assert calendar[race - 1] == wanted and len(set(calendar)) == 3


async def test_a_lone_rival_cannot_remove_a_driver(world):
    await gp.start(world, world.ann, world.bob, clock="0")
    while due := await world.to_move(world.bob):
        await world.press(due[0], WAIT)
    await world.wait(2 * DAY + HOUR)
    assert "two people who agree" in await said(world, world.bob, "gp kick", driver="Ann")


async def test_only_a_channel_that_is_gone_forgets_a_series(world):
    await gp.start(world, world.ann, calendar="1")
    await gp.race(world, (world.ann, WIN))
    world.env.inject_error("POST", "/channels/*/messages", status=404, code=10015)
    await world.slash(world.ann, "gp pick", track="Hop")
    await world.wait(3 * INTERVAL)
    assert (await gp.stored(world)).live and await world.heat()


async def keep_waiting(world, absent, present):
    """With no clock, until `absent` is holding the race up."""
    while await world.to_move(present):
        await world.press(present, WAIT)
    await world.wait(2 * DAY + HOUR)
    assert await world.to_move(absent)


async def test_a_lone_rival_cannot_have_a_race_skipped(world):
    ann, bob = world.ann, world.bob
    await gp.start(world, ann, bob, clock="0")
    await keep_waiting(world, bob, ann)
    pinged = world.pings(bob)
    await gp.confirm(world, ann, "race end")
    [question] = saying(world, "Run it again, or skip it")
    assert world.pings(bob) == pinged + 1
    await world.press(ann, "Skip it", question)
    assert saying(world, "skipped only if nobody wants") and not saying(world, "do nothing")
    await world.press(bob, "Run it again", question)
    await world.wait(2 * DAY + HOUR)
    assert (await gp.stored(world)).done == 0 and await world.heat()


async def test_ending_the_series_takes_two_where_ending_its_race_would(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await gp.start(world, ann, bob, cat, clock="0", preset="Play-by-post")
    for who, arrow in (cat, WIN), (ann, WAIT), (bob, WAIT):
        await world.press(who, arrow)
    await gp.confirm(world, cat, "gp leave", "Withdraw")
    await keep_waiting(world, bob, ann)
    await gp.confirm(world, ann, "gp end")
    assert (await gp.stored(world)).live and await world.heat()


async def test_a_champion_does_not_drive_a_later_race_on_an_open_trials_track(world):
    await trials.challenge(world, world.bob, track="oval")
    await gp.open_lobby(world, world.ann, computers=1, fixture2="oval")
    await world.choose(world.ann, "Change a computer", "Axle champion")
    await world.press(world.ann, "Start")
    await gp.race(world, (world.ann, WIN))
    await world.wait(INTERVAL)
    assert [seat.level for seat in (await world.heat()).seats if seat.level] == ["club"]
