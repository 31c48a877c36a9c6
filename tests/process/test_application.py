"""A database belongs to one Discord application."""

import sqlite3
from contextlib import closing

import pytest

from data import application, backups
from data.audit import audit
from tests.bot.cli.test_backups import ask
from tests.process.party import Party
from tests.process.running import cmo, cmo_after, connected, database_in, launched
from tests.process.seeding import seed
from tests.process.standin.payloads import APPLICATION_ID
from tests.process.standin.server import until

OTHER = 42
NEWER_VERSION = """
from data import schema
scripts = [*schema.migrations(), "CREATE TABLE later (a INTEGER) STRICT"]
schema.migrations = lambda: scripts
"""


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (f"('application', '{OTHER}'), ('commands:{APPLICATION_ID}', '')", f"belongs to application {OTHER}"),
        (f"('commands:{OTHER}', 'digest')", f"belongs to application {OTHER}"),
        (f"('commands:{OTHER}', ''), ('commands:{APPLICATION_ID}', '')", "missing from 1 of its 2 servers"),
    ],
    ids=["recorded", "from the last release", "told by its servers"],
)
async def test_another_applications_token_is_refused_before_anything_is_touched(
    discord, tmp_path, record, cause
):
    await seed(path := database_in(tmp_path), [Party(discord, 0)])
    sql(path, f"INSERT INTO servers (id) VALUES (7); INSERT INTO meta VALUES {record}")
    before = dump(path)
    async with launched(discord, tmp_path, *cmo_after(NEWER_VERSION), "run") as bot:
        assert await bot.finished() == 78
    (line,) = bot.lines
    assert cause in line
    assert "`cmo change-application`" in line
    assert (dump(path), backups.stored(path)) == (before, [])
    assert (discord.gateway.logins, discord.commands) == (0, [])


async def test_a_database_with_no_record_goes_to_the_bot_that_is_in_its_servers(discord, tmp_path):
    await seed(path := database_in(tmp_path), [Party(discord, 0)])
    sql(path, "INSERT INTO servers (id, removed_at) VALUES (7, strftime('%s'))")
    assert application.owner(path).application_id is None
    async with connected(discord, tmp_path):
        assert application.owner(path).application_id == APPLICATION_ID


async def test_a_database_that_no_one_has_played_on_is_anyones(tmp_path):
    await seed(path := database_in(tmp_path), [])
    sql(path, f"INSERT INTO meta VALUES ('application', '{OTHER}')")
    assert application.owner(path) == application.Owner()


async def test_a_database_is_handed_over_on_purpose_and_its_games_go_on(discord, tmp_path):
    party = Party(discord, 0)
    await seed(path := database_in(tmp_path), [party])
    sql(
        path,
        f"""INSERT INTO meta VALUES ('application', '{OTHER}');
            INSERT INTO servers (id) VALUES (7);
            INSERT INTO preferences (discord_id, dm_channel_id) VALUES ({party.users[0]}, 5);
            UPDATE deliveries SET version = 3, posts = '{{"table": 6}}'""",
    )
    status, findings = await cmo(discord, tmp_path, "doctor")
    assert (status, [line.split()[1] for line in findings if line.startswith("FAIL")]) == (1, ["Owner"])

    status, (line,) = await cmo(discord, tmp_path, "change-application")
    assert (status, application.owner(path).application_id) == (78, OTHER)
    assert "missing from 1 of the database's 2 servers (7)" in line
    assert f"client_id={APPLICATION_ID}" in line

    assert (await cmo(discord, tmp_path, "change-application", "--leave-servers"))[0] == 0
    assert ask(path, "SELECT dm_channel_id, posts FROM preferences, deliveries") == [(None, "{}")]
    async with connected(discord, tmp_path):
        await until(party.tables)
        await party.finish_round()
    assert audit(path).faults == []
