"""Who has been erased since each backup was taken, so that no restore brings them back.

The list must outlive the database, so it is a file of its own among the backups. It holds a keyed hash of
each Discord id, and a serial number. A database or backup stores the last serial that it has heeded, so
someone who was erased and then came back is not erased from a backup taken after their return.
"""

import hmac
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from data import backups
from data.database import Session, recall, remember
from data.files import OWNER_ONLY, UnusableDatabase, connected, explained, read_meta, write_meta
from data.ids import UserId

_HEEDED = "erasures_heeded"


def list_of(database: Path, folder: Path | None = None) -> Path:
    return (folder or backups.folder_of(database)) / f"{database.stem}-erased.sqlite"


async def next_serial(session: Session, now: float) -> int:
    """In the transaction that records a request. It is a time, so that it still rises if the list is lost."""
    serial = max(int(1000 * now), int(await recall(session, _HEEDED) or 0) + 1)
    await remember(session, _HEEDED, str(serial))
    return serial


def add(database: Path, serials: Mapping[UserId, int]) -> None:
    with _opened(list_of(database)) as (listing, key):
        listing.executemany(
            "INSERT OR REPLACE INTO erased VALUES (?, ?)",
            [(_digest(key, discord_id), serial) for discord_id, serial in serials.items()],
        )


def drop_unneeded(database: Path, now: datetime) -> None:
    """With no backup beside the database, entries last 30 days, since there may be some elsewhere."""
    if list_of(database).exists():
        long_ago = int(1000 * (now - timedelta(days=backups.SET_ASIDE_DAYS)).timestamp())
        heeded = min((_heeded_by(one.path) for one in backups.stored(database)), default=long_ago)
        with _opened(list_of(database)) as (listing, _):
            listing.execute("DELETE FROM erased WHERE serial <= ?", (heeded,))


def is_behind(connection: sqlite3.Connection, database: Path) -> bool:
    return bool(_unheeded(connection, list_of(database))[1])


def found_in(connection: sqlite3.Connection, database: Path, folder: Path) -> set[UserId]:
    """Everyone in a restored database who has been erased since, by the list and the backups in a folder."""
    found: set[UserId] = set()
    key, unheeded = _unheeded(connection, list_of(database, folder))
    if unheeded:
        everyone = connection.execute(
            """SELECT discord_id FROM players WHERE discord_id NOT NULL
               UNION SELECT discord_id FROM preferences"""
        )
        found.update(one for (one,) in everyone if _digest(key, one) in unheeded)
    # These know of erasures that the list has dropped, or that are older than it.
    for backup in backups.stored(database, folder):
        with suppress(UnusableDatabase), connected(backup.path) as other:
            found.update(_erased_from(other, connection))
    return found


def heed(connection: sqlite3.Connection, database: Path, folder: Path) -> None:
    """In the transaction that asks for everyone who was found to be erased again."""
    if unheeded := _unheeded(connection, list_of(database, folder))[1]:
        write_meta(connection, _HEEDED, max(unheeded.values()))


def _erased_from(other: sqlite3.Connection, ours: sqlite3.Connection) -> Iterator[UserId]:
    """A player's id means the same in every copy of one database, and only those share a key."""
    key = read_meta(ours, "fingerprint_key")
    if key is None or key != read_meta(other, "fingerprint_key"):
        return
    for player in other.execute(
        "SELECT id, server_id FROM players WHERE discord_id IS NULL OR id IN (SELECT player FROM erasures)"
    ):
        named = "SELECT discord_id FROM players WHERE id = ? AND server_id = ? AND discord_id NOT NULL"
        yield from (one for (one,) in ours.execute(named, player))
    if _heeded(other) > _heeded(ours):
        # Someone who never played has no player to look for, and only erasing deletes their preferences.
        for (one,) in ours.execute(
            "SELECT discord_id FROM preferences EXCEPT SELECT discord_id FROM players"
        ):
            if not other.execute("SELECT 1 FROM preferences WHERE discord_id = ?", (one,)).fetchone():
                yield one


def _unheeded(connection: sqlite3.Connection, path: Path) -> tuple[bytes, dict[bytes, int]]:
    """The list's key, and its serials by their hashes."""
    heeded = _heeded(connection)
    if not path.exists():
        return b"", {}
    # Not `_opened`, since a folder of backups may be on a read-only disk.
    with (
        explained(f"Cannot read {path}, the list of erased people. To do without it, move it away"),
        closing(sqlite3.connect(path)) as listing,
    ):
        if not listing.execute("SELECT 1 FROM sqlite_schema").fetchone():
            return b"", {}
        (key,) = listing.execute("SELECT key FROM secret").fetchone()
        return key, dict(listing.execute("SELECT digest, serial FROM erased WHERE serial > ?", (heeded,)))


def _heeded(connection: sqlite3.Connection) -> int:
    return int(read_meta(connection, _HEEDED) or 0)


def _heeded_by(backup: Path) -> int:
    with suppress(UnusableDatabase), connected(backup) as connection:
        return _heeded(connection)
    return 0


def _digest(key: bytes, discord_id: UserId) -> bytes:
    return hmac.digest(key, str(discord_id).encode(), "sha256")


@contextmanager
def _opened(path: Path) -> Iterator[tuple[sqlite3.Connection, bytes]]:
    """The list and its key, for one transaction."""
    with explained(f"Cannot write {path}, the list of erased people"):
        path.parent.mkdir(exist_ok=True)
        path.touch(OWNER_ONLY)
        with closing(sqlite3.connect(path, isolation_level=None)) as listing, listing:
            listing.executescript(
                """PRAGMA secure_delete = ON;
                   BEGIN IMMEDIATE;
                   CREATE TABLE IF NOT EXISTS secret (key BLOB NOT NULL);
                   CREATE TABLE IF NOT EXISTS erased (digest BLOB PRIMARY KEY, serial INTEGER NOT NULL);"""
            )
            first = "INSERT INTO secret SELECT ? WHERE NOT EXISTS (SELECT 1 FROM secret)"
            listing.execute(first, (secrets.token_bytes(32),))
            yield listing, listing.execute("SELECT key FROM secret").fetchone()[0]
