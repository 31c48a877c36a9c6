"""Stored values, and the formats that they are stored in, as plain JSON."""

import json
import sqlite3
import zlib
from contextlib import closing
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

from data.formats import LEFT_OUT, Format
from data.onion import codec
from data.onion.hands import BestHand
from data.onion.rounds import RoundRecord
from engine.round.events import Event
from engine.table.state import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"
PrivateEvents = list[tuple[int, Event]]


def spelled_out(value):
    """With every field, whatever its default."""
    if is_dataclass(value):
        return {field.name: spelled_out(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, frozenset):
        return sorted(map(spelled_out, value))
    if isinstance(value, tuple | list):
        return [spelled_out(item) for item in value]
    return value.value if isinstance(value, Enum) else value


def values_in(fixture):
    """Reads the file as its release left it, with no migration."""
    stories, private, hands = Format(RoundRecord), Format(PrivateEvents), Format(BestHand)
    with closing(sqlite3.connect(f"{(FIXTURES / fixture).as_uri()}?immutable=1", uri=True)) as database:

        def read(decode, sql):
            return [spelled_out(decode(text)) for (text,) in database.execute(sql)]

        return {
            "tables": read(codec.decode, "SELECT state FROM tables ORDER BY id"),
            "histories": read(
                lambda packed: stories.decode(zlib.decompress(packed)),
                "SELECT public FROM rounds ORDER BY id",
            ),
            "private events": read(
                private.decode, "SELECT private FROM round_seats ORDER BY round_id, player"
            ),
            "best hands": read(
                hands.decode, "SELECT best_hand FROM careers WHERE best_hand IS NOT NULL ORDER BY player"
            ),
        }


def formats():
    """Field names, enum values and what is left out, by place, since a class's name is not stored."""
    roots = {"table": Table, "history": RoundRecord, "private events": PrivateEvents, "best hand": BestHand}
    return {name: _format_of(root) for name, root in roots.items()}


def _format_of(kind):
    if is_dataclass(kind):
        described, required, hints = {}, [], get_type_hints(kind)
        for field in fields(kind):
            described[field.name] = _format_of(hints[field.name])
            left_out = LEFT_OUT.get(f"{kind.__name__}.{field.name}", MISSING)
            if left_out is MISSING:
                required.append(field.name)
            else:
                described[field.name]["left out"] = json.dumps(spelled_out(left_out))
        return {"fields": described, "requires": required}
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {"one of": [member.value for member in kind]}
    return {key: part for inner in get_args(kind) for key, part in _format_of(inner).items()}
