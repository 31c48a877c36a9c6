"""Whatever the machine is like, a command works or says why in one line."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from data import backups, schema
from data.files import UnusableDatabase
from tests.bot.cli.test_backups import ask

COMMANDS = [("audit",), ("backup",), ("start-afresh",), ("restore", "copy.db")]
_WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
_EACH_IN_TURN = """
import contextlib, io, json, os, sys
from bot import cli

for database, *sys.argv[1:] in json.load(sys.stdin):
    os.environ["CMO_DATABASE"] = database
    with contextlib.redirect_stdout(io.StringIO()) as said, contextlib.redirect_stderr(said):
        try:
            cli.main()
        except SystemExit as leaving:
            status = leaving.code or 0
    print(json.dumps([status, said.getvalue().splitlines()]))
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's permissions and limits")


def in_a_child(*commands, first=""):
    """Each command's status and lines, from one process that permissions bind, even as root."""
    done = subprocess.run(
        [*(_WITHOUT_PRIVILEGE if os.geteuid() == 0 else ()), sys.executable, "-Bc", first + _EACH_IN_TURN],
        input=json.dumps([list(map(str, command)) for command in commands]),
        capture_output=True,
        text=True,
    )
    assert not done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def failures(lines):
    return [line.split()[1] for line in lines if line.startswith("FAIL")]


@linux_only
def test_a_closed_folder_is_named_and_a_read_only_one_can_be_read(database, tmp_path):
    closed, frozen = tmp_path / "closed", tmp_path / "frozen"
    backups.copy(database, tmp_path / "copy.db")
    frozen.mkdir()
    shutil.copyfile(database, frozen / "cmo.db").chmod(0o400)
    frozen.chmod(0o500)
    closed.mkdir(0)
    *refused, examined, audited, copied, unwritable = in_a_child(
        *((closed / "cmo.db", *command) for command in COMMANDS),
        (database, "backup", closed / "copy.db"),
        (database, "audit", closed / "copy.db"),
        (database, "restore", closed / "copy.db"),
        (frozen / "cmo.db", "restore", "copy.db"),
        (closed / "cmo.db", "doctor"),
        (frozen / "cmo.db", "audit"),
        (frozen / "cmo.db", "backup", "from-frozen.db"),
        (frozen / "cmo.db", "doctor"),
    )
    closed.chmod(0o700)
    frozen.chmod(0o700)
    for status, (line,) in refused:
        assert status
        assert "Permission denied" in line or "not readable" in line
    assert failures(examined[1]) == ["Database", "Backups", "Disk", "Token"]
    assert audited[1][0].startswith("No faults")
    assert copied == [0, ["from-frozen.db"]]
    assert failures(unwritable[1]) == ["Database", "Disk", "Token"]
    assert os.listdir(frozen) == ["cmo.db"]


@linux_only
def test_a_disk_that_takes_no_more_is_named_and_nothing_is_left_on_it(database):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))"
    examined, (status, (line,)) = in_a_child((database, "doctor"), (database, "backup"), first=limit)
    assert failures(examined[1]) == ["Disk", "Token"]
    assert status == 1
    assert line.startswith("Cannot write the backup")
    assert not list(backups.folder_of(database).iterdir())


def test_the_doctor_wants_room_for_a_backup(cmo, database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2_000_000))
    assert any(line.startswith("FAIL  Disk      Only 2 MB") for line in cmo("doctor")[1])


def test_a_read_only_database_is_refused_before_the_bot_needs_to_write(database, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: path != database)
    with pytest.raises(UnusableDatabase, match="db is read-only"):
        schema.prepare(database)


def test_an_old_sqlite_is_named(cmo, database, monkeypatch):
    cmo("backup", "copy.db")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sys.modules["bot.cli.demo"], "stop_on_signals", lambda: None)
    for command in [*COMMANDS, ("demo", "--text")]:
        status, (line,) = cmo(*command)
        assert status == 1
        assert "needs 3.37 or later" in line
    assert "needs 3.37 or later" in cmo("doctor")[1][1]


@linux_only
def test_a_loop_of_links_is_one_line(cmo, database, monkeypatch):
    cmo("backup", "copy.db")
    Path("loop").symlink_to("loop")
    monkeypatch.setenv("CMO_DATABASE", "loop/cmo.db")
    for command in COMMANDS:
        status, lines = cmo(*command)
        assert (status, len(lines)) == (1, 1)


@linux_only
def test_a_folders_name_need_not_be_utf_8(database, tmp_path):
    assert backups.copy(database, tmp_path / os.fsdecode(b"caf\xe9") / "copy.db").stat().st_size


@linux_only
def test_output_that_cannot_be_written_is_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-c", "from bot.cli import main; main()", "--version"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Cannot go on: [Errno 28] No space left on device\n")


@linux_only
def test_a_restore_with_no_room_to_keep_what_it_replaces_changes_nothing(database):
    room = backups.copy(database, Path("copy.db")).stat().st_size + 20_000
    killed = f"""
import os, resource, sqlite3
if not os.fork():
    bot = sqlite3.connect({str(database)!r}, isolation_level=None)
    bot.execute("INSERT INTO meta VALUES ('latest', hex(zeroblob(100000)))")
    os._exit(0)
os.wait()
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
"""
    ((status, (line,)),) = in_a_child((database, "restore", "copy.db"), first=killed)
    assert (status, line.split(",")[0]) == (1, "Nothing was changed")
    assert ask(database, "SELECT length(value) FROM meta WHERE key = 'latest'") == [(200_000,)]
    assert not [*database.parent.glob("*restoring*"), *backups.folder_of(database).iterdir()]


def test_every_typed_path_may_begin_with_the_home_folder(cmo, database, monkeypatch, tmp_path):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    (home / "moves.txt").write_text("e4 e5")
    (home / "hands.jsonl").write_text("")
    assert cmo("backup", "~/x/y.db") == (0, [str(home / "x/y.db")])
    for command in (
        "backup ~/x/",
        "audit ~/x/y.db",
        "restore ~/x/y.db",
        "board stealth-chess ~/moves.txt",
        "score --batch ~/hands.jsonl",
    ):
        assert cmo(*command.split())[0] == 0, command
    assert cmo("backup", "~no-such-user/y.db") == (1, ["There is no home folder for ~no-such-user/y.db."])
    monkeypatch.setenv("CMO_DATABASE", "~no-such-user/cmo.db")
    assert "no such home folder" in cmo("start-afresh")[1][0]
    assert not list(Path().glob("~*"))


@linux_only
def test_a_database_keeps_its_name_in_a_locale_that_cannot_spell_it(database, tmp_path):
    backups.copy(database, tmp_path / "café.db")
    Path(".env").write_text(f"CMO_DATABASE={tmp_path}/café.db", "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "CMO_DATABASE": ""}
    command = [sys.executable, "-c", "from bot.cli import main; main()", "backup"]
    done = subprocess.run(command, env=os.environ | ascii_only, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert Path(done.stdout.strip()).name.startswith("café-")
