"""Points that are won stand, and a title changes only by a moderator's open hand."""

import json
from dataclasses import replace

from bot.core.database import Transaction
from bot.grand_prix import store
from tests.support import grand_prix as gp
from tests.support import paddock
from tests.support.grand_prix import INTERVAL, WAIT, WIN, notice, rows, saying
from tests.support.world import DAY, MINUTE, answer, said


async def won_by(world, winner, *others):
    await gp.race(world, (winner, WIN), *((other, WAIT) for other in others))
    await world.wait(INTERVAL)


async def test_the_leader_cannot_be_voted_out_and_keeps_the_title_if_absent(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await gp.start(world, ann, bob, cat, clock="0")
    for _ in range(2):
        while heat := await world.heat():
            driver = next(d for d in (ann, bob, cat) if heat.seat_of(d.id) in heat.awaited)
            await world.press(driver, WIN if driver is ann or heat.race.round > 1 else WAIT)
        await world.wait(INTERVAL)
    assert "holding a race up" in await said(world, bob, "gp kick", driver="Ann")

    while due := await world.to_move(bob, cat):
        await world.press(due[0], WAIT)
    await world.wait(2 * DAY + MINUTE)
    await gp.confirm(world, bob, "gp kick", driver="Ann")
    await world.press(cat, "Agree", saying(world, "wants to remove Ann")[0])
    await won_by(world, bob, cat)
    assert "Ann · removed in round" in world.result().content
    assert "**Ann** wins the Grand Prix" in notice(world).content


async def test_a_moderator_is_warned_and_the_table_agrees_with_the_podium(world):
    ann, bob, mod = world.ann, world.bob, world.member("Mod", manage_guild=True)
    await gp.start(world, ann, bob)
    await won_by(world, ann, bob)
    await won_by(world, ann, bob)
    assert "They lead the Grand Prix" in await said(world, mod, "settings bar", player=ann.user)
    question = answer(await world.slash(mod, "gp kick", driver="Ann"))
    assert "⚠️ Grand Prix 1: The lead goes to **Bob**" in question.content
    await world.press(mod, "Yes", question)
    await world.wait(INTERVAL)
    assert "**Bob** wins the Grand Prix" in notice(world).content
    first, last = rows(answer(await world.slash(bob, "gp standings")))
    assert first.startswith("`#1` **5 points**") and last.startswith("`–` **6 points**")


async def test_a_strike_that_changes_the_champion_says_so_before_and_after(world):
    ann, bob, mod = world.ann, world.bob, world.member("Mod", manage_guild=True)
    await gp.start(world, ann, bob)
    for winner, loser in (ann, bob), (bob, ann), (ann, bob):
        await won_by(world, winner, loser)
    assert "Grand Prix 1 · Race 3 of 3" in world.result().content
    question = answer(await world.slash(mod, "settings strike"))
    assert "Grand Prix 1 · Race 3 of 3" in question.content
    assert "⚠️ Grand Prix 1: The title goes to" in question.content
    await world.press(mod, "Strike it out", question)
    assert "changes the title" in notice(world).content
    assert "share the title" in notice(world).content


async def test_a_series_with_no_rival_has_no_title(world):
    await gp.start(world, world.ann)
    for _ in range(3):
        await won_by(world, world.ann)
    assert "A title takes a rival" in notice(world).content
    assert "title" not in await said(world, world.ann, "profile")


async def test_the_last_person_to_leave_can_come_back_or_close_it(world):
    ann = world.ann
    await gp.start(world, ann, computers=1)
    await gp.confirm(world, ann, "gp leave", "Withdraw")
    await world.wait(DAY)
    assert "needs a driver" in notice(world).content
    await world.slash(ann, "gp join")
    await world.wait(INTERVAL)
    assert "Ann" in await gp.seated(world)
    await gp.confirm(world, ann, "gp leave", "Withdraw")
    await gp.confirm(world, ann, "gp end")
    assert not (await gp.stored(world)).live


async def test_a_driver_keeps_one_number_and_the_board_names_the_race(world):
    ann, bob, twin = world.ann, world.bob, world.member("Ann")
    await gp.start(world, ann, bob)
    numbers = {ann.id: set(), bob.id: set(), twin.id: set()}
    await world.slash(twin, "gp join")
    for race in 1, 2, 3:
        heat = await world.heat()
        assert f"Race {race} of 3" in world.board().content
        for seat, livery in zip(heat.seats, heat.liveries, strict=True):
            numbers[seat.user].add(livery.number)
        await gp.race(world, (ann, WIN), (bob, WIN), (twin, WIN))
        await world.wait(INTERVAL)
    assert sorted(map(sorted, numbers.values())) == [[1], [2], [3]]
    assert f"Ann ({twin.mention})" in await said(world, bob, "gp standings")


async def test_a_download_has_a_drivers_votes(world):
    await gp.start(world, world.ann, world.bob)
    await gp.confirm(world, world.ann, "gp end")
    [file] = (await paddock.confirm(world, world.ann, "privacy", "Download")).attachments
    assert list(json.loads(await file.read())["series"][0]["votes"]) == ["end 0"]


async def absent_in_the_last_race(world, leader, *others):
    await gp.start(world, leader, *others, clock="0")
    for _ in range(2):
        while heat := await world.heat():
            driver = next(d for d in (leader, *others) if heat.seat_of(d.id) in heat.awaited)
            await world.press(driver, WIN if driver is leader or heat.race.round > 1 else WAIT)
        await world.wait(INTERVAL)
    while due := await world.to_move(*others):
        await world.press(due[0], WAIT)
    await world.wait(2 * DAY + MINUTE)


async def test_a_title_that_nobody_can_catch_outlives_an_early_end(world):
    ann, bob = world.ann, world.bob
    await absent_in_the_last_race(world, ann, bob)
    question = answer(await world.slash(bob, "gp end"))
    assert "title goes to **Ann**" in question.content
    await world.press(bob, "Yes", question)
    assert "**Ann** wins the Grand Prix" in notice(world).content
    assert not await world.heat()
    assert "1 Grand Prix title" in await said(world, ann, "profile")


async def test_a_moderator_who_agrees_to_a_ballot_takes_no_title(world):
    ann, bob, mod = world.ann, world.bob, world.member("Mod", manage_guild=True)
    await absent_in_the_last_race(world, ann, bob, mod)
    pings = world.pings(mod)
    await gp.confirm(world, bob, "gp kick", driver="Ann")
    assert world.pings(mod) == pings + 1
    await world.press(mod, "Agree", saying(world, "wants to remove Ann")[0])
    await won_by(world, bob, mod)
    assert "**Ann** wins the Grand Prix" in notice(world).content


async def test_a_vote_to_remove_lapses_when_the_driver_comes_back(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await gp.start(world, ann, bob, cat, first="oval", clock="3600")

    async def time_out():
        while due := await world.to_move(bob, cat):
            await world.press(due[0], WAIT)
        heat = await world.heat()
        await world.wait(heat.seats[heat.seat_of(ann.id)].turn.deadline - world.bot.service.now())
        while due := await world.to_move(bob, cat):
            await world.press(due[0], WAIT)
        await world.wait(20 * MINUTE)

    await time_out()
    await gp.confirm(world, bob, "gp kick", driver="Ann")
    await world.wait(MINUTE)
    await world.drive(ann, moves=1)
    await time_out()
    await gp.confirm(world, cat, "gp kick", driver="Ann")
    assert not (await gp.stored(world)).entrant_of(ann.id).gone


async def test_a_champion_is_told_from_a_namesake(world):
    ann, twin = world.ann, world.member("Ann")
    await gp.start(world, ann, twin)
    for _ in range(3):
        await won_by(world, ann, twin)
    assert f"**Ann ({ann.mention})** wins" in notice(world).content


async def test_ending_a_series_keeps_a_race_that_is_won_and_the_title_that_it_clinches(world):
    ann, bob, cat, mod = world.ann, world.bob, world.cat, world.member("Mod", manage_guild=True)
    await gp.start(world, ann, bob, cat)
    await gp.race(world, (ann, gp.WIN), (bob, gp.WAIT, gp.WIN), (cat, gp.WAIT, gp.WAIT, gp.WIN))
    await world.wait(2 * gp.INTERVAL)
    for driver in await world.in_seat_order(ann, bob, cat):
        await world.press(driver, gp.WIN if driver is ann else gp.WAIT)
    question = answer(await world.slash(mod, "gp end"))
    assert "The title goes to **Ann**" in question.content
    await world.press(mod, "Yes", question)
    await world.wait(gp.INTERVAL)
    assert "**Ann** wins the Grand Prix!\n6 points · 2 wins" in notice(world).content
    assert "Stopped early · After 2 of 3" in notice(world).content


async def test_titles_and_the_history_take_as_many_queries_for_twelve_as_for_one(
    world, monkeypatch
):
    ann, bob, db = world.ann, world.bob, world.bot.service.db
    await gp.start(world, ann, bob)
    for _ in range(3):
        await won_by(world, ann, bob)
    run, asked = Transaction.run, []

    async def noted(self, statement, *values):
        asked.append(statement)
        return await run(self, statement, *values)

    async def queries():
        asked.clear()
        texts = [await said(world, ann, command) for command in ("profile", "gp history")]
        return len(asked), *texts

    monkeypatch.setattr(Transaction, "run", noted)
    before, *_ = await queries()
    series = await gp.stored(world)
    for lineup in (lineup for fixture in series.calendar for lineup in fixture.heats):
        lineup.heat = None
    for _ in range(11):
        async with db.transaction() as transaction:
            await store.save(transaction, replace(series, id=0))
    after, profile, history = await queries()
    assert after == before and "12 Grand Prix titles" in profile and "Page 1 of 3" in history


async def test_a_strike_takes_away_a_title_that_is_no_longer_out_of_reach(world):
    ann, bob, mod = world.ann, world.bob, world.member("Mod", manage_guild=True)
    await gp.start(world, ann, bob)
    for _ in range(2):
        await gp.race(world, (ann, WIN), (bob, WAIT, WIN))
        await world.wait(INTERVAL)
    await gp.confirm(world, mod, "gp end")
    assert "**Ann** wins" in notice(world).content
    question = answer(await world.slash(mod, "settings strike"))
    assert "⚠️ Grand Prix 1: It will have no champion" in question.content
    await world.press(mod, "Strike it out", question)
    assert "no champion" in notice(world).content and not (await gp.stored(world)).champions
