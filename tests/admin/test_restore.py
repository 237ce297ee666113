"""Channels that have moved on since the backup that is put back."""

import asyncio

import pytest

from bot.cli import backups
from tests.support.world import answer


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


async def restore(world, backup):
    await world.bot.close()
    await asyncio.to_thread(backups.restore, world.database, backup)
    await world.env.restart_bot(world.new_bot())
    await world.wait(16)


@pytest.mark.parametrize("reposted", [False, True])
async def test_a_race_gets_one_true_board_and_goes_on(world, backup, reposted):
    drivers = world.ann, world.bob
    await world.start_race(*drivers)
    await world.drive(*drivers, moves=2)
    backups.back_up(world.database, backup)
    then = (await world.heat()).race
    if reposted:
        await world.slash(world.cat, "race board")
    await world.drive(*drivers, moves=4)
    later = world.board()
    assert "Round 4" in later.content

    await restore(world, backup)
    assert (await world.heat()).race == then
    assert world.board().id > later.id and "Round 2" in world.board().content
    await world.drive(*drivers, moves=1)
    assert (await world.heat()).race.played == then.played + 1


async def test_a_race_that_started_since_is_a_lobby_again(world, backup):
    await world.slash(world.ann, "race new")
    backups.back_up(world.database, backup)
    await world.press(world.ann, "Start")
    await restore(world, backup)
    await world.press(world.bob, "Join")
    assert (await world.heat()).names == ["Ann", "Bob"]


async def test_the_button_of_a_lost_race_reaches_no_new_one(world, backup):
    backups.back_up(world.database, backup)
    await world.slash(world.ann, "race new")
    lost = world.board()
    await restore(world, backup)
    other = world.guild.create_text_channel("other")
    await world.env.settle()
    await world.slash(world.cat, "race new", other)
    assert "race is over" in answer(await world.press(world.bob, "Join", lost)).content
    assert (await world.heat(other)).names == ["Cat"]


async def test_the_board_and_ping_of_a_race_that_a_restore_loses_are_cleared_away(world, backup):
    await world.slash(world.ann, "race new")
    backups.back_up(world.database, backup)
    await world.press(world.ann, "Leave")
    await world.start_race(world.bob)
    await world.wait(100)
    assert world.calls()
    await restore(world, backup)
    assert "Ann" in world.board().content and world.calls() == []


async def test_whoever_is_awaited_again_has_a_ping(world, backup):
    await world.start_race(world.ann, world.bob)
    first, _ = await world.in_seat_order(world.ann, world.bob)
    await world.wait(100)
    backups.back_up(world.database, backup)
    await world.drive(first, moves=1)
    await restore(world, backup)
    assert [first.mention in call.content for call in world.calls()] == [True]
