"""Small things that every part of the engine's state shares."""

from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, NewType

from msgspec import Struct
from msgspec.structs import replace

PlayerId = NewType("PlayerId", int)
"""Our own id, never Discord's. People count up from 1 and computer players down from -1."""


def is_computer(player: PlayerId) -> bool:
    return player < 0


if TYPE_CHECKING:
    from dataclasses import replace as evolve
else:

    def evolve(value, /, **changes):
        """`dataclasses.replace` without the cost of running `__init__` again, and for a `Struct` too."""
        if isinstance(value, Struct):
            return replace(value, **changes)
        kind = type(value)
        copy = object.__new__(kind)
        if hasattr(value, "__dict__"):
            copy.__dict__.update(value.__dict__, **changes)
            return copy
        setters = _setters(kind)
        for name, setter in setters.items():
            setter(copy, getattr(value, name))
        for name, change in changes.items():
            setters[name](copy, change)
        return copy

    @cache
    def _setters(kind):
        return {field.name: getattr(kind, field.name).__set__ for field in fields(kind)}


__all__ = ["PlayerId", "evolve", "is_computer"]
