"""How far one channel's powers and secrets reach, and what is left behind."""

import asyncio

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.admin.service import privacy
from bot.chat.once import OUTAGE_PATIENCE
from bot.core import deadlines
from bot.core.refusal import Person
from bot.workshop.model import NEW_TRACK, Maker
from bot.workshop.service import drafts
from tests.support import grand_prix as gp
from tests.support import paddock
from tests.support import workshop_kit as kit
from tests.support.grand_prix import INTERVAL, WIN
from tests.support.paddock import query
from tests.support.world import HOUR, answer, controls, said


async def override(world, who, **permissions):
    allow, deny = discord.PermissionOverwrite(**permissions).pair()
    overwrite = Overwrite(who.id, OverwriteType.MEMBER, allow=allow.value, deny=deny.value)
    world.env.backend.set_overwrite(world.channel.id, overwrite)
    await world.env.settle()


async def test_one_channels_moderator_has_no_power_over_the_server(world):
    await gp.start(world, world.ann, world.bob)
    manager, cat = world.member("Manager", manage_guild=True), world.cat
    await world.slash(manager, "settings server", track_makers=world.guild.create_role("Makers"))
    await override(world, cat, manage_messages=True)
    for command, given in ("bar", {"player": world.ann}), ("unbar", {}), ("strike", {}):
        assert "Ask a moderator" in await said(world, cat, f"settings {command}", **given)
    assert "or a moderator" in await said(world, cat, "track remove", track="Hop")
    assert "moderators can add" in await said(world, cat, "track add")
    assert "Remove **Hop**" in await said(world, manager, "track remove", track="Hop")
    await gp.confirm(world, cat, "gp end")
    assert gp.saying(world, "Cat ended the Grand Prix")


async def test_a_hidden_channels_series_and_races_are_not_shown(world):
    mod, lounge = world.member("Mod", manage_messages=True), world.guild.create_text_channel("all")
    await gp.start(world, world.ann, world.cat)
    listing = answer(await world.slash(mod, "gp list", lounge))
    await override(world, mod, view_channel=False)
    assert "No Grand Prix is running" in await said(world, mod, "gp list", lounge)
    assert "cannot see" in answer(await world.choose(mod, "See the", "1", listing)).content
    for _ in range(3):
        await gp.race(world, (world.ann, WIN), (world.cat, gp.WAIT))
        await world.wait(INTERVAL)
    history = answer(await world.slash(mod, "gp history", lounge))
    assert "**Ann**" in history.content and not controls(history)
    assert controls(answer(await world.slash(world.bob, "gp history", lounge)))
    assert not await mod.autocomplete(lounge, "settings strike", "record", "")
    assert "cannot tell" in await said(world, mod, "settings strike", lounge, record="Hop")
    admin = world.member("Admin", administrator=True)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert "Strike out" in await said(world, admin, "settings strike", lounge, record="Hop")


async def test_a_layout_goes_with_its_last_use(world):
    await kit.save(world, world.ann)
    await world.slash(world.ann, "race new", track="Ring")
    await paddock.confirm(world, world.ann, "track remove", "Remove it", track="Ring")
    assert query(world, "SELECT count(*) FROM layouts") == [(1,)]
    await gp.set_option(world, world.ann, "track", "oval")
    assert query(world, "SELECT digest FROM layouts") == query(world, "SELECT layout FROM heats")

    await kit.save(world, world.ann)
    await paddock.confirm(world, world.ann, "track remove", "Remove it", track="Ring")
    world.channel = world.guild.create_text_channel("series")
    await world.slash(world.ann, "gp new", races=5)
    await gp.set_option(world, world.ann, "races", "3")
    assert query(world, "SELECT count(*) FROM layouts") == [(3,)]
    await world.press(world.ann, "Leave")
    assert query(world, "SELECT count(*) FROM layouts") == [(1,)]


async def test_erasing_takes_a_track_that_was_being_read(world):
    service, ann, erasures = world.bot.service, world.ann, []

    async def fetch():
        erasures.append(asyncio.create_task(privacy.erase(service, ann.id)))
        await asyncio.wait(erasures, timeout=0.2)
        return kit.RING.encode()

    maker = Maker(world.guild.id, Person(ann.id, "Ann"), frozenset(), moderator=False)
    await drafts.add(service, maker, "", fetch)
    await erasures[0]
    assert paddock.tables_holding(world, ann.id) == set()


@pytest.mark.parametrize(("status", "retried"), [(400, False), (503, True)])
async def test_an_announcement_that_keeps_failing_is_dropped(world, status, retried):
    await paddock.add_dash(world, world.ann)
    world.env.inject_error("POST", "/channels/*/messages", status=status, times=None)
    waiting = "SELECT 1 FROM deadlines WHERE kind = 'new track'"
    await deadlines.put(world.bot.service.db, NEW_TRACK, 1, 0)
    await world.restart()
    await world.wait(20)
    assert bool(query(world, waiting)) == retried
    await world.bot.service.db.run("UPDATE sends SET at = at - ?", OUTAGE_PATIENCE)
    await world.wait(HOUR)
    assert not query(world, waiting)
