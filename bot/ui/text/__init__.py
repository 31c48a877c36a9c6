"""Every sentence that players read, kept in TOML catalogues."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGE = "en"


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flatten(f"{prefix}.{name}", entry)
        else:
            yield f"{prefix}.{name}", entry.strip("\n")


@cache
def catalogue() -> Mapping[str, str]:
    """All entries. A key is the file's name and then the path inside it: `table.lobby.title`."""
    entries: dict[str, str] = {}
    for file in (files(__package__) / LANGUAGE).iterdir():
        entries.update(_flatten(file.name.removesuffix(".toml"), tomllib.loads(file.read_text("utf-8"))))
    return entries


def say(key: str, /, **values: object) -> str:
    """The entry with its blanks filled. One with `one` and `other` forms is chosen by `count`."""
    entry = catalogue().get(key)
    if entry is None:
        entry = catalogue()[key + (".one" if values.get("count") == 1 else ".other")]
    return entry.format_map(values) if "{" in entry else entry
