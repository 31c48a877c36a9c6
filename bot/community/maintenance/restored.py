"""Opening the database, and putting right what a restore has left wrong."""

import asyncio
import logging
from datetime import UTC, datetime
from pathlib import Path

from bot.now import now
from bot.ui.controls import stamp
from data import restoring
from data.database import Database
from data.privacy import erasing_again

log = logging.getLogger(__name__)


async def open_database(path: Path) -> Database:
    await asyncio.to_thread(restoring.take_over, path, datetime.fromtimestamp(now(), UTC))
    db = await Database.open(path)
    try:
        if erased := await erasing_again.carry_out(db, now()):
            log.info("People whom the restore brought back, now erased again: %d", erased)
        async with db.read() as session:
            stamp.restore = await restoring.last_restore(session)
    except BaseException:
        await db.close()
        raise
    return db
