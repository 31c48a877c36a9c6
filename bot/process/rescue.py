"""What the bot does when its database is lost while it runs."""

import asyncio
import logging
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bot.now import now
from data import backups, loss
from data.audit import audit
from data.database import Database
from data.files import UnusableDatabase, explained, is_damage

log = logging.getLogger(__name__)


async def rescue(db: Database) -> str:
    """Save what the open connection still holds. Returns what the operator should do."""
    try:
        copy = await _copy(db)
        await asyncio.to_thread(_require_sound, copy)
    except UnusableDatabase as error:
        log.warning("The rescue failed. %s", error)
        return f"Nothing could be rescued. {loss.way_back(db.path)}"
    return f"What the bot still held was rescued. Carry on from there with {loss.restoring(copy)}."


async def _copy(db: Database) -> Path:
    name = backups.name_for(db.path, backups.RESCUED, datetime.fromtimestamp(now(), UTC))
    try:
        return await db.copy_to(backups.folder_of(db.path) / name)
    except UnusableDatabase as error:
        if is_damage(error.__cause__):
            raise
        log.warning("%s. Trying the temporary folder", error)
    with explained("Cannot make a temporary folder"):
        return await db.copy_to(Path(tempfile.mkdtemp(prefix="cmo-")) / name)


def _require_sound(copy: Path) -> None:
    if faults := audit(copy).faults:
        with explained(faults[0]):
            copy.rename(copy.with_stem(copy.stem.removesuffix(backups.RESCUED) + backups.DAMAGED))
        raise UnusableDatabase(faults[0])
