import pytest

from bot.servers import service as settings
from bot.servers.chat import zones
from tests.support.world import said
from words import worded

JULY = 1_782_900_000


@pytest.mark.parametrize(
    ("typed", "language", "zone"),
    [
        ("Europe/Berlin", "en", "Europe/Berlin"),
        (" new  york ", "en", "America/New_York"),
        ("America/Los_Angeles", "de", "America/Los_Angeles"),
        ("sao paulo", "pt_BR", "America/Sao_Paulo"),
        ("São Paulo", "en", "America/Sao_Paulo"),
        ("Wien", "de", "Europe/Vienna"),
        ("vienna", "de", "Europe/Vienna"),
        ("Deutschland", "de", "Europe/Berlin"),
        ("москва", "ru", "Europe/Moscow"),
        ("東京", "ja", "Asia/Tokyo"),
        ("uk", "en", "Europe/London"),
        ("india", "en", "Asia/Kolkata"),
        ("amsterdm", "en", "Europe/Amsterdam"),
        ("CET", "en", "Europe/Berlin"),
        ("pst", "en", "America/Los_Angeles"),
        ("GMT + 5:30", "en", "Asia/Kolkata"),
        ("utc-4", "en", "America/New_York"),
        ("utc", "en", "UTC"),
    ],
)
def test_what_people_type_finds_their_zone_first(typed, language, zone):
    assert zones.matching(typed, language, JULY, guess=True)[0] == zone


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_suggestion_finds_its_own_zone_as_a_label_and_as_a_value(language):
    for zone in zones._countries():
        for typed in zone, worded(zones.with_time(zone, JULY), language):
            assert zones.matching(typed, language, JULY) == [zone]


async def test_a_manager_chooses_a_zone_and_an_hour_there(world):
    manager = world.member("Manager", manage_guild=True)

    async def suggested(typed):
        return await manager.autocomplete(world.channel, "settings server", "time_zone", typed)

    [choice] = await suggested("toky")
    hour = (world.env.now().hour + 9) % 24
    assert choice["name"] == f"Tokyo, Japan · {hour:02}:{world.env.now():%M}"
    assert len(await suggested("Little Snoring")) == len(await suggested("")) == 25
    for typed in "Little Snoring", "Mars", "United States", "../../etc":
        refusal = await said(world, manager, "settings server", time_zone=typed, controls="buttons")
        assert "which time zone" in refusal
    assert "Berlin" in await said(world, manager, "settings server", time_zone="germany")

    shown = await said(world, manager, "settings server", time_zone=choice["name"], daily_hour="18")
    assert "**Time zone:** Tokyo" in shown and "every day at 18:00" in shown
    assert "Buttons and reactions" in shown
    await world.restart()
    chosen = await settings.of_server(world.bot.service.db, world.guild.id)
    assert chosen.next_hour(JULY) % 86400 == 9 * 3600
    assert chosen.preset is None
