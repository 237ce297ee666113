"""Carrying an erasure to the files that restores and interrupted backups leave by the database."""

import asyncio
import logging
from pathlib import Path

from bot.admin.model import TIDY
from bot.admin.service import privacy
from bot.admin.store import backups, erasures
from bot.core import deadlines, scrub
from bot.core.database import StorageError
from bot.core.service import Service
from bot.core.times import MINUTE

log = logging.getLogger(__name__)

PATIENCE = 10 * MINUTE  # for a backup that is still being written, or a file that is in use


async def tidy(service: Service, subject: int) -> None:
    owed, database = await deadlines.find(service.db, TIDY, subject), service.db.path
    stuck = [file for file in backups.replaced(database) if not await _catch_up(service, file)]
    unfinished = backups.unfinished(database)
    if stuck or unfinished:
        await asyncio.sleep(PATIENCE)
    for folder in unfinished:
        await asyncio.to_thread(backups.discard_unfinished, folder)
    for file in stuck:
        if not await _catch_up(service, file):
            log.warning("%s is deleted, since an erasure could not be made in it", file)
            await asyncio.to_thread(backups.discard, file)
    await deadlines.settle(service.db, owed)


async def _catch_up(service: Service, file: Path) -> bool:
    made = await erasures.load(service.db)
    if not await asyncio.to_thread(file.is_file):  # only its journal is left
        return False
    copy = Service(file, service.features, service.now, service.workers)
    try:
        await copy.db.open()
        await privacy.catch_up(copy, made)
        await scrub.rewrite_tables(copy.db)
        return await scrub.empty_log(copy.db)
    except StorageError as error:
        log.warning("an erasure was not made in %s: %s", file, error)
        return False
    finally:
        await copy.close()
