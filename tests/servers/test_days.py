"""A server's days, through summer time and any changes of hour and zone."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.core.database import Database
from bot.core.times import DAY, HOUR
from bot.servers.model import ServerSettings, hour_on, next_hour
from bot.servers.service import of_server

ZONES = (
    "UTC Europe/Berlin America/Santiago America/Havana Australia/Lord_Howe Asia/Kathmandu "
    "Pacific/Kiritimati Pacific/Pago_Pago Pacific/Chatham Antarctica/Troll America/Nuuk"
)


def utc(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())


def test_the_daily_keeps_its_hour_through_summer_time():
    settings = ServerSettings().changed(utc(2027, 3, 1), zone="Europe/Berlin", daily_hour=18)
    winter, summer = (settings.day_at(utc(2027, 3, day, 20)) for day in (26, 27))
    assert (winter.date, winter.ends) == (date(2027, 3, 26), utc(2027, 3, 27, 17))
    assert (summer.date, summer.ends) == (date(2027, 3, 27), utc(2027, 3, 28, 16))
    assert summer.number == winter.number + 1


def test_an_hour_that_is_skipped_or_repeated_comes_once():
    assert next_hour("Europe/Berlin", 2, utc(2027, 3, 27, 12)) == utc(2027, 3, 28, 1)
    first = next_hour("Europe/Berlin", 2, utc(2027, 10, 30, 12))
    assert (first, next_hour("Europe/Berlin", 2, first)) == (
        utc(2027, 10, 31, 0),
        utc(2027, 11, 1, 1),
    )


def test_without_a_choice_days_are_those_of_utc():
    assert ServerSettings().day_at(20_000 * DAY) == (20_000, 20_001 * DAY, date(2024, 10, 4))


@pytest.mark.parametrize("seed", range(8))
def test_no_change_makes_a_short_day_a_second_run_or_a_wrong_date(seed):
    random, settings, now = Random(seed), ServerSettings(), utc(2027, 1, 1)
    today = settings.day_at(now)
    for _ in range(1500):
        now += random.choice((0, random.randrange(20 * HOUR), min(today.ends - now, 20 * HOUR)))
        seen = settings.day_at(now)
        assert now < seen.ends
        if seen != today:
            assert now >= today.ends and seen.number == today.number + 1
            assert seen.date > today.date
            # It holds the whole of its date's day, so it is in that date's month.
            zone, hour = settings.zone, settings.daily_hour
            assert today.ends <= hour_on(zone, hour, seen.date)
            assert seen.ends == hour_on(zone, hour, seen.date + timedelta(days=1))
            assert datetime.fromtimestamp(seen.ends, ZoneInfo(zone)).hour in (
                hour,
                (hour + 1) % 24,
                hour + 2,
            )
            assert 22 * HOUR <= seen.ends - today.ends <= 3 * DAY + HOUR
        if random.random() < 0.1 * (seed % 4):
            zone, hour = random.choice(ZONES.split()), random.choice((0, 1, 2, 12, 23))
            settings = settings.changed(now, zone=zone, daily_hour=hour)
            assert settings.day_at(now) == seen
        today = seen


async def test_an_upgrade_keeps_an_hour_chosen_in_utc_and_a_preset_that_was_chosen(tmp_path):
    file = Path(shutil.copy(Path(__file__).parents[1] / "store/releases/1.1.0.db", tmp_path))
    with closing(sqlite3.connect(file)) as old, old:
        # On day 20,000, the first of these moved its daily from 23:00 to 06:00.
        old.executemany(
            "INSERT INTO servers VALUES (?, ?, 'both', NULL, NULL, ?, ?, ?)",
            [
                (1, "Standard", 6, 20_000, 20_001 * DAY + 23 * HOUR),
                (2, "Standard", 0, 0, DAY),
                (3, "Kids", 6, 20_000, 20_001 * DAY),
            ],
        )
    db = Database(file)
    await db.open()
    try:
        moved, *others = [await of_server(db, server) for server in (1, 2, 3)]
    finally:
        await db.close()
    assert [it.preset for it in (moved, *others)] == [None, "Standard", "Kids"]
    assert [moved.day_at(day * DAY + 12 * HOUR) for day in (20_001, 20_002, 20_003)] == [
        (20_000, 20_001 * DAY + 23 * HOUR, date(2024, 10, 4)),
        (20_001, 20_003 * DAY + 6 * HOUR, date(2024, 10, 6)),
        (20_002, 20_004 * DAY + 6 * HOUR, date(2024, 10, 7)),
    ]
