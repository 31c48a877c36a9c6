"""A card table's state as stored text, with its format version."""

from dataclasses import dataclass
from typing import Literal

from data.formats import Format
from engine.table.state import Table


@dataclass(frozen=True)
class _Stored:
    format: Literal[1]
    table: Table


_FORMAT = Format(_Stored)


def encode(table: Table) -> str:
    return _FORMAT.encode(_Stored(1, table)).decode()


def decode(text: str) -> Table:
    return _FORMAT.decode(text).table
