import pytest

from tests.support.monkey import Monkey
from tests.support.paddock import query
from tests.support.world import DAY


@pytest.mark.parametrize("seed", [1, 2])
async def test_people_pressing_at_random_break_nothing(world, seed):
    monkey = Monkey(world, seed)
    await monkey.play(steps=200)
    assert query(world, "SELECT 1 FROM events"), "nobody ever moved"

    await world.wait(DAY)
    monkey.check()
    assert query(world, "SELECT kind, subject FROM deadlines WHERE tries > 3") == []
