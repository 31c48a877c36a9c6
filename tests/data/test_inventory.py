"""Nothing that is stored about a member or a server can be left out of export, erasure or retention."""

import pytest

from data.inventory import HANDLED_APART, HOLDINGS
from tests.data.playing import SERVER, erase, exported, rows
from tests.data.test_erasing import lively_server

NAMES_A_MEMBER = {"player", "owner", "moderator", "subject", "discord_id"}


async def left_out(db):
    listed = {held.table: held for held in HOLDINGS}
    found = set()
    for (table,) in await rows(db, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        columns = {name for (name,) in await rows(db, "SELECT name FROM pragma_table_info(?)", table)}
        if table in HANDLED_APART or table == "sqlite_sequence":
            continue
        held = listed.get(table)
        if held is None or (columns & NAMES_A_MEMBER and not (held.of_player and held.exported_as)):
            found.add(table)
    return found


async def test_every_sql_table_is_listed_and_a_new_one_is_noticed(db):
    assert await left_out(db) == set(), "add it to data/inventory.py"
    async with db.write() as session:
        await session.run("CREATE TABLE streaks (player INTEGER)")
        await session.run("ALTER TABLE rounds ADD COLUMN player INTEGER")
    assert await left_out(db) == {"streaks", "rounds"}


@pytest.mark.parametrize("held", [held for held in HOLDINGS if held.of_player], ids=lambda held: held.table)
async def test_a_members_rows_are_exported_and_then_erased_if_they_may_be(db, held):
    await lively_server(db, SERVER)
    ((player,),) = await rows(db, "SELECT id FROM players WHERE discord_id = 1000")
    (server,) = (await exported(db, 1000))["servers"]
    await erase(db, 1000)
    assert held.exported_as in server
    if held.erased:
        assert await rows(db, f"SELECT * FROM {held.table} WHERE {held.of_player}", SERVER, player) == []
