"""A table's state as stored text, with its format version."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from engine.refusal import Refusal
from engine.table.state import Table


class UnreadableState(Exception):
    """Carries no detail from the text, which holds hidden cards."""


@dataclass(frozen=True)
class _Stored:
    # Fields equal to their defaults are left out, so a default in the engine's state is part of the format.
    format: Literal[1]
    table: Table


@cache
def _adapter() -> TypeAdapter[_Stored]:
    return TypeAdapter(_Stored)


def encode(table: Table) -> str:
    return _adapter().dump_json(_Stored(1, table), exclude_defaults=True).decode()


def decode(text: str) -> Table:
    try:
        return _adapter().validate_json(text).table
    except (ValidationError, Refusal):
        raise UnreadableState from None
