import json

import pytest

from bot.admin.service import privacy
from tests.support import trials
from tests.support.paddock import IN, query, tables_holding
from tests.support.trials import in_bot
from tests.support.world import DAY, HOUR, answer

pytestmark = pytest.mark.usefixtures("short_dailies")


def reminders(world):
    sends = (r.json or {} for r in world.env.http_requests if r.method == "POST")
    return [sent["content"] for sent in sends if "🔔 Today's" in (sent.get("content") or "")]


async def ask(world, who):
    view = await trials.press_all(world, who, await trials.daily(world, who), IN[3])
    return answer(await world.press(who, "Remind me", view))


async def test_one_comes_on_a_day_not_driven_and_they_stop_when_three_are_ignored(world):
    ann = world.ann
    await trials.drive_unseen(world, world.bob, await trials.daily(world, world.bob))
    await ask(world, ann)
    await world.wait(DAY + 19 * HOUR)
    assert not reminders(world)
    await world.wait(3 * HOUR)
    await world.restart()
    [first] = reminders(world)
    assert "streak: **1 day**" in first
    await trials.drive_unseen(world, ann, await trials.daily(world, ann))
    await world.wait(6 * DAY)
    assert ["last reminder" in text for text in reminders(world)] == [False, False, False, True]
    assert not query(world, "SELECT 1 FROM reminders") and not world.posts()


async def test_the_last_one_is_the_last_for_someone_who_comes_back_next_morning(world):
    await ask(world, world.ann)
    await world.wait(4 * DAY + HOUR)
    assert "last reminder" in reminders(world)[-1]
    await trials.drive_unseen(world, world.ann, await trials.daily(world, world.ann))
    await world.wait(2 * DAY)
    assert len(reminders(world)) == 3


async def test_finishing_a_run_begun_before_the_last_one_keeps_them_coming(world):
    await ask(world, world.ann)
    await world.wait(3 * DAY + HOUR)
    view = await trials.daily(world, world.ann)
    await world.wait(21 * HOUR)
    assert "last reminder" in reminders(world)[-1]
    await trials.drive_unseen(world, world.ann, view)
    await world.wait(DAY)
    assert len(reminders(world)) == 4


async def test_they_stop_at_a_press_an_erasure_or_closed_messages(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await world.press(ann, "Stop reminders", await ask(world, ann))
    await ask(world, bob)
    assert json.loads(await privacy.copy_for(world.bot.service, bob.id))["daily_reminders"]
    await in_bot(world, privacy.erase(world.bot.service, bob.id))
    assert not tables_holding(world, bob.id)
    await ask(world, cat)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=1)
    await world.wait(4 * DAY)
    assert len(reminders(world)) == 1, "the one that was refused"
    assert not query(world, "SELECT 1 FROM deadlines WHERE kind = 'daily-reminder'")
