"""Controls that were posted after a backup was taken, and are pressed after it has been restored."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.demo.world import answer_to
from data import backups, restoring, schema
from tests.bot.community.doing import with_wallets
from tests.bot.driving import finish_round, query, rigged, state, wallet
from tests.faults.instant import watch  # noqa: F401
from tests.faults.lockstep import kill_and_restart
from tests.faults.shown import press_old

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _let_go_of_the_file(watch):  # noqa: F811
    watch.connection.close()


def back_up(world):
    database = world.bot.settings.database
    return backups.copy(database, database.with_name("backup.db"))


async def restore(world, backup, at=NOON, harm=lambda _: None):
    database = world.bot.settings.database

    def meanwhile():
        harm(database)
        restoring.restore(backup, database, at)

    await kill_and_restart(world, meanwhile=meanwhile)
    await world.env.settle()


@pytest.mark.parametrize(
    ("harm", "at"),
    [
        (lambda path: None, LONG_AGO),
        (lambda path: path.unlink(), NOON),
        (lambda path: path.write_bytes(b"ruined " * 1000), NOON),
        (lambda path: path.write_bytes(b""), NOON),
    ],
    ids=["whole, with the clock behind", "missing", "ruined", "emptied"],
)
async def test_no_id_is_used_again_whatever_became_of_the_database(world, harm, at):
    backup, used = back_up(world), []
    for hours in range(3):
        world.channel = world.guild.create_text_channel(f"room-{hours}")
        await finish_round(await rigged(world, ["", ""]))
        used += [(name, one) for name in restoring.NUMBERED for one in query(world, f"SELECT id FROM {name}")]
        await restore(world, backup, at.replace(hour=hours), harm)
    assert len(set(used)) == len(used) == 12


def test_every_sql_table_that_numbers_its_rows_for_good_is_covered():
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(";".join(schema.migrations()))
        found = model.execute("SELECT name FROM sqlite_schema WHERE sql LIKE '%AUTOINCREMENT%'").fetchall()
    assert {name for (name,) in found} == set(restoring.NUMBERED)


async def test_a_button_of_a_forgotten_table_says_that_it_has_closed(world):
    backup, (ada, bert) = back_up(world), await with_wallets(world, "Ada", "Bert")
    await ada.slash("start")
    lobby = world.table()
    await ada.actor.slash(ada.channel, "cmo leave")
    closed = world.table()
    await restore(world, backup)
    await ada.slash("start", stake="$20")
    assert "table has closed" in answer_to(await press_old(bert, lobby, "Join")).text
    assert "table has closed" in answer_to(await press_old(bert, closed, "Rematch")).text
    assert len(state(world).members) == 1


async def test_a_question_from_before_a_restore_is_not_acted_on_but_a_new_one_is(world):
    mod, (ada,) = world.member("Mo", moderator=True), await with_wallets(world, "Ada")
    backup = back_up(world)
    question = await mod.slash("cmo-admin adjust", member=ada.actor, amount="$5")
    await restore(world, backup)
    assert "gone back to a backup" in answer_to(await mod.press(question, "Adjust it")).text
    assert wallet(ada) == 5000
    await mod.press(await mod.slash("cmo-admin adjust", member=ada.actor, amount="$5"), "Adjust it")
    assert wallet(ada) == 5500
