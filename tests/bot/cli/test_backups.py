import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from data import backups, restoring, rotation, schema
from data.audit import audit
from data.files import UnusableDatabase

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def ask(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def kept(database):
    return [(backup.taken.day, backup.reason) for backup in backups.stored(database)]


def with_one_more_migration(monkeypatch, script):
    scripts = [*schema.migrations(), script]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)
    return len(scripts)


def test_a_backup_has_what_is_committed_and_nothing_of_a_write_under_way(cmo, database):
    with closing(sqlite3.connect(database, isolation_level=None)) as bot:
        bot.executescript("INSERT INTO meta VALUES ('a', 'x'); BEGIN; INSERT INTO meta VALUES ('b', 'x')")
        status, (copy,) = cmo("backup")
    assert status == 0
    assert ask(copy, "SELECT key FROM meta WHERE value = 'x'") == [("a",)]
    assert audit(Path(copy)) == audit(database)
    assert Path(copy).stat().st_mode & 0o077 == 0


def test_a_backup_goes_to_a_folder_or_a_new_file_but_never_over_one(cmo, database, tmp_path):
    (tmp_path / "usb").mkdir()
    assert Path(cmo("backup", "usb")[1][0]).parent == Path("usb")
    assert cmo("backup", "copy.db") == (0, ["copy.db"])
    assert cmo("backup", "cmo.db") == (1, ["cmo.db exists already. Name a new file, or a folder."])
    status, (line,) = cmo("backup", "copy.db/inside.db")
    assert status == 1
    assert line.startswith("Cannot write the backup")


def test_one_is_taken_a_day_and_the_newest_are_kept(database):
    for hours in range(0, 5 * 24, 12):
        rotation.keep_up(database, 3, NOON + timedelta(hours=hours))
    assert kept(database) == [(4, "daily"), (5, "daily"), (6, "daily")]


def test_a_long_break_does_not_cost_the_daily_backups(database):
    for day in (0, 1, 20):
        rotation.keep_up(database, 3, NOON + timedelta(days=day))
    assert [day for day, _ in kept(database)] == [1, 2, 21]


@pytest.mark.parametrize("setting", [7, 0])
def test_no_other_backup_stays_for_ever_and_strangers_are_left_alone(database, setting):
    upgrade = backups.take(database, "schema-1", NOON)
    interrupted = shutil.copyfile(upgrade, upgrade.with_name(f"{upgrade.name}.partial"))
    stranger = shutil.copyfile(upgrade, upgrade.with_name("cmo-keep-me.db"))
    rotation.keep_up(database, setting, NOON + timedelta(days=6))
    assert upgrade.exists()
    rotation.keep_up(database, setting, NOON + timedelta(days=8))
    assert [path.exists() for path in (upgrade, interrupted, stranger)] == [False, False, True]
    assert len(kept(database)) == (2 if setting else 0)


def test_a_backup_comes_before_an_upgrade_and_only_then(database, monkeypatch):
    schema.prepare(database)
    assert kept(database) == []
    version = with_one_more_migration(monkeypatch, "CREATE TABLE later (a INTEGER) STRICT")
    schema.prepare(database)
    (backup,) = backups.stored(database)
    assert ask(backup.path, "PRAGMA user_version") == [(version - 1,)]
    assert ask(database, "PRAGMA user_version") == [(version,)]


def test_an_upgrade_that_keeps_failing_changes_nothing_and_leaves_one_backup(database, monkeypatch):
    version = with_one_more_migration(monkeypatch, "DELETE FROM stakes; DROP TABLE no_such_table")
    backups.take(database, f"schema-{version - 1}", NOON)
    with pytest.raises(UnusableDatabase, match="no_such_table"):
        schema.prepare(database)
    monkeypatch.undo()
    assert audit(database).faults == []
    assert len(kept(database)) == 1


def test_without_its_backup_there_is_no_upgrade(database, monkeypatch):
    backups.folder_of(database).write_text("in the way")
    version = with_one_more_migration(monkeypatch, "CREATE TABLE later (a INTEGER) STRICT")
    with pytest.raises(UnusableDatabase, match="Cannot write the backup"):
        schema.prepare(database)
    assert ask(database, "PRAGMA user_version") == [(version - 1,)]


@pytest.mark.parametrize(
    ("script", "cause"),
    [("PRAGMA user_version = 999", "newer version"), ("CREATE TABLE recipes (a)", "other program's")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    ask(path, script)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=cause):
        schema.prepare(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_restore_goes_back_and_keeps_what_it_replaced(cmo, database, sql):
    cmo("backup", "copy.db")
    sql("INSERT INTO meta VALUES ('later', 'x')")
    assert cmo("restore", "copy.db")[0] == 0
    (replaced,) = backups.stored(database)
    later = "SELECT key FROM meta WHERE value = 'x'"
    assert (ask(database, later), ask(replaced.path, later)) == ([], [("later",)])


def test_a_restore_replaces_a_ruined_database_and_its_log(cmo, database):
    cmo("backup", "copy.db")
    database.write_bytes(b"ruined " * 1000)
    Path(f"{database}-wal").write_bytes(b"stale")
    assert cmo("restore", "copy.db")[0] == 0
    assert not Path(f"{database}-wal").exists()
    assert audit(database) == audit(Path("copy.db"))
    assert [reason for _, reason in kept(database)] == ["damaged"]


def test_a_faulty_backup_is_not_restored(cmo, database, sql, monkeypatch):
    sql("UPDATE accounts SET balance = balance + 1")
    monkeypatch.setenv("CMO_DATABASE", "new.db")
    status, (line,) = cmo("restore", database)
    assert status == 1
    assert "fails its audit" in line
    assert not Path("new.db").exists()


def test_a_folder_that_is_not_there_is_not_taken_for_a_files_name(cmo, database):
    assert cmo("backup", "usb/") == (1, ["There is no folder usb/. Make it, or mount its disk."])
    assert not Path("usb").exists()


@pytest.mark.parametrize("command", ["audit", "restore"])
@pytest.mark.parametrize("folder", ["", "backups"])
def test_a_backups_name_finds_it_from_any_folder(cmo, database, tmp_path, monkeypatch, command, folder):
    backup = backups.take(database, "manual", NOON)
    (tmp_path / "away").mkdir()
    monkeypatch.chdir("away")
    status, (first, *_) = cmo(command, Path(folder, backup.name))
    assert (status, str(backup) in first) == (0, True)


@pytest.mark.parametrize("command", ["audit", "backup", "restore", "restore none.db"])
def test_whichever_command_meets_a_lost_database_names_the_way_back(cmo, database, command):
    backup = backups.take(database, "manual", NOON)
    database.unlink()
    status, (line,) = cmo(*command.split())
    assert status
    assert f"`cmo restore {backup}`" in line
    assert not database.exists()


def fail_to_copy(monkeypatch, unless=lambda: False):
    copy = backups.copy_from

    def copy_if_there_is_room(source, target):
        if not unless():
            raise UnusableDatabase("database or disk is full")
        return copy(source, target)

    monkeypatch.setattr(backups, "copy_from", copy_if_there_is_room)


def test_while_the_daily_backup_fails_the_expired_go_but_never_the_last_sound_one(database, monkeypatch):
    for day in range(3):
        rotation.keep_up(database, 3, NOON + timedelta(days=day))
    backups.take(database, "manual", NOON)
    with backups.stored(database)[-1].path.open("r+b") as newest:
        newest.seek(-4096 * 8, 2)
        newest.write(b"\xff" * 4096)
    fail_to_copy(monkeypatch)
    for day, left in [(4, [(2, "daily"), (3, "daily")]), (400, [(2, "daily")])]:
        with pytest.raises(UnusableDatabase, match="full"):
            rotation.keep_up(database, 3, NOON + timedelta(days=day))
        assert kept(database) == left


def test_the_room_that_expired_backups_took_is_used_at_once(database, monkeypatch):
    for reason in ("manual", "replaced"):
        backups.take(database, reason, NOON)
    fail_to_copy(monkeypatch, unless=lambda: len(kept(database)) < 2)
    rotation.keep_up(database, 3, NOON + timedelta(days=9))
    assert kept(database) == [(10, "daily")]


def test_a_daily_backup_that_was_stopped_is_taken_up_and_leaves_nothing_behind(database, monkeypatch):
    copy = backups.take(database, "unchecked", NOON)
    shutil.copyfile(copy, f"{copy}.partial")
    fail_to_copy(monkeypatch)
    rotation.keep_up(database, 3, NOON + timedelta(hours=1))
    assert [path.name for path in copy.parent.iterdir()] == ["cmo-20300101T120000Z-daily.db"]


def test_two_restores_in_one_second_keep_both_that_they_replaced(database, sql):
    backup = backups.copy(database, database.with_name("copy.db"))
    sql("INSERT INTO meta VALUES ('later', 'x')")
    first, _ = [restoring.restore(backup, database, NOON) for _ in range(2)]
    assert ask(first, "SELECT key FROM meta WHERE value = 'x'") == [("later",)]


def test_a_damaged_database_is_kept_with_its_log_and_both_expire(database):
    backup = backups.copy(database, database.with_name("copy.db"))
    with closing(sqlite3.connect(database, isolation_level=None)) as killed:
        killed.execute("INSERT INTO meta VALUES ('later', 'x')")
        ((page,),) = killed.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'transfers'")
        with database.open("r+b") as file:
            file.seek(4096 * (page - 1))
            file.write(b"\xff" * 4096)
        # While this connection is open, no other can move the log into the file.
        replaced = restoring.restore(backup, database, NOON)
        assert b"later" in Path(f"{replaced}-wal").read_bytes()
    rotation.keep_up(database, 3, NOON + timedelta(days=9))
    assert not list(replaced.parent.glob("*damaged*"))
