"""A series that 1.0.0 left waiting for a pick carries on."""

import shutil
from pathlib import Path

from bot.app import FEATURES
from bot.core.refusal import Person
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.series import Phase
from bot.grand_prix.service import entries, flow
from tests.store.test_releases import MADE_AT, RELEASES
from tracks.library import library


async def test_its_next_race_starts(tmp_path, workers):
    database = Path(shutil.copy(RELEASES / "1.0.0.db", tmp_path))
    service = Service(database, FEATURES, lambda: MADE_AT, workers)
    await service.db.open()
    try:
        before = await store.load(service.db, 2)
        picker = before.entrants[before.picker]
        await entries.pick(service, 2, Person(picker.user, picker.name), library()["oval"])
        async with entries.edit(service, 2) as series:
            series.posted, series.due = series.notice, MADE_AT
        await flow.advance(service, series)
        after = await store.load(service.db, 2)
        assert (after.phase, after.season, after.table) == (Phase.RACING, None, before.table)
        assert after.calendar[1].heat == after.heat != before.heat
    finally:
        await service.close()
