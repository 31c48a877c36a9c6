"""Numbered migrations, recorded in `user_version`."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path


class UnusableDatabase(Exception):
    """Its text is one line for the operator."""


def migrations() -> list[str]:
    folder = files("data") / "migrations"
    return [script.read_text("utf-8") for script in sorted(folder.iterdir(), key=lambda script: script.name)]


def prepare(path: Path) -> None:
    scripts = migrations()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(scripts):
                raise UnusableDatabase(
                    f"{path} was written by a newer version of the bot. Upgrade to open it."
                )
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(scripts[version:], version + 1):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
                )
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Cannot use the database at {path}: {error}") from error
