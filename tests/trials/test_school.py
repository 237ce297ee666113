import io

from discord import ButtonStyle
from PIL import Image, ImageColor

from renderers.palette import GREY
from tests.support import trials
from tests.support.paddock import query
from tests.support.trials import labels, press_all, run_on
from tests.support.world import KEEP, LEFT, RIGHT, UP, answer, controls


async def test_a_newcomer_takes_the_school_on_the_way_to_a_first_daily(world):
    ann, view = world.ann, answer(await world.slash(world.ann, "daily"))
    assert labels(view) == ["Driving school", "Skip"] and not query(world, "SELECT 1 FROM trials")
    await world.press(ann, "Driving school", view)

    await press_all(world, ann, view, [RIGHT, RIGHT, KEEP, KEEP, KEEP, LEFT, LEFT])
    assert (await run_on(world, view)).car.position == (11, 3)  # parked on the goal, but slowly
    assert "Get up to speed 3" in view.content
    await press_all(world, ann, view, ["Restart", *[RIGHT] * 4])
    assert "too fast to stop" in view.content
    await press_all(world, ann, view, [KEEP, KEEP])
    assert "went past the yellow" in view.content and labels(view) == ["Undo", "Restart"]
    await press_all(world, ann, view, ["Restart", *[RIGHT] * 3, KEEP, KEEP, *[LEFT] * 3])
    assert "at rest" in view.content.lower() and "went past the yellow" in view.content
    await press_all(world, ann, view, [*["Undo"] * 5, LEFT, LEFT, LEFT])
    assert "Lesson 1 passed" in view.content

    view = answer(await world.slash(ann, "daily"))
    await press_all(world, ann, view, ["Driving school", UP, UP])
    assert "💥" in view.content  # with no question first
    view = answer(await world.press(ann, "Driving school", answer(await world.slash(ann, "help"))))
    await press_all(world, ann, view, ["Undo", "Undo"])
    assert "Lesson 2 of 3" in view.content and "**Move 1**" in view.content
    await trials.drive(world, ann, view)
    await world.press(ann, "Next lesson", view)
    await trials.drive(world, ann, view)
    await world.press(ann, "Today's track", view)
    assert "Your first run counts" in view.content
    assert not world.posts()
    assert query(world, "SELECT sum(par) FROM trials WHERE purpose = 'lesson'")[0][0] <= 25


async def test_the_school_comes_before_a_first_run_of_any_kind_and_leads_back_to_it(world):
    ann, bob, post = world.ann, world.bob, await trials.challenge(world, world.cat)
    view = answer(await world.press(ann, "Drive", post))
    assert labels(view) == ["Driving school", "Skip"] and not query(world, "SELECT 1 FROM runs")
    await press_all(world, ann, view, ["Driving school", *[RIGHT] * 3, *[LEFT] * 3])
    for _ in range(2):
        await world.press(ann, "Next lesson", view)
        await trials.drive(world, ann, view)
    await world.press(ann, "Drive", view)
    assert "Challenge" in view.content and "Your first run counts" in view.content

    await trials.enter(world, bob, post)
    assert "Your first run counts" in answer(await world.slash(bob, "daily")).content


async def test_the_first_lesson_shows_no_finish(world):
    ann, view = world.ann, answer(await world.slash(world.ann, "daily"))
    await world.press(ann, "Driving school", view)
    picture = Image.open(io.BytesIO(await view.attachments[0].read())).convert("RGB")
    far_end = picture.crop((picture.width * 4 // 5, 70, picture.width, 240))
    assert ImageColor.getrgb(GREY) not in {colour for _, colour in far_end.getcolors()}, "chequers"
    await press_all(world, ann, view, [*[RIGHT] * 4, KEEP])  # one move from the far end
    assert ButtonStyle.green.value not in {control["style"] for control in controls(view)}
