"""What release 1.1.0 stored about trials, after the upgrade."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.app import FEATURES
from bot.core import deadlines
from bot.core.service import Service
from bot.core.times import DAY
from bot.trials.model.daily import NEXT_TRACK
from bot.trials.service import months, tables
from bot.trials.service.trials import load

RELEASE = Path(__file__).parents[1] / "store" / "releases" / "1.1.0.db"
FAR_OFF = 4_000_000_000


async def test_titles_become_facts_and_second_tries_enter_only_open_tables(tmp_path):
    path = Path(shutil.copy(RELEASE, tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        [(model,)] = old.execute("SELECT min(id) FROM runs WHERE rounds")
        for number, purpose, title, closes in (
            (901, "daily", "Daily", 1_738_400_400),  # from 09:00 on 31 January 2025
            (902, "stage", "Stage 10 of 12", FAR_OFF),
        ):
            old.execute(
                """INSERT INTO trials (id, server, purpose, title, closes, layout, track_name,
                       rules, par, start_x, start_y)
                   SELECT ?, 77, ?, ?, ?, layout, track_name, rules, 20, start_x, start_y
                   FROM trials WHERE id = (SELECT trial FROM runs WHERE id = ?)""",
                (number, purpose, title, closes, model),
            )
            for user, worth in (1, "counted"), (2, "second_try"), (3, "counted"), (None, "counted"):
                old.execute(
                    """INSERT INTO runs (trial, user, name, worth, over, rounds, overshoot, drive)
                       SELECT ?, ?, 'Pat', ?, 1, ?, 0, drive FROM runs WHERE id = ?""",
                    (number, user, worth, 20 + (user or 0), model),
                )
        old.execute("INSERT INTO deadlines (kind, subject, due) VALUES ('trial-close', 902, 0)")
        turn = "INSERT INTO deadlines (kind, subject, due) VALUES ('daily-turn', 77, ?)"
        old.execute(turn, [FAR_OFF])

    service = Service(path, FEATURES, lambda: FAR_OFF - 1)
    await service.db.open()
    try:
        daily, stage = await load(service.db, 901), await load(service.db, 902)
        assert str(daily.date) == "2025-01-31" and (stage.stage, stage.stages) == (10, 12)
        assert [it.user for it in await tables.placings(service.db, 901)] == [None, 1, 3]
        placed = await tables.placings(service.db, 902)
        assert [it.user for it in placed] == [None, 1, 2, 3] and placed[2].medal == "gold"
        assert placed[0].name == ""
        month = await months.whole_table(service.db, 77, daily.date.replace(day=1))
        assert [line.user for line in month] == [1, 3], "as it was shown before"
        assert FAR_OFF - DAY < (await deadlines.find(service.db, NEXT_TRACK, 77)).due <= FAR_OFF
    finally:
        await service.close()
