"""A message is known by its identity, so news that reads like earlier news is still told."""

import discord
import pytest

from bot.app import FEATURES
from bot.chat import once
from bot.chat.post import Post
from bot.core.refusal import Person
from bot.core.service import Service
from bot.game.rules import Rules
from bot.races.service import lobby, moves
from tests.support import grand_prix as gp
from tests.support import paddock, workshop_kit
from tests.support.paddock import DASH
from tests.support.world import DAY, MINUTE


async def test_a_track_that_is_removed_and_saved_again_is_announced_again(world):
    for _ in range(2):
        await workshop_kit.save(world, world.ann)
        await paddock.confirm(world, world.ann, "track remove", "Remove it", track="Ring")
    assert len(gp.saying(world, "New track")) == 2


async def test_an_ended_series_race_is_found_after_a_send_that_was_never_confirmed(world):
    await gp.start(world, world.ann, world.bob)
    await gp.confirm(world, world.member("Mod", manage_messages=True), "race end")
    unconfirmed = """UPDATE boards SET message = NULL,
                     state = json_object('sending', json_remove(state, '$.message'))"""
    await world.bot.service.db.run(unconfirmed)
    await world.bot.service.db.run("INSERT INTO deadlines VALUES (NULL, 'board', 1, 0, 0)")
    await world.restart()
    await world.wait(MINUTE)
    assert len(gp.saying(world, "The race on **Hop** ended with no result.")) == 1


async def test_a_race_finished_with_no_discord_is_recorded(tmp_path, workers):
    service, ann = Service(tmp_path / "races.db", FEATURES, lambda: 1e9, workers), Person(1, "Ann")
    await service.db.open()
    try:
        heat = await lobby.open_lobby(service, 1, 1, ann, DASH, Rules())
        await lobby.start(service, heat.id, ann)
        for made in range(3):
            await moves.move(service, heat.id, ann, moves.Sight(made + 1, made), 5)
        assert [tuple(row) for row in await service.db.run("SELECT rounds FROM times")] == [(3,)]
    finally:
        await service.close()


async def test_news_that_failed_is_not_taken_for_an_old_message_that_reads_the_same(world):
    async def send(name):
        return await once.send(world.bot.chat, world.guild.id, world.channel.id, Post("Go!"), name)

    old = await send("last season")
    await world.wait(41 * DAY)  # by when its send is forgotten
    world.env.inject_error("POST", "/channels/*", status=503)
    with pytest.raises(discord.HTTPException):
        await send("this season")
    new = await send("this season")
    assert new != old and await send("this season") == new
    assert len(gp.saying(world, "Go!")) == 2
