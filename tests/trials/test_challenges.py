import json

import pytest

from bot.admin.service import privacy
from tests.support import trials
from tests.support.paddock import IN, add_dash, confirm, query, tables_holding
from tests.support.trials import challenge, enter, labels, press_all, saying
from tests.support.world import DAY, HOUR, MINUTE, RIGHT, answer, said


async def test_thirty_people_drive_one_trial_beside_a_race(world):
    post = await challenge(world, world.ann)
    await world.start_race(world.ann, world.bob, track="Dash")
    people = trials.crowd(world, 30)
    views = [await enter(world, who, post) for who in people]
    public = len(world.posts())
    for number, (who, view) in enumerate(zip(people, views, strict=True)):
        await press_all(world, who, view, IN[(6, 4, 3)[number % 3]])
    assert all(view.ephemeral for view in views) and len(world.posts()) == public
    assert "You are the first to finish" in views[0].content
    assert "Diamond! 3 moves (par)" in views[-1].content and "**#1** of 30" in views[-1].content
    assert "Gold! 4 moves" in views[-2].content and "**#10** of 29" in views[-2].content

    await world.drive(world.ann, world.bob)
    assert "Analyse" in labels(world.result())
    ratings = query(world, "SELECT * FROM ratings")
    await world.wait(MINUTE)
    [post] = saying(world, "Driven by")
    assert (
        "Driver29 and 15 more" in post.content
        and "Ann challenges you" in post.content
        and post.attachments
    )

    await world.wait(DAY)
    [results] = saying(world, "Results")
    assert results.content.count("#1 **3 moves** 💎") == 10 and "…and 20 more" in results.content
    assert [file.filename for file in results.attachments] == ["trial-1.gif"]
    assert saying(world, "Closed · 30 drivers")
    table = answer(await world.press(people[0], "Full table", results))
    assert "You are **#21**, with 6 moves" in table.content
    await world.press(people[0], "Next", table)
    assert table.content.count("#11 **4 moves** ★★★") == 10
    await world.press(people[0], "Next", table)
    assert "#21 **6 moves** ★ · Driver00 👈" in table.content
    assert query(world, "SELECT * FROM ratings") == ratings
    assert not query(world, "SELECT kind FROM deadlines WHERE kind LIKE '%trial%'")
    assert all(world.pings(who) == 0 for who in people)


async def test_a_challenge_is_posted_once_and_ends_with_its_post(world):
    mod = world.member("Mod", manage_messages=True)
    await add_dash(world, mod)
    await world.deny("attach_files")
    assert "**Attach Files**" in await said(world, world.ann, "race trial", track="Dash")
    await world.deny()
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await world.slash(world.ann, "race trial", track="Dash")
    assert not world.posts()
    await world.wait(2 * MINUTE)
    [post] = world.posts()
    for _ in range(2):
        await challenge(world, world.ann)
    assert "already has 3" in await said(world, world.ann, "race trial", track="Dash")

    await press_all(world, world.ann, await enter(world, world.ann, post), IN[3])
    await mod.delete(post)
    assert "Ann" in saying(world, "Results")[0].content
    await challenge(world, world.ann)
    await world.wait(DAY + HOUR)
    assert len(saying(world, "Results")) == 1 and len(saying(world, "Closed · 0 drivers")) == 3
    assert not query(world, "SELECT kind FROM deadlines")


async def test_a_post_deleted_before_it_was_known_to_have_arrived_ends_its_challenge(world):
    await add_dash(world, world.ann)
    world.env.inject_error("POST", "/channels/*/messages", status=404, code=10008, times=1)
    await world.slash(world.ann, "race trial", track="Dash")
    await world.wait(MINUTE)
    assert query(world, "SELECT final FROM trials") == [(1,)] and not world.posts()


async def test_results_wait_only_so_long_for_a_replay(world):
    post = await challenge(world, world.ann, open_for="1")
    await press_all(world, world.ann, await enter(world, world.ann, post), IN[3])
    async with world.bot.service.locks["trial replay"]:
        await world.wait(HOUR + 5 * MINUTE)
        assert not saying(world, "Results")
        await world.wait(15 * MINUTE)
    [results] = saying(world, "Results")
    assert "Ann" in results.content and not results.attachments


async def test_an_erasure_that_is_cut_short_gives_no_second_run(world):
    bob, service, post = world.bob, world.bot.service, await challenge(world, world.ann)
    await press_all(world, bob, await enter(world, bob, post), IN[6])
    await service.db.write(
        "CREATE TRIGGER cut BEFORE INSERT ON erasures BEGIN SELECT raise(ABORT, 'cut short'); END"
    )
    with pytest.raises(Exception, match="cut short"):
        await privacy.erase(service, bob.id)
    assert "Bronze! 6 moves" in (await enter(world, bob, post)).content


async def test_bars_strikes_and_erasure_cover_trials(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    mod = world.member("Mod", manage_messages=True)
    other = await challenge(world, cat)
    post = await challenge(world, ann)
    anns = await press_all(world, ann, await enter(world, ann, post), IN[3])
    await press_all(world, bob, await enter(world, bob, post), IN[4])

    question = answer(await world.slash(bob, "privacy"))
    await press_all(world, bob, question, ["Erase", "Erase my data"])
    assert tables_holding(world, bob.id) == tables_holding(world, "Bob") == set()
    assert "Ann and Former driver" in saying(world, "Driven")[-1].content
    assert "first run counts" in (await enter(world, bob, post)).content, "he is a newcomer"
    cats = await press_all(world, cat, await enter(world, cat, post), IN[6])
    assert "**#3** of 3" in cats.content

    [choice] = await mod.autocomplete(world.channel, "settings strike", "run", "ann")
    assert choice["name"] == "Ann · Challenge · 2 Jan 00:00 · Dash"
    await confirm(world, mod, "settings strike", "Strike it out", run=choice["value"])
    assert saying(world, "Mod struck out a run")
    assert saying(world, "Driven")[-1].content.endswith("** Former driver and Cat")
    assert "**#2** of 2" in (await enter(world, cat, post)).content
    await world.press(ann, "Share", anns)
    assert "struck this run out" in anns.content and not saying(world, "🟩")
    assert "No results" in await said(world, ann, "profile")
    assert "cannot tell" in await said(world, mod, "settings strike", run="nobody")

    view = await enter(world, cat, other)
    await confirm(world, mod, "settings bar", "Bar them", player=cat)
    for text, message in (RIGHT, view), ("Share", cats), ("Practise", cats), ("Drive", post):
        assert "barred you" in answer(await world.press(cat, text, message)).content
    for command in "daily", "race trial":
        assert "barred you" in await said(world, cat, command)


async def test_a_moderator_can_tell_two_challenges_on_one_track_apart(world):
    ann, mod = world.ann, world.member("Mod", manage_messages=True, manage_guild=True)
    await world.slash(mod, "settings server", time_zone="Asia/Tokyo")
    for _ in range(2):
        await trials.drive_unseen(world, ann, await enter(world, ann, await challenge(world, ann)))
        await world.wait(10 * MINUTE)
    choices = await mod.autocomplete(world.channel, "settings strike", "run", "ann")
    assert [it["name"].split(" · ")[2] for it in choices] == ["2 Jan 09:10", "2 Jan 09:00"]


async def test_namesakes_are_told_apart_and_a_seed_counts_however_it_is_typed(world):
    sams = world.member("Sam"), world.member("Sam")
    post = await challenge(world, world.ann)
    for sam in sams:
        await trials.drive(world, sam, await enter(world, sam, post))
    await world.wait(MINUTE)
    assert all(f"Sam ({sam.mention})" in world.posts()[0].content for sam in sams)
    seeded = [await challenge(world, world.ann, track=key) for key in ("fresh-42", " Fresh-42")]
    assert len({post.content.splitlines()[0] for post in seeded}) == 1


async def test_race_mine_leads_back_to_an_unfinished_run(world):
    post = await challenge(world, world.ann)
    view = await enter(world, world.bob, post)
    assert f"/{post.id}" in await said(world, world.bob, "race mine")
    await trials.drive(world, world.bob, view)
    assert "no race" in await said(world, world.bob, "race mine")


async def test_a_setter_is_in_their_download_and_leaves_the_post_when_erased(world):
    await challenge(world, world.ann)
    service = world.bot.service
    [own] = json.loads(await privacy.copy_for(service, world.ann.id))["challenges_set"]
    assert own["track"] == "Dash"
    await trials.in_bot(world, privacy.erase(service, world.ann.id))
    await world.wait(MINUTE)
    assert "Ann" not in world.posts()[0].content and not tables_holding(world, world.ann.id)
