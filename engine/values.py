"""Small things that every part of the engine's state shares."""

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
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy


__all__ = ["PlayerId", "evolve", "is_computer"]
