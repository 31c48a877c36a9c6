"""A lost database stops the start, and its backups outlive it."""

import shlex
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from data import backups, loss, restoring, rotation, schema
from data.audit import audit
from data.files import log_of
from tests.bot.cli.test_backups import NOON, ask, kept


@pytest.fixture(autouse=True)
def _logging_in_ends_the_run(monkeypatch):
    async def run(*_):
        print("Logging in")

    monkeypatch.setenv("DISCORD_TOKEN", "not.a.token")
    monkeypatch.setattr("bot.process.lifecycle.run", run)
    monkeypatch.setattr("bot.process.logs.start_logging", lambda *_: None)


def begun_again(path):
    path.unlink()
    schema.prepare(path)


def spoil_a_page(path):
    with path.open("r+b") as file:
        file.seek(-4096 * 8, 2)
        file.write(b"\xff" * 4096)


def days(database, first, last):
    for day in range(first, last + 1):
        rotation.keep_up(database, 2, NOON + timedelta(days=day - 1))


@pytest.mark.parametrize(
    ("mishap", "named"),
    [
        (Path.unlink, "is missing"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (begun_again, "is empty"),
        (spoil_a_page, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
    ],
)
def test_a_lost_database_stops_the_start_and_the_advice_brings_it_back(cmo, database, mishap, named):
    before = audit(backups.take(database, "daily", NOON))
    mishap(database)
    status, (line,) = cmo("run")
    assert status == 78
    assert named in line
    assert cmo("run") == (78, [line])
    assert cmo(*shlex.split(line.split("`")[1])[1:])[0] == 0
    assert cmo("run") == (0, ["Logging in"])
    assert audit(database) == before


def test_a_first_run_needs_no_backup_and_an_unplayed_bot_starts_again(cmo, monkeypatch):
    monkeypatch.setenv("CMO_DATABASE", "new/cmo.db")
    assert [cmo(command)[0] for command in ("run", "backup", "run")] == [0, 0, 0]


def test_the_advice_passes_over_a_newer_backup_that_holds_less(database):
    good = backups.take(database, "daily", NOON)
    begun_again(database)
    backups.take(database, "daily", NOON + timedelta(days=1))
    assert good.name in loss.way_back(database)


def test_the_advice_passes_over_what_a_restore_replaced_and_says_what_that_is(cmo, database):
    chosen = backups.take(database, "daily", NOON)
    with closing(sqlite3.connect(database)) as played_on, played_on:
        played_on.execute("UPDATE sqlite_sequence SET seq = seq + 1")
    backups.take(database, "daily", NOON + timedelta(days=1))
    restoring.restore(chosen, database, NOON + timedelta(days=2))
    restoring.take_over(database, NOON + timedelta(days=2))
    database.unlink()
    _, (line,) = cmo("run")
    assert line.split("`")[1] == f"cmo restore {chosen}"
    assert ".db holds more, but it is of the database that you replaced" in line
    chosen.unlink()
    assert "-replaced.db" in (line := loss.way_back(database))
    assert "That is of the database that you replaced" in line


def test_an_emptied_database_is_not_backed_up_and_the_doctor_names_it(cmo, database, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    backups.take(database, "daily", NOON)
    database.write_bytes(b"")
    status, (line,) = cmo("backup")
    assert status == 1
    assert line.startswith(f"{database} is empty, but it has backups.")
    assert "FAIL" in (line := cmo("doctor")[1][1])
    assert "cmo restore" in line


def test_starting_afresh_keeps_the_old_backups_for_thirty_days_and_uses_no_old_id(database):
    days(database, 1, 2)
    ((last_table,),) = ask(database, "SELECT max(id) FROM tables")
    database.unlink()
    assert str(restoring.start_afresh(database, NOON + timedelta(days=1))) == "2030-02-01"
    loss.refuse_if_lost(database)
    assert audit(database).accounts == 0
    assert ask(database, "SELECT seq FROM sqlite_sequence WHERE name = 'tables'")[0][0] > last_table
    days(database, 29, 32)
    assert [day for day, _ in kept(database)] == [1, 2, 31, 1]
    assert audit(backups.stored(database)[0].path).open_tables
    days(database, 33, 33)
    assert [day for day, _ in kept(database)] == [1, 2]
    assert not any(backup.until for backup in backups.stored(database))


def test_only_a_lost_database_can_be_started_afresh(cmo, database):
    cmo("backup")
    before = database.read_bytes()
    status, (line,) = cmo("start-afresh")
    assert (status, database.read_bytes()) == (1, before)
    assert "not empty" in line
    database.write_bytes(b"")
    assert "cmo start-afresh" in cmo("run")[1][0]
    assert "kept until" in cmo("start-afresh")[1][1]
    assert cmo("run") == (0, ["Logging in"])


def test_backups_that_fail_their_audit_never_displace_the_last_sound_one(database, sql, error_log):
    days(database, 1, 2)
    sql("UPDATE accounts SET balance = balance + 1 WHERE kind = 'mint'")
    days(database, 3, 3)
    assert kept(database) == [(1, "daily"), (2, "daily"), (3, "faulty")]
    days(database, 4, 6)
    assert kept(database) == [(2, "daily"), (6, "faulty")]
    assert len(error_log.take()) == 4
    sql("UPDATE accounts SET balance = balance - 1 WHERE kind = 'mint'")
    days(database, 9, 9)
    assert kept(database) == [(2, "daily"), (9, "daily")]


def test_an_older_file_put_in_by_hand_displaces_no_backup_that_holds_more(cmo, database, sql, caplog):
    older = backups.copy(database, database.with_name("older.db"))
    sql("UPDATE sqlite_sequence SET seq = seq + 1")
    days(database, 1, 1)
    shutil.copyfile(older, database)
    days(database, 2, 5)
    assert [day for day, _ in kept(database)] == [1, 4, 5]
    assert "kept until 2030-02-01" in caplog.text


def test_a_file_older_than_what_was_rescued_stops_the_start(cmo, database, sql):
    rescued = backups.take(database, "rescued", NOON)
    sql("UPDATE sqlite_sequence SET seq = seq - 1")
    status, (line,) = cmo("run")
    assert status == 78
    assert f"cmo restore {rescued}" in line


@pytest.mark.parametrize("command", ["run", "audit", "backup"])
def test_a_killed_bots_log_is_not_replayed_into_a_backup_put_in_by_hand(cmo, database, command):
    backup = backups.take(database, "manual", NOON)
    with closing(sqlite3.connect(database, isolation_level=None)) as bot:
        bot.execute("DELETE FROM stakes")
        left_behind = log_of(database).read_bytes()
    log_of(database).write_bytes(left_behind)
    shutil.copyfile(backup, database)
    status, (line,) = cmo(command)
    assert (status, line.endswith("Move the log away.")) == (78, True)
    assert database.read_bytes() == backup.read_bytes()
