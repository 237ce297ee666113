from tests.support import trials
from tests.support.paddock import IN, query
from tests.support.trials import challenge, enter, labels, press_all, saying
from tests.support.world import DAY, MINUTE, answer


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
    assert "Driver29 and 15 others" in post.content and post.attachments

    await world.wait(DAY)
    [results] = saying(world, "Results")
    assert results.content.count("`#1` 💎 **3**") == 10 and "…and 20 more" in results.content
    assert [file.filename for file in results.attachments] == ["trial-1.gif"]
    assert saying(world, "Closed, with 30 finishers")
    table = answer(await world.press(people[0], "Full table", results))
    assert "You are **#21**, with 6 moves" in table.content
    await world.press(people[0], "Next", table)
    assert table.content.count("`#11` 🥇 **4**") == 10
    await world.press(people[0], "Next", table)
    assert "👉 `#21` 🥉 **6** · Driver00" in table.content
    assert query(world, "SELECT * FROM ratings") == ratings
    assert not query(world, "SELECT kind FROM deadlines WHERE kind LIKE '%trial%'")
    assert all(world.pings(who) == 0 for who in people)
