"""What the bot does when its database is lost while it runs."""

import asyncio
import logging
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.now import now
from bot.process.stopping import StopSignal
from data import backups, loss
from data.audit import audit
from data.database import Database
from data.files import UnusableDatabase, explained, is_damage

log = logging.getLogger(__name__)

RETRY_SECONDS = 2


async def rescue(db: Database, stop: StopSignal) -> str:
    """Save what the open connection still holds. Returns what the operator should do."""
    try:
        with stop.put_off:
            copy = await _copy(db, stop)
            log.warning("What the bot still held has been copied to %s. Auditing it", copy)
        await asyncio.to_thread(_require_sound, copy)
    except UnusableDatabase as error:
        log.warning("The rescue failed. %s", error)
        return f"Nothing could be rescued. {loss.way_back(db.path)}"
    return f"What the bot still held was rescued. Carry on from there with {loss.restoring(copy)}."


async def _copy(db: Database, stop: StopSignal) -> Path:
    """It waits for the backups folder, since only there is a rescue sure to last, be found, and expire."""
    name = backups.name_for(db.path, backups.RESCUED, datetime.fromtimestamp(now(), UTC))
    for tries in count():
        try:
            return await db.copy_to(backups.folder_of(db.path) / name)
        except UnusableDatabase as error:
            # A file that has only lost its name is whole. Any other may be what is failing.
            if is_damage(error.__cause__) or not (db.watch.look() and db.watch.moved):
                raise
            if not tries:
                log.error("%s. Put that right and leave the bot running: it holds the latest moves", error)
        if stop.asked:
            break
        await asyncio.sleep(RETRY_SECONDS)
    with suppress(UnusableDatabase, OSError):
        return await db.copy_to(Path.cwd() / name)
    with explained("Cannot make a temporary folder"):
        return await db.copy_to(Path(tempfile.mkdtemp(prefix="cmo-")) / name)


def _require_sound(copy: Path) -> None:
    if faults := audit(copy).faults:
        with explained(faults[0]):
            copy.rename(copy.with_stem(copy.stem.removesuffix(backups.RESCUED) + backups.DAMAGED))
        raise UnusableDatabase(faults[0])
