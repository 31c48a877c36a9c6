"""Which Discord application a database belongs to."""

from dataclasses import dataclass
from pathlib import Path

from data import restoring, schema
from data.database import Database, recall, remember
from data.files import connected, explained, is_blank, read_meta, write_meta
from data.ids import EVERYWHERE, ServerId

_APPLICATION = "application"


@dataclass(frozen=True)
class Owner:
    application_id: int | None = None
    """None if it is not known, or if no one has played and so there is nothing to lose."""
    servers: frozenset[ServerId] = frozenset()
    """Those that its bot was last known to be in."""


def owner(database: Path) -> Owner:
    """It changes nothing, and reads a database of any version."""
    with explained(f"Cannot use the database at {database}"):
        if is_blank(database):
            return Owner()
    with connected(database) as connection:
        if not schema.version_of(connection, database):
            return Owner()
        if not connection.execute("SELECT 1 FROM players UNION ALL SELECT 1 FROM preferences").fetchone():
            return Owner()
        servers = connection.execute(
            "SELECT id FROM servers WHERE id <> ? AND removed_at IS NULL", (EVERYWHERE,)
        )
        # Earlier versions noted only which applications they had registered commands for.
        registered = connection.execute("SELECT key FROM meta WHERE key LIKE 'commands:%'").fetchall()
        known = read_meta(connection, _APPLICATION)
        if known is None and len(registered) == 1:
            known = registered[0][0].removeprefix("commands:")
        return Owner(int(known) if known else None, frozenset(one for (one,) in servers))


async def claim(db: Database, application_id: int) -> None:
    async with db.read() as session:
        if await recall(session, _APPLICATION) == str(application_id):
            return
    async with db.write() as session:
        await remember(session, _APPLICATION, str(application_id))


def change(database: Path, application_id: int) -> None:
    """No bot can use another's DM channels or edit its messages, so those are forgotten."""
    schema.prepare(database)
    with connected(database) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        write_meta(connection, _APPLICATION, application_id)
        restoring.forget_messages(connection)
        connection.execute("UPDATE preferences SET dm_channel_id = NULL, dms_closed = 0")
        connection.execute("UPDATE tournaments SET card = NULL WHERE NOT settled")
