import asyncio
import logging
import os
from pathlib import Path

import pytest

from bot.host import SetupError, logs, pulse, settings
from bot.host.logins import FREE, Logins

DAY, NOW = 86_400, 1_800_000_000


def test_the_environment_outranks_a_dotenv_saved_by_notepad(racetrack):
    text = "\ufeffDISCORD_TOKEN= abc.def \r\nRACETRACK_DATABASE=other.db\r\nOTHER=1\r\n"
    Path(".env").write_text(text, encoding="utf-8")
    assert (settings.load().token(), settings.load().database.name) == ("abc.def", "races.db")
    Path(".env").write_text(text, encoding="utf-16")
    assert racetrack("health").refused("UTF-8")


def test_a_mangled_token_is_refused_without_being_shown(racetrack, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "Bot s3cret")
    with pytest.raises(SetupError, match="Reset Token") as refusal:
        settings.load().token()
    assert "s3cret" not in str(refusal.value)


def test_a_crash_loop_stays_under_the_daily_limit(tmp_path):
    now, waits = NOW, []
    while now < NOW + DAY:
        logins = Logins(tmp_path / "races.db")
        waits.append(logins.wait(now))
        now += waits[-1]
        logins.count(now)
    assert not any(waits[:FREE]) and len(waits) < 800
    assert logins.wait(now + 600) == 0


def test_logs_hide_tokens_in_messages_and_tracebacks():
    error = OSError("POST /api/v10/interactions/12/aW50.er-a_ct/callback, /webhooks/3/aW50?wait=1")
    failure = OSError, error, None
    record = logging.LogRecord("x", logging.ERROR, "", 0, "race 7: %s", ("abc.def",), failure)
    text = logs.Discreet("abc.def").format(record)
    assert "race 7: [token]" in text and "/12/[token]/callback" in text and "aW50" not in text


async def test_health_follows_the_process_and_its_gateway(racetrack, monkeypatch):
    database, online = settings.load().database, False
    monkeypatch.setattr(pulse, "BEAT", 0)
    with pulse.claim(database):
        heart = asyncio.create_task(pulse.beat(database, lambda: online))
        for online in False, True, False, True:
            await asyncio.sleep(0)
            assert racetrack("health").status == (0 if online else 1)
        heart.cancel()
        os.utime(f"{database}{pulse.HEARTBEAT}", (0, 0))
        assert "not responded" in racetrack("health").err


def test_a_killed_bots_heartbeat_is_not_health(racetrack):
    database = settings.load().database
    for suffix in pulse.LOCK, pulse.HEARTBEAT:
        Path(f"{database}{suffix}").touch()
    assert racetrack("health")[::2] == (1, f"No bot is running on {database}.\n")
