"""Stored values, and the formats that they are stored in, as plain JSON."""

import json
import sqlite3
import zlib
from contextlib import closing
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

from data.boards import game as board_codec
from data.formats import LEFT_OUT, Format
from data.modes import MODES
from data.onion import codec
from data.onion.careers import BestHand
from data.onion.rounds import RoundRecord
from data.servers import ServerSettings
from data.table_record import TableOptions
from engine.boards.match import Ended, MatchTerms
from engine.round.events import Event
from engine.table.state import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"
OLD_FLAGS = ("wallets", "recorded", "rated", "private", "tournament")
"""What a table's options held before it had a mode."""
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

        # Before the third schema there was only the card game.
        (version,) = database.execute("PRAGMA user_version").fetchone()
        cards = "game = 'onion'" if version > 2 else "1"
        found = {
            "tables": read(codec.decode, f"SELECT state FROM tables WHERE {cards} ORDER BY id"),
            "histories": read(
                lambda packed: stories.decode(zlib.decompress(packed)),
                f"SELECT public FROM rounds WHERE {cards} ORDER BY id",
            ),
            "private events": read(
                private.decode,
                f"""SELECT private FROM round_seats JOIN rounds ON id = round_id WHERE {cards}
                    ORDER BY id, player""",
            ),
            "best hands": read(
                hands.decode, "SELECT best_hand FROM careers WHERE best_hand IS NOT NULL ORDER BY player"
            ),
        }
        if version > 2:
            found |= {
                "matches": read(_match, f"SELECT state FROM tables WHERE NOT {cards} ORDER BY id"),
                "options": read(Format(TableOptions).decode, "SELECT options FROM tables ORDER BY id"),
                "settings": read(
                    Format(ServerSettings).decode, "SELECT settings FROM servers WHERE id ORDER BY id"
                ),
            }
        return found


def _match(text):
    """Its position is not stored, so it is told by the moves that it allows."""
    match = board_codec.decode(text)
    legal = sorted(move.text for move in match.live.legal) if match.live else []
    parts = ("terms", "host", "guest", "ended", "offer", "offered", "closing")
    return {part: spelled_out(getattr(match, part)) for part in parts} | {"legal": legal}


def formats():
    """Field names, enum values and what is left out, by place, since a class's name is not stored."""
    roots = {"table": Table, "history": RoundRecord, "private events": PrivateEvents, "best hand": BestHand}
    roots |= {"match terms": MatchTerms, "battle": Ended, "options": TableOptions, "settings": ServerSettings}
    roots |= {f"mode {key}": stored.kind for key, stored in MODES.items()}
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
