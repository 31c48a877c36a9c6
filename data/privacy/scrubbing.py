"""Getting deleted rows out of the file itself.

`secure_delete` zeroes a row where it lies, but not the copies that SQLite leaves in a page's free space
when it moves rows between pages. It does zero every page of a dropped table, so a table that held someone's
id is dropped and built again. That costs time in proportion to that table, where VACUUM would rewrite the
whole database while every game waited.
"""

from data.database import Database, Session, recall, remember

IDENTITIES = ("players", "preferences")
DM_TABLES = ("tables", "deliveries")
"""A table played in a DM held that channel's id."""

_DUE = "scrub_due"


async def rebuild(session: Session, names: tuple[str, ...]) -> None:
    """Name parents before their children. Follow the commit with `empty_the_log`."""
    scripts = []
    for name in names:
        scripts += await session.rows(
            "SELECT sql FROM sqlite_schema WHERE tbl_name = ? AND sql IS NOT NULL ORDER BY type <> 'table'",
            name,
        )
        await session.run(f"CREATE TABLE spare_{name} AS SELECT * FROM {name}")
    sequences = await session.rows("SELECT name, seq FROM sqlite_sequence")
    for name in reversed(names):
        await session.run(f"DROP TABLE {name}")
    for (script,) in scripts:
        await session.run(script)
    # Ids are never used twice, even those of rows long deleted.
    await session.run_many(
        "INSERT INTO sqlite_sequence VALUES (?, ?)", [tuple(row) for row in sequences if row["name"] in names]
    )
    for name in names:
        await session.run(f"INSERT INTO {name} SELECT * FROM spare_{name}")
        await session.run(f"DROP TABLE spare_{name}")
    await remember(session, _DUE, "yes")


async def empty_the_log(db: Database) -> bool:
    """Clear old pages out of the write-ahead log after a rebuild. False if a reader is in the way."""
    async with db.read() as session:
        due = await recall(session, _DUE)
    if not due:
        return True
    return await db.checkpoint(forgetting=_DUE)
