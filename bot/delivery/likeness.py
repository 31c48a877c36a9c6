"""What a message shows, as digests. They weigh almost nothing beside a screen, and can be stored."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from bot.screens.model import Screen


class Likeness(NamedTuple):
    """Each part is 0 where there is none or it is not known."""

    whole: int = 0
    gist: int = 0
    picture: int = 0

    @classmethod
    def of(cls, screen: Screen) -> "Likeness":
        return cls(
            _digest((screen.blocks, screen.accent, screen.pings)),
            0 if screen.gist is None else _digest(screen.gist),
            0 if screen.image is None else _digest(screen.image.picture),
        )

    @classmethod
    def stored_as(cls, name: str, stored: Mapping[str, int]) -> "Likeness":
        return cls(*(stored.get(f"{name}:{part}", 0) for part in cls._fields))

    def to_store(self, name: str) -> dict[str, int]:
        return {f"{name}:{part}": digest for part, digest in zip(self._fields, self, strict=True) if digest}

    def shares_picture(self, other: "Likeness") -> bool:
        return bool(self.picture) and self.picture == other.picture


UNKNOWN = Likeness()


def ids_alone(stored: Mapping[str, int]) -> dict[str, int]:
    """What was stored about a table's messages, less their likenesses."""
    return {name: value for name, value in stored.items() if name.rpartition(":")[2] not in Likeness._fields}


def _digest(value: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(value).encode(), digest_size=7).digest()) + 1
