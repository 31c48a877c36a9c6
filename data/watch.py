"""Noticing that the open database is not the one on disk. SQLite itself would go on writing to nowhere."""

import os
from pathlib import Path

from data.files import log_of

_HEADER_BYTES = 20
"""SQLite's signature, the page size and the journal mode. A backup's mode differs from the database's."""


class FileWatch:
    """Make it once the connections have read something, and close it after them.

    It holds a descriptor for its whole life, since closing any drops all the process's locks on the file.
    """

    def __init__(self, path: Path) -> None:
        self.loss: str | None = None
        """What has happened to the file. It is never taken back."""
        self.moved = False
        """Whether the connections' file has lost its name, so that writing to it harms no other."""
        self.path = path
        self.log = log_of(path)
        self._identities = {file: os.stat(file) for file in (path, self.log)}
        self._file = path.open("rb", buffering=0)
        self._header = self._file.read(_HEADER_BYTES)

    def look(self) -> str | None:
        if self.loss is None and not self._file.closed:
            self.loss = self._change()
        return self.loss

    def note_damage(self, error: BaseException) -> None:
        self.loss = self.look() or f"{self.path} is damaged ({error})"

    def close(self) -> None:
        self._file.close()
        self.moved = False

    def _change(self) -> str | None:
        for file, identity in self._identities.items():
            try:
                change = None if os.path.samestat(identity, os.stat(file)) else "replaced"
            except (FileNotFoundError, NotADirectoryError):
                change = "deleted or moved"
            except OSError:
                continue  # No proof of anything, and a write that fails says so itself.
            if change:
                self.moved = True
                return f"{file} was {change}"
        try:
            self._file.seek(0)
            header = self._file.read(_HEADER_BYTES)
        except OSError as error:
            return f"{self.path} became unreadable ({error.strerror})"
        return None if header == self._header else f"{self.path} was {'overwritten' if header else 'emptied'}"
