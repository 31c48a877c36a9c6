import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bot import cli
from data import schema
from tests.fixtures.test_old_databases import FIXTURES


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    """So that no developer's own settings, and above all no token, reach a test."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("CMO_", "DISCORD_TOKEN")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def _upgraded(tmp_path_factory):
    schema.prepare(path := shutil.copyfile(FIXTURES[0], tmp_path_factory.mktemp("upgraded") / "cmo.db"))
    return path


@pytest.fixture
def database(tmp_path, monkeypatch, _upgraded):
    """One with many tables in play. Table 1 is in server 1000."""
    path = shutil.copy2(_upgraded, tmp_path / "cmo.db")
    monkeypatch.setenv("CMO_DATABASE", str(path))
    return path


@pytest.fixture
def sql(database):
    def run(script):
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(script)

    return run


@pytest.fixture
def cmo(monkeypatch, capsys):
    """Runs the command line. Returns its exit status and all its lines."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["cmo", *map(str, arguments)])
        with pytest.raises(SystemExit) as leaving:
            cli.main()
        return leaving.value.code or 0, "".join(capsys.readouterr()).splitlines()

    return run
